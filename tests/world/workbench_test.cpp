#include "world/workbench.h"

#include <map>

#include "support/helpers.h"

namespace lifescope {
namespace {

/// Runs frames at 60 Hz until it stops by itself or `frames` have passed.
std::optional<Workbench::Stop> playFor(Workbench& bench, int frames) {
  bench.play(0);
  for (int frame = 1; frame <= frames; ++frame) {
    if (const auto stop = bench.tick(frame / 60.0 + 1e-6, kNoDeadline)) return stop;
  }
  return std::nullopt;
}

Edit cellAt(Point cell) {
  CellMap cells;
  cells.set(cell, 1);
  return Edit::of(cells);
}

TEST(Workbench, KnowsWorkFromWhatCanBeHadAgain) {
  Workbench bench(startOf("glider"), cpu());
  bench.step(5);
  EXPECT_TRUE(bench.snapshot().isReproducible);
  bench.change(cellAt({20, 20}));
  EXPECT_FALSE(bench.snapshot().isReproducible);

  Workbench resumed(bench.snapshot(), cpu());
  resumed.step(1);
  resumed.goTo(5);
  resumed.setFactory(reference());
  EXPECT_FALSE(resumed.snapshot().isReproducible);
  EXPECT_FALSE(Workbench(startOf("3o!"), cpu()).snapshot().isReproducible);
}

TEST(Workbench, WatchesTheEdgesAgainAfterGoingBack) {
  Workbench bench(startOf("glider", "B3/S23:P12,12"), cpu());
  bench.step(30);
  const std::optional<Generation> contact = bench.takeEdgeContact();
  ASSERT_TRUE(contact);
  bench.goTo(2);
  bench.step(28);
  EXPECT_EQ(bench.takeEdgeContact(), contact);
  bench.undo();
  bench.step(28);
  EXPECT_EQ(bench.takeEdgeContact(), contact);
}

TEST(Workbench, AStrokeWhileRunningIsOneUndoStepEvenWithAFullHistory) {
  Workbench bench(startOf("blinker"), cpu());
  for (int i = 0; i < 1010; ++i) bench.step(1);
  const std::string before = textOf(bench.world());
  for (Coord part = 0; part < 3; ++part) {
    if (part > 0) playFor(bench, 2);
    bench.change(cellAt({20 + part, 20}), {}, part > 0);
  }
  bench.undo();
  EXPECT_EQ(textOf(bench.world()), before);
}

TEST(Workbench, PausesWhenAllHasDiedOrNothingChanges) {
  for (const double speed : {60.0, 6000.0}) {
    const auto outcome = [&](const std::string& pattern, const std::string& rule = "") {
      Workbench bench(startOf(pattern, rule), gpu());
      bench.pacer().setSpeed(speed);
      const auto stop = playFor(bench, 150);
      EXPECT_EQ(bench.isRunning(), !stop);
      return stop;
    };
    EXPECT_EQ(outcome("diehard"), Workbench::Stop::Died);
    EXPECT_EQ(outcome("2o$o!"), Workbench::Stop::Still);
    EXPECT_EQ(outcome("blinker"), std::nullopt);
    EXPECT_EQ(outcome("pulsar"), std::nullopt);
    EXPECT_EQ(outcome("glider", "B3/S23:T25,25"), std::nullopt);
  }
}

void actAtRandom(Workbench& bench, std::mt19937& random) {
  const auto within = [&](Coord least, Coord end) {
    return least + static_cast<Coord>(random() % (end - least));
  };
  const Rect rect{within(-40, 30), within(-40, 30), within(1, 30), within(1, 30)};
  const std::array rules{"B3/S23", "B36/S23", "345/2/4", "B013/S2"};
  const std::array grids{"T70,50", "P50,70", "T0,0", "K64*,40"};
  switch (random() % 9) {
    case 0:
      return bench.change(Edit{rect, std::make_shared<Soup>(rect, 0.4, random())});
    case 1:
      return bench.change(Edit{{}, std::make_shared<Soup>(rect, 0.5, random()), Blend::Erase});
    case 2:
      return bench.change(parseRule(rules.at(random() % rules.size())));
    case 3:
      return bench.change(parseTopology(grids.at(random() % grids.size())));
    case 4:
      if (random() % 3 == 0) return bench.change(soupOf("B3/S23:T60,60", random()));
      [[fallthrough]];
    case 5:
      return bench.step(within(1, 20));
    case 6:
      return bench.goTo(random() % (bench.timeline().last() + 5));
    case 7:
      bench.requestCheckpoint();
      bench.tick(0, kNoDeadline);
      [[fallthrough]];
    default:
      playFor(bench, static_cast<int>(within(1, 6)));
      bench.pause();
  }
}

class RandomWork : public ::testing::TestWithParam<int> {
 protected:
  static const EngineFactory& factory() { return GetParam() == 0 ? gpu() : cpu(); }
};

TEST_P(RandomWork, UndoAndRedoPassThroughEveryState) {
  std::mt19937 random(GetParam());
  Workbench bench(soupOf("B3/S23:T60,60"), factory());
  std::vector<std::string> states{textOf(bench.world())};
  for (int i = 0; i < 50; ++i) {
    const Timeline::Position before = bench.timeline().present(bench.world());
    actAtRandom(bench, random);
    if (bench.timeline().present(bench.world()) != before) states.push_back(textOf(bench.world()));
  }
  for (std::size_t i = states.size() - 1; i-- > 0;) {
    bench.undo();
    ASSERT_EQ(textOf(bench.world()), states[i]) << "undoing to " << i;
  }
  EXPECT_FALSE(bench.canUndo());
  for (std::size_t i = 1; i < states.size(); ++i) {
    bench.redo();
    ASSERT_EQ(textOf(bench.world()), states[i]) << "redoing to " << i;
  }
  EXPECT_FALSE(bench.canRedo());
}

TEST_P(RandomWork, AnyRewindEqualsAStraightRun) {
  std::mt19937 random(GetParam());
  const Snapshot start = soupOf("B3/S23:T60,60");
  Workbench bench(start, factory());
  bench.setHistoryBudget(40'000);
  World straight(start, reference());
  std::vector<std::string> states;
  for (int generation = 0; generation < 120; ++generation) {
    if (random() % 10 == 0) {
      const Rect rect{static_cast<Coord>(random() % 30) - 20, -9, 15, 15};
      const Edit edit{rect, std::make_shared<Soup>(rect, 0.4, random())};
      bench.change(edit);
      straight.apply(edit);
    }
    if (random() % 25 == 0) {
      const Rule rule = parseRule(generation % 2 == 0 ? "B36/S23" : "345/2/4");
      bench.change(rule);
      straight.setRule(rule);
    }
    if (random() % 5 == 0) bench.requestCheckpoint();
    bench.tick(0, kNoDeadline);
    states.push_back(textOf(straight));
    bench.step(1);
    straight.run(1);
  }
  EXPECT_THAT(bench.historyLimit(), HasSubstr("History has filled"));
  for (int i = 0; i < 40; ++i) {
    const Generation generation = random() % states.size();
    bench.goTo(generation);
    ASSERT_EQ(textOf(bench.world()), states[generation]);
  }
}

INSTANTIATE_TEST_SUITE_P(Workbench, RandomWork, ::testing::Range(0, 6));

Edit dotAt(Point cell) {
  CellMap cells;
  cells.set(cell, 1);
  return Edit::of(std::move(cells));
}

TEST(Workbench, OneUndoTakesBackAWholeStrokeDrawnWhileRunning) {
  Workbench bench(startOf("blinker"), cpu());
  playFor(bench, 4);
  const std::string before = textOf(bench.world());
  for (int i = 0; i < 10; ++i) {
    bench.change(dotAt({20 + i, 0}), {}, i > 0);
    if (i < 9) bench.tick(1 + i, kNoDeadline);
  }
  bench.undo();
  EXPECT_EQ(textOf(bench.world()), before);
}

TEST(Workbench, GenerationZeroIsTheGridBeforeTheFirstStep) {
  Workbench bench(Snapshot{}, cpu());
  for (Coord x = 0; x < 4; ++x) bench.change(dotAt({x, 0}));
  bench.step(10);
  bench.goTo(0);
  EXPECT_EQ(bodyOf(bench.world()), "4o!");
  EXPECT_EQ(bench.timeline().last(), 10U);
}

TEST(Workbench, AnUndoneEditDoesNotComeBackWithTime) {
  Workbench bench(startOf("block"), cpu());
  bench.change(Edit{.cleared = {0, 0, 2, 2}});
  bench.undo();
  bench.goTo(3);
  EXPECT_EQ(bodyOf(bench.world()), "2o$2o!");
}

TEST(Workbench, ACancelledRunStopsAtAWholeGenerationThatCanBeUndone) {
  const Snapshot start = soupOf("B34/S34:T512,512");
  Workbench bench(start, cpu());
  EXPECT_THROW(bench.step(kMaxGeneration, Progress([](std::string_view, double done) {
                            if (done > 0) throw Cancelled();
                          })),
               Cancelled);
  World straight(start, cpu());
  straight.run(bench.world().generation());
  EXPECT_TRUE(sameCells(bench.world(), straight));
  bench.undo();
  EXPECT_EQ(bench.world().generation(), 0U);
}

}  // namespace
}  // namespace lifescope
