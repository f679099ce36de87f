// What a frame asks of the GPU. These are counts, so they hold on any driver.
#include <future>

#include "cli/bench/bench_frames.h"
#include "gpu/engine/gpu_facts.h"
#include "life/history/simulation.h"
#include "support/helpers.h"
#include "support/shell.h"

namespace lifescope {
namespace {

constexpr std::uint64_t kBytesAFrame = 4096;

/// Each call is a frame that has all the time it needs, but never waits without a deadline.
class Frames {
 public:
  explicit Frames(Simulation& simulation) : simulation_(&simulation) { simulation.play(0); }

  std::optional<Standstill> next() {
    return simulation_->tick(++count_ / 60.0 + 1e-6, deadlineIn(600)).wait();
  }

 private:
  Simulation* simulation_;
  int count_ = 0;
};

TEST(Frames, LongRunsMoveAFewBytesWhateverTheGrid) {
  for (const char* grid : {"B3/S23:T1024,1024", "B3/S23:T4096,4096"}) {
    constexpr std::uint64_t kFrames = 70;  // Enough for a probe.
    const FrameCosts costs = measureFrames(soupOf(grid), gpu(), 0, kFrames);
    EXPECT_GT(costs.totals.draws, kFrames);
    EXPECT_GT(costs.totals.readBytes, 0U);
    EXPECT_LE(costs.totals.uploadBytes, kBytesAFrame * kFrames);
    EXPECT_EQ(costs.totals.stalls, 0U);
  }
}

TEST(Frames, ACountedGenerationReadsBackAFewBytes) {
  World world(soupOf("B3/S23:T4096,4096"), gpu());
  world.summary();
  const gl::Counters before = gl::counters();
  constexpr std::uint64_t kGenerations = 70;  // Enough for a probe.
  std::size_t counted = 0;
  while (world.generation() < kGenerations) {
    world.advance(1, deadlineIn(600), Counting::AtEnd);
    counted += world.takeSummaries(deadlineIn(600)).size();
  }
  const gl::Counters cost = gl::counters() - before;
  EXPECT_EQ(counted, kGenerations);
  EXPECT_LE(cost.readBytes, kBytesAFrame * kGenerations);
  EXPECT_LE(cost.uploadBytes, kBytesAFrame * kGenerations);
  EXPECT_EQ(cost.stalls, 0U);
}

TEST(Frames, RunningGoesOnWhileACheckpointIsRead) {
  const Snapshot start = soupOf("B3/S23:T2048,2048");
  Simulation simulation(start, gpu());
  Frames frames(simulation);
  frames.next();
  std::optional<Snapshot> taken;
  simulation.requestSnapshot([&](const Snapshot& snapshot, std::uint64_t) { taken = snapshot; });
  const std::uint64_t stalls = gl::counters().stalls;
  while (!taken) {
    const Generation before = simulation.world().generation();
    frames.next();
    ASSERT_EQ(simulation.world().generation(), before + 1);
  }
  EXPECT_EQ(gl::counters().stalls, stalls);
  World straight(start, cpu());
  straight.run(taken.value().metadata.generation).wait();
  EXPECT_TRUE(sameCells(World(taken.value(), cpu()), straight));
}

TEST(Frames, EveryLoggedPopulationBelongsToItsGeneration) {
  const Snapshot start = soupOf("B3/S23:T512,512");
  Simulation simulation(start, gpu());
  simulation.pacer().setSpeed(500);
  Frames frames(simulation);
  for (int i = 0; i < 40; ++i) frames.next();
  World straight(start, cpu());
  ASSERT_GT(simulation.populationLog().whole().size(), 20U);
  for (const PopulationLog::Reading& reading : simulation.populationLog().whole()) {
    straight.run(reading.generation - straight.generation()).wait();
    EXPECT_EQ(reading.population, straight.summary().population) << reading.generation;
  }
}

TEST(Frames, BirthsAndDeathsAreRightAfterPassesThatLeftThemOut) {
  // Diehard vanishes and a blinker stays, so that the counts of tiles that are skipped must last.
  const Snapshot start = startOf("6bo$2o$bo3b3o50$3o!", "B3/S23:T128,256");
  World world(start, gpu());
  World expected(start, cpu());
  int compared = 0;
  for (int frame = 0; frame < 300; ++frame) {
    const Generation step = frame % 5 == 4 ? 1 : 7;
    expected.run(step - 1).wait();
    expected.run(1).wait();
    // With no count at the end, a step is one pass, as it is in a frame on a large grid.
    world.advance(step, kNoDeadline);
    const std::optional<Turnover> turnover = world.summary().turnover;
    ASSERT_EQ(world.summary().population, expected.summary().population);
    if (!turnover) continue;
    ++compared;
    ASSERT_EQ(turnover->births, expected.summary().turnover.value().births) << frame;
    ASSERT_EQ(turnover->deaths, expected.summary().turnover.value().deaths) << frame;
  }
  EXPECT_TRUE(world.summary().isQuiet);
  EXPECT_GT(world.summary().turnover.value().births, 0U);
  EXPECT_GT(compared, 60);
}

TEST(Frames, AnAutomaticPauseLandsOnTheExactGeneration) {
  for (const EngineFactory& factory : {gpu(), cpu()}) {
    for (const double speed : {60.0, 1000.0, Pacer::kUnlimited}) {
      Simulation simulation(startOf("diehard"), factory);
      simulation.pacer().setSpeed(speed);
      Frames frames(simulation);
      while (!frames.next()) ASSERT_TRUE(simulation.isRunning());
      EXPECT_EQ(simulation.world().generation(), 130U) << speed;
      EXPECT_EQ(simulation.timeline().last(), 130U);
      simulation.goTo(129).wait();
      EXPECT_EQ(simulation.world().summary().population, 2U);
    }
  }
}

TEST(Frames, TheBenchmarkSplitsAFrame) {
  const nlohmann::json result = runShell("lifescope bench --frames --size 512 --json").json();
  expectKeys(result, "renderer kernel width height frames frames_per_second card_ms host_ms gl");
  expectKeys(result["gl"], "draws read_bytes upload_bytes stalls compiles");
  EXPECT_GT(result["card_ms"], 0);
  EXPECT_GT(result["host_ms"], 0);
}

TEST(Kernels, AShortRunIsExactAndNeverCompilesTheDeepOne) {
  requireOpenGl();
  int slowJobs = 0;
  const EngineFactory factory =
      gpuFactory({.slowContext = [&](const std::function<void()>&) { ++slowJobs; }});
  for (const char* rule : {"B36/S125:T128,128", "345/2/4:P100,70", "B2-a/S12:K64*,50"}) {
    World world(soupOf(rule), factory);
    World expected(soupOf(rule), reference());
    world.run(100).wait();
    expected.run(100).wait();
    EXPECT_TRUE(sameCells(world, expected));
  }
  EXPECT_EQ(slowJobs, 0);
}

TEST(Kernels, FramesGoOnWhileANewRuleIsCompiled) {
  requireOpenGl();
  std::promise<void> letGo;
  // It ends as a driver does that has no further context, which leaves the work to the caller.
  const auto heldUp = [mayEnd = letGo.get_future().share()](const std::function<void()>&) {
    mayEnd.wait_for(std::chrono::seconds(60));
  };
  const Snapshot soup = soupOf("LifeSuper:T128,128");
  Simulation simulation(soup, gpuFactory({.urgentContext = heldUp}));
  Frames frames(simulation);
  for (int i = 0; i < 10; ++i) frames.next();
  EXPECT_TRUE(simulation.awaitsCompiler());
  EXPECT_EQ(simulation.world().generation(), 0U);

  Task<> step = simulation.step(5);
  EXPECT_FALSE(step.resume(kNoDeadline));
  EXPECT_EQ(step.progress().activity, "Compiling shaders");
  letGo.set_value();
  step.wait();
  World expected(soup, reference());
  expected.run(5).wait();
  EXPECT_TRUE(sameCells(simulation.world(), expected));
}

TEST(Kernels, ALongMeasurementIsRememberedAndAFlagOverridesIt) {
  const ScratchFolder folder;
  const auto kernelOf = [&](const std::string& flags) {
    return runShell("lifescope info --json " + flags, folder).json()["kernel"].get<std::string>();
  };
  const std::string measured = kernelOf("--kernel measure");
  EXPECT_EQ(runShell("cat lifescope/kernels/*", folder).out, measured + "\n");
  runShell("echo 8x3 | tee lifescope/kernels/*", folder);
  EXPECT_EQ(kernelOf(""), "8x3");
  EXPECT_EQ(kernelOf("--kernel 16x5"), "16x5");
  runShell("echo 9x99999999999 | tee lifescope/kernels/*", folder);
  EXPECT_EQ(kernelOf(""), "32x7");
}

TEST(GpuBudget, FollowsWhoseMemoryTheGpuUses) {
  constexpr std::uint64_t kGiB = 1 << 30;
  const auto budgetOf = [](const std::string& renderer, std::optional<std::uint64_t> free) {
    gl::DriverInfo driver;
    driver.renderer = renderer;
    driver.freeMemory = free;
    return gpuBudget(driver, 24 * kGiB);
  };
  EXPECT_EQ(budgetOf("NVIDIA GeForce RTX 3060/PCIe/SSE2", 8 * kGiB), 6 * kGiB);
  EXPECT_EQ(budgetOf("AMD Radeon Graphics (renoir)", kGiB / 2), 8 * kGiB);
  EXPECT_EQ(budgetOf("Mesa Intel(R) Xe Graphics (TGL GT2)", std::nullopt), 8 * kGiB);
  EXPECT_EQ(budgetOf("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", std::nullopt), 3 * kGiB);
}

}  // namespace
}  // namespace lifescope
