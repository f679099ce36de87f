#include "gpu/engine/gpu_type.h"

#include "gpu/engine/gpu_facts.h"
#include "gpu/gl/driver.h"
#include "life/engine/tiled/tiled_engine.h"
#include "life/platform/platform.h"

namespace lifescope {
namespace {

/// In tiles times generations: about a tenth of a second of single generations on llvmpipe, which
/// is what loading the deep kernel takes once Mesa has it on disk. A GPU needs far more.
constexpr double kSoftwareWorkWorthDeepKernel = 1 << 16;
constexpr double kGpuWorkWorthDeepKernel = 1 << 22;

GpuOptions gpuOptionsFor(const GpuSettings& settings, const gl::DriverInfo& driver,
                         std::shared_ptr<void> context) {
  const ShapeMemory memory(settings.kernelFolder, driver);
  const auto measure = [&] {
    const KernelShape shape = measureShapes(driver).value_or(defaultShape(driver));
    memory.remember(shape);
    return shape;
  };
  const bool isGiven = !settings.kernel.empty() && settings.kernel != kMeasureKernel;
  std::optional<KernelShape> shape = memory.recall();
  if (!settings.kernel.empty()) shape = isGiven ? KernelShape::parse(settings.kernel) : measure();
  // A software renderer would take the processor from the run for several seconds.
  const bool measuresLater =
      !shape && !driver.isSoftware && !settings.kernelFolder.empty() && settings.slowContext;
  const double workWorthDeepKernel =
      driver.isSoftware ? kSoftwareWorkWorthDeepKernel : kGpuWorkWorthDeepKernel;
  return {.context = std::move(context),
          .shape = shape.value_or(defaultShape(driver)),
          .adaptsToRule = !isGiven,
          .workWorthDeepKernel = isGiven || settings.alwaysUsesDeepKernel ? 0 : workWorthDeepKernel,
          .textureLimit = settings.textureLimit.value_or(driver.maxTextureSize),
          .compiler =
              settings.compiler ? settings.compiler : std::make_shared<ShaderCompiler>(settings),
          .drawBuffers = driver.drawBuffers,
          .meter = measuresLater
                       ? std::make_shared<ShapeMeter>(settings.slowContext, driver, memory)
                       : nullptr};
}

}  // namespace

EngineFactory gpuFactory(const GpuSettings& settings, std::shared_ptr<MemoryBudget> memory) {
  std::shared_ptr<void> context = settings.startContext ? settings.startContext() : nullptr;
  const gl::DriverInfo driver = gl::queryDriver();
  const GpuOptions gpu = gpuOptionsFor(settings, driver, std::move(context));
  if (!memory) {
    memory = driver.isSoftware
                 ? hostBudget()
                 : std::make_shared<MemoryBudget>(gpuBudget(driver, hostMemoryBytes()));
  }
  return {
      .type = kGpuEngine,
      .renderer = driver.renderer,
      .kernel = gpu.shape.fittedTo(1, driver.drawBuffers).text(),
      .isSoftware = driver.isSoftware,
      .mostStates = 1 << driver.drawBuffers,
      .memory = std::move(memory),
      .bytesFor = [gpu](const EngineSetup& setup) { return GpuBackend::bytesFor(setup, gpu); },
      .isPossible = [gpu](const EngineSetup& setup) { return GpuBackend::isPossible(setup, gpu); },
      .construct =
          [gpu](const EngineSetup& setup, MemoryLease lease) {
            return std::make_unique<TiledEngine>(
                setup, std::make_unique<GpuBackend>(setup, gpu, std::move(lease)));
          }};
}

Engines enginesWithGpu(GpuSettings settings, std::shared_ptr<MemoryBudget> memory) {
  Engines engines(std::move(memory));
  engines.add(kGpuEngine, std::bind_front(gpuFactory, std::move(settings)));
  return engines;
}

}  // namespace lifescope
