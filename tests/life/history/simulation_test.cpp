#include "life/history/simulation.h"

#include <map>

#include "support/helpers.h"

namespace lifescope {
namespace {

/// Runs frames at 60 Hz until it stops by itself or `frames` have passed.
std::optional<Standstill> playFor(Simulation& simulation, int frames) {
  simulation.play(0);
  for (int frame = 1; frame <= frames; ++frame) {
    if (const auto stop = simulation.tick(frame / 60.0 + 1e-6, kNoDeadline).wait()) return stop;
  }
  return std::nullopt;
}

Edit cellAt(Point cell) {
  CellMap cells;
  cells.set(cell, 1);
  return Edit::of(cells);
}

TEST(Simulation, KnowsWorkFromWhatCanBeHadAgain) {
  Simulation simulation(startOf("glider"), cpu());
  simulation.step(5).wait();
  EXPECT_EQ(simulation.snapshot().wait().origin, Origin::Reproducible);
  simulation.change(cellAt({20, 20})).wait();
  EXPECT_EQ(simulation.snapshot().wait().origin, Origin::Drawn);

  Simulation resumed(simulation.snapshot().wait(), cpu());
  resumed.step(1).wait();
  resumed.goTo(5).wait();
  resumed.setFactory(reference()).wait();
  EXPECT_EQ(resumed.snapshot().wait().origin, Origin::Drawn);
  EXPECT_EQ(Simulation(startOf("3o!"), cpu()).snapshot().wait().origin, Origin::Drawn);
}

TEST(Simulation, WatchesTheEdgesAgainAfterGoingBack) {
  Simulation simulation(startOf("glider", "B3/S23:P12,12"), cpu());
  std::vector<Generation> contacts;
  simulation.setListener([&](const SimulationEvent& event) {
    if (event.kind == SimulationEvent::Kind::ReachedEdge) contacts.push_back(event.generation);
  });
  simulation.step(30).wait();
  ASSERT_EQ(contacts.size(), 1U);
  simulation.goTo(2).wait();
  simulation.step(28).wait();
  EXPECT_EQ(contacts, std::vector(2, contacts[0]));
  simulation.undo().wait();
  simulation.step(28).wait();
  EXPECT_EQ(contacts, std::vector(3, contacts[0]));
}

TEST(Simulation, AStrokeWhileRunningIsOneUndoStepEvenWithAFullHistory) {
  Simulation simulation(startOf("blinker"), cpu());
  for (int i = 0; i < 1010; ++i) simulation.step(1).wait();
  const std::string before = textOf(simulation.world());
  for (Coord part = 0; part < 3; ++part) {
    if (part > 0) playFor(simulation, 2);
    simulation.change(cellAt({20 + part, 20}), part > 0).wait();
  }
  simulation.undo().wait();
  EXPECT_EQ(textOf(simulation.world()), before);
}

TEST(Simulation, PausesWhenAllHasDiedOrNothingChanges) {
  for (const double speed : {60.0, 6000.0}) {
    const auto outcome = [&](const std::string& pattern, const std::string& rule = "") {
      Simulation simulation(startOf(pattern, rule), mainEngine());
      simulation.pacer().setSpeed(speed);
      const auto stop = playFor(simulation, 150);
      EXPECT_EQ(simulation.isRunning(), !stop);
      return stop;
    };
    EXPECT_EQ(outcome("diehard"), Standstill::Died);
    EXPECT_EQ(outcome("2o$o!"), Standstill::Still);
    EXPECT_EQ(outcome("blinker"), std::nullopt);
    EXPECT_EQ(outcome("pulsar"), std::nullopt);
    EXPECT_EQ(outcome("glider", "B3/S23:T25,25"), std::nullopt);
  }
}

void actAtRandom(Simulation& simulation, std::mt19937& random) {
  const auto within = [&](Coord least, Coord end) {
    return least + static_cast<Coord>(random() % (end - least));
  };
  const Rect rect{within(-40, 30), within(-40, 30), within(1, 30), within(1, 30)};
  const std::array rules{"B3/S23", "B36/S23", "345/2/4", "B013/S2"};
  const std::array grids{"T70,50", "P50,70", "T0,0", "K64*,40"};
  switch (random() % 9) {
    case 0:
      return simulation.change(Edit{rect, std::make_shared<Soup>(rect, 0.4, random())}).wait();
    case 1:
      return simulation.change(Edit{{}, std::make_shared<Soup>(rect, 0.5, random()), Blend::Erase})
          .wait();
    case 2:
      return simulation.change(parseRule(rules.at(random() % rules.size()))).wait();
    case 3:
      return simulation.change(parseTopology(grids.at(random() % grids.size()))).wait();
    case 4:
      if (random() % 3 == 0) return simulation.change(soupOf("B3/S23:T60,60", random())).wait();
      [[fallthrough]];
    case 5:
      return simulation.step(within(1, 20)).wait();
    case 6:
      return simulation.goTo(random() % (simulation.timeline().last() + 5)).wait();
    case 7:
      simulation.requestCheckpoint();
      simulation.tick(0, kNoDeadline).wait();
      [[fallthrough]];
    default:
      playFor(simulation, static_cast<int>(within(1, 6)));
      simulation.pause();
  }
}

class RandomWork : public ::testing::TestWithParam<int> {
 protected:
  static EngineFactory factory() { return GetParam() == 0 ? mainEngine() : cpu(); }
};

TEST_P(RandomWork, UndoAndRedoPassThroughEveryState) {
  std::mt19937 random(GetParam());
  Simulation simulation(soupOf("B3/S23:T60,60"), factory());
  std::vector<std::string> states{textOf(simulation.world())};
  for (int i = 0; i < 50; ++i) {
    const Timeline::Position before = simulation.timeline().present(simulation.world());
    actAtRandom(simulation, random);
    if (simulation.timeline().present(simulation.world()) != before) {
      states.push_back(textOf(simulation.world()));
    }
  }
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    simulation.undo().wait();
    ASSERT_EQ(textOf(simulation.world()), states[i]) << "undoing to " << i;
  }
  EXPECT_FALSE(simulation.canUndo());
  for (std::size_t i = 1; i < states.size(); ++i) {
    simulation.redo().wait();
    ASSERT_EQ(textOf(simulation.world()), states[i]) << "redoing to " << i;
  }
  EXPECT_FALSE(simulation.canRedo());
}

TEST_P(RandomWork, AnyRewindEqualsAStraightRun) {
  std::mt19937 random(GetParam());
  const Snapshot start = soupOf("B3/S23:T60,60");
  // The history gets an eighth of the budget.
  Simulation simulation(start, withBudget(factory().type, 8 * 48'000));
  World straight(start, reference());
  std::vector<std::string> states;
  for (int generation = 0; generation < 120; ++generation) {
    if (random() % 10 == 0) {
      const Rect rect{static_cast<Coord>(random() % 30) - 20, -9, 15, 15};
      const Edit edit{rect, std::make_shared<Soup>(rect, 0.4, random())};
      simulation.change(edit).wait();
      straight.apply(edit).wait();
    }
    if (random() % 25 == 0) {
      const Rule rule = parseRule(generation % 2 == 0 ? "B36/S23" : "345/2/4");
      simulation.change(rule).wait();
      straight.setRule(rule).wait();
    }
    if (random() % 5 == 0) simulation.requestCheckpoint();
    simulation.tick(0, kNoDeadline).wait();
    states.push_back(textOf(straight));
    simulation.step(1).wait();
    straight.run(1).wait();
  }
  EXPECT_THAT(simulation.historyLimit(), HasSubstr("History has filled"));
  for (int i = 0; i < 40; ++i) {
    const Generation first = simulation.timeline().first();  // The budget may have moved it.
    ASSERT_LT(first, 100U);
    const Generation generation = first + random() % (states.size() - first);
    simulation.goTo(generation).wait();
    ASSERT_EQ(textOf(simulation.world()), states[generation]);
  }
}

INSTANTIATE_TEST_SUITE_P(Simulation, RandomWork, ::testing::Range(0, 6));

TEST(Simulation, OneUndoTakesBackAWholeStrokeDrawnWhileRunning) {
  Simulation simulation(startOf("blinker"), cpu());
  playFor(simulation, 4);
  const std::string before = textOf(simulation.world());
  for (int i = 0; i < 10; ++i) {
    simulation.change(cellAt({20 + i, 0}), i > 0).wait();
    if (i < 9) simulation.tick(1 + i, kNoDeadline).wait();
  }
  simulation.undo().wait();
  EXPECT_EQ(textOf(simulation.world()), before);
}

TEST(Simulation, GenerationZeroIsTheGridBeforeTheFirstStep) {
  Simulation simulation(Snapshot{}, cpu());
  for (Coord x = 0; x < 4; ++x) simulation.change(cellAt({x, 0})).wait();
  simulation.step(10).wait();
  simulation.goTo(0).wait();
  EXPECT_EQ(bodyOf(simulation.world()), "4o!");
  EXPECT_EQ(simulation.timeline().last(), 10U);
}

TEST(Simulation, AStepOfNoGenerationsDoesNothing) {
  Simulation simulation(startOf("glider"), cpu());
  simulation.step(0).wait();
  EXPECT_EQ(simulation.world().generation(), 0U);
  EXPECT_FALSE(simulation.canUndo());
}

TEST(Simulation, AnEditThatFailsMidwayIsAbsent) {
  int writesLeft = 1000;
  Simulation simulation(soupOf("B3/S23:T400,400"), failingWrites(cpu(), writesLeft));
  const std::string before = textOf(simulation.world());
  writesLeft = 2;
  EXPECT_THROW(simulation.change(Edit{.cleared = {-200, -200, 400, 400}}).wait(), std::bad_alloc);
  EXPECT_EQ(textOf(simulation.world()), before);
  EXPECT_FALSE(simulation.canUndo());
}

TEST(Simulation, AnUndoneEditDoesNotComeBackWithTime) {
  Simulation simulation(startOf("block"), cpu());
  simulation.change(Edit{.cleared = {0, 0, 2, 2}}).wait();
  simulation.undo().wait();
  simulation.goTo(3).wait();
  EXPECT_EQ(bodyOf(simulation.world()), "2o$2o!");
}

TEST(Simulation, ACancelledRunStopsAtAWholeGenerationThatCanBeUndone) {
  const Snapshot start = soupOf("B34/S34:T512,512");
  Simulation simulation(start, cpu());
  EXPECT_THROW(simulation.step(kMaxGeneration).wait(cancelOnceBegun), Cancelled);
  World straight(start, cpu());
  straight.run(simulation.world().generation()).wait();
  EXPECT_TRUE(sameCells(simulation.world(), straight));
  simulation.undo().wait();
  EXPECT_EQ(simulation.world().generation(), 0U);
}

}  // namespace
}  // namespace lifescope
