#include "life/history/simulation.h"

#include "support/helpers.h"

namespace lifescope {
namespace {

void stepBack(Simulation& simulation) {
  simulation.goTo(simulation.world().generation() - 1).wait();
}

void idle(Simulation& simulation) {
  while (simulation.needsTime()) simulation.tick(0, kNoDeadline).wait();
}

/// The generations that the next step back would replay, if it did nothing to prepare.
Generation nextReplayOf(const Simulation& simulation) {
  const Timeline::Position next = simulation.timeline().at(simulation.world().generation() - 1);
  return Timeline::isSaved(next) ? 0 : next.generation - Timeline::gapsBefore(next, 0).at(0).from;
}

TEST(GoingBack, EachStepIsExactAcrossEditsAndChangesOfRule) {
  for (const EngineFactory& factory : {cpu(), hashLife()}) {
    std::mt19937 random(1);
    Simulation simulation(startOf("r-pentomino"), factory);
    std::vector<std::string> states;
    for (int generation = 0; generation < 150; ++generation) {
      const Rect rect{static_cast<Coord>(random() % 30) - 20, -9, 15, 15};
      if (random() % 12 == 0) {
        simulation.change(Edit{rect, std::make_shared<Soup>(rect, 0.4, random())}).wait();
      }
      if (generation == 90) simulation.change(parseRule("B36/S23")).wait();
      states.push_back(textOf(simulation.world()));
      simulation.step(1).wait();
    }
    for (; !states.empty(); states.pop_back()) {
      stepBack(simulation);
      if (random() % 3 == 0) simulation.tick(0, Clock::now()).wait();
      ASSERT_EQ(textOf(simulation.world()), states.back()) << factory.type.name;
    }
  }
}

TEST(GoingBack, NoStepAfterTheFirstHasFarToReplay) {
  for (const auto& [factory, generations] :
       {std::pair{cpu(), Generation{3000}}, {hashLife(), (Generation{1} << 20) + 2}}) {
    Simulation simulation(startOf("pulsar"), factory);
    simulation.step(generations).wait();
    for (int i = 0; i < 300; ++i) {
      stepBack(simulation);
      idle(simulation);
      ASSERT_LE(nextReplayOf(simulation), 4U) << factory.type.name << " " << i;
    }
  }
}

TEST(GoingBack, ALargeWorldGetsALargerHistory) {
  HistoryBudget budget(std::make_shared<MemoryBudget>(std::uint64_t{16} << 30));
  EXPECT_EQ(budget.roomFor(40 << 20), 3U);
  budget.allowFor(40 << 20);
  EXPECT_EQ(budget.roomFor(39 << 20), 12U);
  budget.allowFor(512 << 20);
  budget.allowFor(0);
  EXPECT_EQ(budget.largestCheckpoint(), (1U << 30) / 3);
}

TEST(GoingBack, AFullHistoryKeepsTheCheckpointsThatAreNeededNext) {
  Generation replayed = 0;
  // The history gets an eighth of the budget, which is room for 16 snapshots.
  const EngineFactory small = withBudget(kCpuEngine, 8 * 16 * (256 * 256 / 8 + 200));
  Simulation simulation(soupOf("B3/S23:T256,256"),
                        sabotaged(small, [&](Engine&, Generation) { ++replayed; }));
  simulation.step(3000).wait();
  stepBack(simulation);
  idle(simulation);
  replayed = 0;
  constexpr Generation kSteps = 200;
  for (Generation i = 0; i < kSteps; ++i) {
    stepBack(simulation);
    idle(simulation);
  }
  EXPECT_THAT(simulation.historyLimit(), HasSubstr("History has filled"));
  EXPECT_LT(replayed, 30 * kSteps);
}

TEST(GoingBack, AStepIsTakenEvenIfMemoryRunsOutForItsCheckpoints) {
  int writesLeft = -1;
  const Snapshot start = soupOf("B3/S23:T128,128");
  Simulation simulation(start, failingWrites(cpu(), writesLeft));
  simulation.step(100).wait();
  writesLeft = 0;
  stepBack(simulation);
  EXPECT_LT(writesLeft, 0);
  World straight(start, cpu());
  straight.run(99).wait();
  EXPECT_TRUE(sameCells(simulation.world(), straight));
}

TEST(GoingBack, ACancelledStepLeavesTheWorldWhereItWas) {
  Simulation simulation(soupOf("B3/S23:T128,128"), cpu());
  simulation.step(500).wait();
  const std::string before = textOf(simulation.world());
  Task<> back = simulation.goTo(499);
  for (int i = 0; i < 3; ++i) ASSERT_FALSE(back.resume(Clock::now()));
  back.cancel();
  EXPECT_THROW(back.wait(), Cancelled);
  EXPECT_EQ(textOf(simulation.world()), before);
  EXPECT_FALSE(simulation.needsTime());
}

}  // namespace
}  // namespace lifescope
