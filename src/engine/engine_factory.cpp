#include "engine/engine_factory.h"

#include "core/error.h"
#include "core/text.h"
#include "engine/cpu/cpu_backend.h"
#include "engine/gpu/gpu_backend.h"
#include "engine/reference_engine.h"
#include "engine/tiled/tiled_engine.h"
#include "gl/driver.h"
#include "platform/platform.h"

namespace lifescope {
namespace {

/// A software renderer pays for each fetch and each fragment, so it gets the largest block. A card
/// runs more fragments at once when each holds few registers.
constexpr KernelShape kSoftwareShape{32, 7};
constexpr KernelShape kHardwareShape{16, 7};

void fillForGpu(EngineFactory& factory, const EngineOptions& options) {
  const gl::DriverInfo driver = gl::queryDriver();
  GpuOptions gpu{.shape = driver.isSoftware ? kSoftwareShape : kHardwareShape,
                 .adaptsToRule = options.kernel.empty(),
                 .textureLimit = options.textureLimit.value_or(driver.maxTextureSize),
                 .programs = std::make_shared<gl::ProgramCache>()};
  if (!options.kernel.empty()) gpu.shape = KernelShape::parse(options.kernel);
  // A card that does not tell its memory usually shares the host's.
  constexpr std::uint64_t kCautiousBudget = std::uint64_t{2} << 30;
  if (!driver.isSoftware) {
    factory.budget =
        driver.freeMemory ? *driver.freeMemory / 2 : std::min(hostBudget(), kCautiousBudget);
  }
  factory.renderer = driver.renderer;
  factory.isSoftware = driver.isSoftware;
  factory.kernel = fmt::format("{}x{}", gpu.shape.rows, gpu.shape.generations);
  factory.bytesFor = [gpu](const EngineSetup& setup) { return GpuBackend::bytesFor(setup, gpu); };
  factory.isPossible = [gpu](const EngineSetup& setup) {
    return GpuBackend::isPossible(setup, gpu);
  };
  factory.construct = [gpu](const EngineSetup& setup) {
    return std::make_unique<TiledEngine>(setup, std::make_unique<GpuBackend>(setup, gpu));
  };
}

}  // namespace

// Growing or replacing a grid holds the old one and the new at once, beside all else.
std::uint64_t hostBudget() { return hostMemoryBytes() / 3; }

std::string_view engineName(EngineKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"gpu", "cpu", "reference"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view engineTitle(EngineKind kind) {
  constexpr std::array<std::string_view, 3> kTitles{"GPU", "CPU", "reference"};
  return kTitles.at(static_cast<std::size_t>(kind));
}

EngineKind parseEngineKind(std::string_view name) {
  for (const EngineKind kind : kEngineKinds) {
    if (lowerCase(name) == engineName(kind)) return kind;
  }
  throw InputError("the engine must be gpu, cpu or reference, not \"{}\"", excerpt(name));
}

EngineFactory EngineFactory::make(const EngineOptions& options) {
  EngineFactory factory;
  factory.kind = options.kind;
  factory.budget = hostBudget();
  switch (options.kind) {
    case EngineKind::Gpu:
      fillForGpu(factory, options);
      break;
    case EngineKind::Cpu:
      factory.renderer = fmt::format("CPU ({})", CpuBackend::description());
      factory.bytesFor = CpuBackend::bytesFor;
      factory.construct = [](const EngineSetup& setup) {
        return std::make_unique<TiledEngine>(setup, std::make_unique<CpuBackend>(setup));
      };
      break;
    case EngineKind::Reference:
      factory.renderer = "CPU (one cell at a time)";
      factory.bytesFor = ReferenceEngine::bytesFor;
      factory.construct = [](const EngineSetup& setup) {
        return std::make_unique<ReferenceEngine>(setup);
      };
      break;
  }
  factory.budget = options.memoryBudget.value_or(factory.budget);
  return factory;
}

std::unique_ptr<Engine> EngineFactory::create(const EngineSetup& setup) const {
  checkSides(setup.topology.size);
  if (const std::uint64_t bytes = bytesFor(setup); bytes > budget) {
    throw InputError("a grid of {} needs {}, but the memory budget is {}; --memory sets it",
                     sizeText(setup.topology.size), bytesText(bytes), bytesText(budget));
  }
  if (!isPossible(setup)) {
    const Coord side = largestSquare(setup.rule);
    throw InputError(
        "a grid of {} is past this graphics driver's largest texture, which holds {}; try --engine "
        "cpu",
        sizeText(setup.topology.size), sizeText({side, side}));
  }
  return construct(setup);
}

Coord EngineFactory::largestSquare(const Rule& rule) const {
  Coord side = 0;
  for (Coord step = kMaxSide; step >= kTileSide; step /= 2) {
    if (side + step > kMaxSide) continue;
    const auto setup = EngineSetup::torus(rule, {side + step, side + step});
    if (bytesFor(setup) <= budget && isPossible(setup)) side += step;
  }
  return side;
}

}  // namespace lifescope
