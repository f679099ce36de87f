#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/engine.h"

namespace lifescope {

enum class EngineKind { Gpu, Cpu, Reference };

inline constexpr std::array kEngineKinds{EngineKind::Gpu, EngineKind::Cpu, EngineKind::Reference};

std::string_view engineName(EngineKind kind);
/// For sentences: "GPU", "CPU" or "reference".
std::string_view engineTitle(EngineKind kind);
EngineKind parseEngineKind(std::string_view name);

struct EngineOptions {
  EngineKind kind = EngineKind::Gpu;
  /// By default, from the card or the host.
  std::optional<std::uint64_t> memoryBudget = {};
  /// The shader's shape, such as "32x7". By default it follows the renderer and the rule.
  std::string kernel = {};
  /// Below the driver's own limit, to bring the seams between rows of the texture within reach.
  std::optional<Coord> textureLimit = {};
};

/// The default budget for a grid in main memory.
std::uint64_t hostBudget();

/// Makes engines of one kind, within a memory budget. Copies share their compiled shaders.
struct EngineFactory {
  /// For the GPU, a context must be current for as long as the factory or its engines live.
  static EngineFactory make(const EngineOptions& options);

  /// Throws an `InputError` if the grid is past the budget.
  std::unique_ptr<Engine> create(const EngineSetup& setup) const;
  /// The side of the largest torus of whole tiles that can be made.
  Coord largestSquare(const Rule& rule) const;

  EngineKind kind = EngineKind::Reference;
  std::string renderer;     ///< What does the work, for people to read.
  std::string kernel;       ///< The shader's shape for two states; empty for other engines.
  bool isSoftware = false;  ///< Whether it is the GPU engine with no graphics card under it.
  std::uint64_t budget = 0;
  std::function<std::uint64_t(const EngineSetup&)> bytesFor;
  /// Whether the driver allows such a grid, whatever the budget.
  std::function<bool(const EngineSetup&)> isPossible = [](const EngineSetup&) { return true; };
  std::function<std::unique_ptr<Engine>(const EngineSetup&)> construct;
};

using FactoryMaker = std::function<EngineFactory(const EngineOptions&)>;

}  // namespace lifescope
