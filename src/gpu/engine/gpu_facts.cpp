#include "gpu/engine/gpu_facts.h"

#include <fstream>

#include "gpu/gl/counters.h"
#include "life/core/cells/soup.h"
#include "life/core/text.h"
#include "life/engine/tiled/tiled_engine.h"

namespace lifescope {
namespace {

/// No call of OpenGL tells this, so it goes by the names that drivers give their chips.
bool sharesHostMemory(const gl::DriverInfo& driver) {
  const std::string name = lowerCase(driver.renderer);
  const auto names = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](auto word) { return name.find(word) != std::string::npos; });
  };
  if (names({"arc(tm) a", "arc(tm) b", "arc(tm) pro"})) return false;
  return names({"intel", "apple", "adreno", "mali", " graphics", "680m", "780m", "890m"});
}

std::uint64_t drawsOfOtherThreads() { return gl::drawsOfAllThreads() - gl::counters().draws; }

/// Infinite if the driver cannot run the shape, or does not tell the time.
double secondsPerGeneration(KernelShape shape, const gl::DriverInfo& driver,
                            const std::shared_ptr<ShaderCompiler>& compiler) try {
  constexpr double kSecondsEach = 0.03;
  // Too large for the caches, as the grids are on which speed matters.
  const Coord side = driver.isSoftware ? 2048 : 16384;
  const auto setup = EngineSetup::torus(Rule::life(), {side, side});
  const GpuOptions options{nullptr,           shape, false, 0, driver.maxTextureSize, compiler,
                           driver.drawBuffers};
  MemoryLease unlimited(std::make_shared<MemoryBudget>(~std::uint64_t{0}));
  TiledEngine engine(setup, std::make_unique<GpuBackend>(setup, options, std::move(unlimited)));
  // The same strip all the way down keeps every tile as busy as a soup would.
  Grid strip =
      Soup(setup.topology.extent(), kDefaultDensity, 1).read({-side / 2, 0, side, kTileSide});
  for (const Rect& place : stripsOf(setup.topology.extent())) {
    strip.moveTo(place.origin());
    engine.write(strip);
  }
  double best = std::numeric_limits<double>::infinity();
  double spent = 0;
  for (int round = 0; round < 3 || (spent < kSecondsEach && round < 8); ++round) {
    gl::Stopwatch stopwatch;
    engine.advance(shape.generations, kNoDeadline, Counting::No);
    stopwatch.stop();
    engine.finish();
    if (round == 0) continue;  // The first round includes compiling.
    spent += stopwatch.seconds();
    if (stopwatch.seconds() > 0) best = std::min(best, stopwatch.seconds() / shape.generations);
  }
  return best;
} catch (const CellsLost&) {
  throw;
} catch (const Error&) {
  return std::numeric_limits<double>::infinity();
}

}  // namespace

// An integrated GPU reports only the little memory that is set aside for it, but can use the
// host's. A GPU that reports nothing may be of either kind.
std::uint64_t gpuBudget(const gl::DriverInfo& driver, std::uint64_t hostBytes) {
  constexpr std::uint64_t kCautious = std::uint64_t{3} << 30;
  const std::uint64_t own = driver.freeMemory.value_or(0) / 4 * 3;
  if (sharesHostMemory(driver)) return std::max(own, hostBytes / 3);
  return driver.freeMemory ? own : std::min(hostBytes / 3, kCautious);
}

// A software renderer pays for each fetch and each fragment, so it gets the largest block. A GPU
// runs more fragments at once when each holds few registers. Apple's keep no more than four targets
// of this format in their tile memory, and 16 rows need just four.
KernelShape defaultShape(const gl::DriverInfo& driver) {
  return driver.isSoftware ? KernelShape{32, 7} : KernelShape{16, 7};
}

std::optional<KernelShape> measureShapes(const gl::DriverInfo& driver) {
  constexpr double kClearlyFaster = 0.93;
  const std::uint64_t othersBefore = drawsOfOtherThreads();
  const auto isDisturbed = [&] { return drawsOfOtherThreads() != othersBefore; };
  const auto compiler = std::make_shared<ShaderCompiler>();
  const auto timeOf = [&](KernelShape shape) {
    return isDisturbed() ? 0 : secondsPerGeneration(shape, driver, compiler);
  };
  const KernelShape usual = defaultShape(driver);
  const double usualSeconds = timeOf(usual);
  KernelShape fastest = usual;
  double least = kClearlyFaster * usualSeconds;
  for (const KernelShape shape : {KernelShape{32, 7}, {16, 7}, {32, 15}, {8, 3}}) {
    if (shape.text() == usual.text()) continue;
    const double seconds = timeOf(shape);
    if (seconds < least) std::tie(fastest, least) = std::pair(shape, seconds);
  }
  // Another program may have had the GPU while the default was timed.
  if (fastest.text() != usual.text() &&
      timeOf(fastest) >= kClearlyFaster * std::min(usualSeconds, timeOf(usual))) {
    fastest = usual;
  }
  return isDisturbed() ? std::nullopt : std::optional(fastest);
}

ShapeMeter::ShapeMeter(const SharedContext& context, const gl::DriverInfo& driver,
                       const ShapeMemory& memory) {
  constexpr std::chrono::seconds kQuietTime(2);
  thread_ = std::async(std::launch::async, [=, stop = stop_.get_future()] {
    for (bool isDone = false; !isDone;) {
      const std::uint64_t draws = drawsOfOtherThreads();
      if (stop.wait_for(kQuietTime) == std::future_status::ready) return;
      if (drawsOfOtherThreads() != draws) continue;
      isDone = true;  // If the driver gave no context, the work below never runs.
      context([&] {
        const std::optional<KernelShape> shape = measureShapes(driver);
        if (shape) memory.remember(*shape);
        isDone = shape.has_value();
      });
    }
  });
}

ShapeMeter::~ShapeMeter() {
  stop_.set_value();
  ++gl::drawsOfAllThreads();  // A measurement under way takes this for a disturbance, and ends.
}

ShapeMemory::ShapeMemory(const std::filesystem::path& folder, const gl::DriverInfo& driver) {
  if (!folder.empty()) file_ = folder / nameKey(driver.renderer + driver.version).substr(0, 200);
}

std::optional<KernelShape> ShapeMemory::recall() const {
  std::array<char, 8> text{};
  std::ifstream(file_).getline(text.data(), text.size());
  try {
    return KernelShape::parse(text.data());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void ShapeMemory::remember(KernelShape shape) const {
  if (file_.empty()) return;
  std::error_code unwritable;
  std::filesystem::create_directories(file_.parent_path(), unwritable);
  std::ofstream(file_) << shape.text() << '\n';
}

}  // namespace lifescope
