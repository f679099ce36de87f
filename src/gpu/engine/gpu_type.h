#pragma once

#include <filesystem>

#include "life/engine/engines.h"

namespace lifescope {

inline constexpr EngineType kGpuEngine{
    .name = "gpu",
    .title = "GPU",
    .description = "The fragment shader",
    .usesGpu = true,
    .forAuto =
        SpeedHints{.startSeconds = 0.15, .generationsPerSecond = 2e5, .tilesPerSecond = 3e8}};

class ShaderCompiler;

/// As `GpuSettings::kernel`, it asks for the shapes to be measured now.
inline constexpr std::string_view kMeasureKernel = "measure";

/// Runs `work` on the calling thread, in a further context that shares the first one's programs.
/// It does nothing if the driver gave no such context.
using SharedContext = std::function<void(const std::function<void()>& work)>;

/// How the GPU engine gets its context, and how it compiles its shaders.
struct GpuSettings {
  /// Makes a context current on this thread, and gives its owner, which the factory and its engines
  /// keep. Without this function, a context must be current for as long as they live.
  std::function<std::shared_ptr<void>()> startContext = {};
  /// The shader's shape, such as "32x7". By default it follows the renderer and the rule.
  std::string kernel = {};
  /// Where measured shapes are kept. Without it and `slowContext`, none is measured unasked.
  std::filesystem::path kernelFolder = {};
  /// Whether even the shortest run waits for the kernel of several generations a pass, as tests and
  /// timings of it must.
  bool alwaysUsesDeepKernel = false;
  /// With this context, the kernel of several generations is compiled on another thread while
  /// single generations run.
  SharedContext slowContext = {};
  /// With this context, the shaders of a rule's first generation are compiled on another thread.
  SharedContext urgentContext = {};
  /// With this context, the shaders that count, sample and draw cells are compiled on another
  /// thread.
  SharedContext helperContext = {};
  /// For a browser, which has no shared contexts but compiles in the background by itself. The
  /// driver is asked now and then whether it has finished.
  bool pollsCompiler = false;
  /// Told why, when a shader has failed its trial and so is not used.
  std::function<void(const std::string&)> onFailedShader = {};
  /// A compiler that was made from these settings, for sharing with renderers. Without it, the
  /// factory makes its own.
  std::shared_ptr<ShaderCompiler> compiler = {};
  /// A limit below the driver's own, with which tests reach the seams between rows of the texture.
  std::optional<Coord> textureLimit = {};
};

/// A null `memory` stands for a share of the GPU's own.
EngineFactory gpuFactory(const GpuSettings& settings = {},
                         std::shared_ptr<MemoryBudget> memory = {});

/// The library's table of engines with the GPU engine added. It starts nothing.
Engines enginesWithGpu(GpuSettings settings = {}, std::shared_ptr<MemoryBudget> memory = {});

}  // namespace lifescope
