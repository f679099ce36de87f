#include <set>

#include "life/engine/hashlife/hashlife_engine.h"
#include "life/engine/hashlife/ship_motion.h"
#include "life/engine/hashlife/stepper.h"
#include "life/quadtree/tree_editing.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

/// A ship, and how far it flies in 8 generations.
struct StreamShip {
  std::vector<Point> cells;
  Point drift;
};

const std::array<StreamShip, 4> kStreamShips{
    {{{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}, {2, 2}},
     {{{1, 2}, {2, 1}, {0, 0}, {1, 0}, {2, 0}}, {2, -2}},
     {{{0, 0}, {3, 0}, {4, 1}, {0, 2}, {4, 2}, {1, 3}, {2, 3}, {3, 3}, {4, 3}}, {4, 0}},
     {{{0, 0}, {0, 3}, {1, 4}, {2, 0}, {2, 4}, {3, 1}, {3, 2}, {3, 3}, {3, 4}}, {0, 4}}}};

/// Two streams of `count` ships at uneven distances, after `generations`, a multiple of 8, if they
/// do not touch. They fly toward each other, and their heads have passed by `overlap` cells.
struct OpposingStreams {
  StreamShip ship = kStreamShips[0];
  int count = 12;
  Coord aside = 40;  ///< How far the second lies beside the first.
  Coord overlap = -10;
  unsigned seed = 1;

  CellMap after(Coord generations = 0) const {
    const Point way{std::clamp<Coord>(ship.drift.x, -1, 1), std::clamp<Coord>(ship.drift.y, -1, 1)};
    std::mt19937 random(seed);
    CellMap cells;
    for (const Coord sign : {1, -1}) {
      const Point beside = sign > 0 ? Point{} : way.y != 0 ? Point{aside, 0} : Point{0, aside};
      Point place = way * (overlap / 2) + ship.drift * (generations / 8);
      for (int i = 0; i < count;
           ++i, place = place - way * static_cast<Coord>(10 + random() % 60)) {
        for (const Point cell : ship.cells) cells.set((place + cell) * sign + beside, 1);
      }
    }
    return cells;
  }
};

/// A store with room, in which both steppers can be run. Equal roots there are equal cells.
class StreamBench {
 public:
  StreamBench(const Rule& rule, Point drift, unsigned threads = 1)
      : store_(rule.states()),
        streams_(store_, rule, drift, threads),
        plain_(
            store_, [this, rule] { return std::make_unique<Stepper>(store_, rule); }, 1) {
    store_.reserve({1 << 16, 1 << 14});
  }

  const QuadStore& store() const { return store_; }
  Quad rootOf(const CellSource& cells) {
    MemoryLease lease(hostBudget());
    return copyCells(store_, cells, lease).wait();
  }
  Quad withLayers(Quad root, int exponent) { return stepWith(streams_.team, root, exponent); }
  Quad plainly(Quad root, int exponent) { return stepWith(plain_, root, exponent); }

 private:
  Quad stepWith(StepperTeam& team, Quad root, int exponent) {
    for (;;) {
      if (const auto next = team.step(root, exponent, false, deadlineIn(0.002))) return *next;
      if (streams_.memory.isFull()) streams_.memory.enlarge();
      if (!store_.hasRoomFor(StepWorker::kRoomNeeded)) {
        store_.reserve({2 * store_.capacity().nodes, 2 * store_.capacity().leaves});
      }
    }
  }

  QuadStore store_;
  StreamRun streams_;
  StepperTeam plain_;
};

TEST(Streams, PassOrCollideExactlyOnEveryLane) {
  for (const StreamShip& ship : kStreamShips) {
    StreamBench bench(Rule::life(), ship.drift);
    int collisions = 0;
    for (Coord aside = -18; aside <= 18; ++aside) {
      const OpposingStreams streams{ship, 4, aside, -40, static_cast<unsigned>(aside)};
      const Quad start = bench.rootOf(streams.after());
      const Quad end = bench.plainly(start, 9);
      ASSERT_EQ(bench.withLayers(start, 9), end) << aside;
      ASSERT_EQ(bench.withLayers(bench.withLayers(start, 8), 8), end) << aside;
      collisions += end != bench.rootOf(streams.after(512)) ? 1 : 0;
    }
    EXPECT_GT(collisions, 5);
    EXPECT_LT(collisions, 25);
  }
}

TEST(Streams, LayersAreExactUnderAnyRule) {
  std::mt19937 random(7);
  for (const Family family : kFamilies) {
    const Rule rule = randomRule(family, random);
    if (rule.alternates()) continue;
    StreamBench bench(rule, kStreamShips.at(random() % 4).drift, 3);
    const Quad start = bench.rootOf(scatteredSoups({rule, {}, 0, {}}, random));
    for (const int exponent : {3, 6}) {
      EXPECT_EQ(bench.withLayers(start, exponent), bench.plainly(start, exponent))
          << nameOf(family);
    }
  }
}

TEST(Streams, ThreadsAgreeOnStreamsThatRunIntoASoup) {
  CellMap cells = OpposingStreams{.count = 60, .overlap = 1500}.after();
  cells.add(Soup({-150, -150, 300, 300}, 0.3, 1).read({-150, -150, 300, 300}));
  StreamBench bench(Rule::life(), {2, 2}, 4);
  const Quad start = bench.rootOf(cells);
  EXPECT_EQ(bench.withLayers(start, 11), bench.plainly(start, 11));
}

TEST(Streams, LongOnesTakeFarFewerSquaresInLayers) {
  for (const Coord aside : {14, 130}) {
    const OpposingStreams streams{.count = 300, .aside = aside, .overlap = 12'000};
    StreamBench bench(Rule::life(), {2, 2});
    const Quad start = bench.rootOf(streams.after());
    const Quad end = bench.withLayers(start, 15);
    const std::size_t withLayers = bench.store().nodeCount();
    EXPECT_EQ(end, bench.rootOf(streams.after(1 << 15)));
    EXPECT_EQ(bench.plainly(start, 15), end);
    EXPECT_LT(3 * withLayers, bench.store().nodeCount()) << aside;
  }
}

TEST(Streams, AreSeenOnlyIfTheyAreLongAndWillMeet) {
  const auto driftOf = [](const CellSource& cells) {
    StreamBench bench(Rule::life(), {});
    const Quad root = bench.rootOf(cells);
    QuadCounts counts(bench.store());
    return driftOfOpposingStreams(bench.store(), counts, root, Rule::life());
  };
  for (const StreamShip& ship : kStreamShips) {
    EXPECT_EQ(driftOf(OpposingStreams{ship, 100}.after()), ship.drift);
    EXPECT_EQ(driftOf(OpposingStreams{ship, 100}.after(64'000)), std::nullopt);
    EXPECT_EQ(driftOf(OpposingStreams{ship, 8}.after()), std::nullopt);
  }
  EXPECT_EQ(driftOf(Soup({0, 0, 200, 200}, 0.3, 1)), std::nullopt);
}

TEST(Streams, TheEngineTakesThemUpUnaskedAndKeepsToItsBudget) {
  const OpposingStreams streams{.count = 1500, .overlap = 60'000};
  for (const auto& [bytes, generations] : {std::pair{1 << 28, 1 << 16}, {1 << 23, 1 << 13}}) {
    const EngineFactory factory = withBudget(kHashLifeEngine, bytes);
    World world(Snapshot::of({}, streams.after()), factory);
    bool hasUsedLayers = false;
    while (world.generation() < static_cast<Generation>(generations)) {
      world.advance(generations - world.generation(), deadlineIn(0.002));
      hasUsedLayers |= dynamic_cast<const HashLifeEngine&>(world.cells()).followsStreams();
      ASSERT_LE(treeOf(world.cells()).value().store->bytes(), factory.memory->used());
    }
    EXPECT_TRUE(hasUsedLayers || bytes < 1 << 28);
    EXPECT_TRUE(sameCells(world, World(Snapshot::of({}, streams.after(generations)), hashLife())));
  }
}

TEST(Streams, TheJudgeKeepsLayersOnlyWhileTheyPay) {
  StreamJudge judge;
  for (int exponent = 0; exponent < 10; ++exponent) judge.notePlainStep(exponent, 1);
  EXPECT_FALSE(judge.takesLook(1e9)) << "longer steps cost no more";
  judge.notePlainStep(10, 4);
  EXPECT_FALSE(judge.takesLook(1e9)) << "the credit would not last through the learning";
  judge.notePlainStep(11, 32);
  EXPECT_FALSE(judge.takesLook(2048)) << "the run is nearly over";
  EXPECT_TRUE(judge.takesLook(1e9));
  EXPECT_FALSE(judge.takesLook(1e9));
  judge.beginTrial();
  judge.beginStreamStep(12);
  EXPECT_TRUE(judge.noteStreamWork(42));
  judge.beginStreamStep(12);
  EXPECT_TRUE(judge.noteStreamWork(30));
  EXPECT_FALSE(judge.noteStreamWork(10));
}

TEST(Streams, AShortRunRisksNoTrialThatWouldBeMuchOfIt) {
  StreamJudge judge;
  for (int exponent = 0; exponent < 16; ++exponent) {
    judge.notePlainStep(exponent, std::ldexp(1e-6, exponent));
  }
  EXPECT_FALSE(judge.takesLook(7 << 16));
  EXPECT_TRUE(judge.takesLook(31 << 16));
}

TEST(Streams, ASetOfLanesNeverLosesOne) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    LaneSet lanes;
    std::set<std::int32_t> added;
    const int ranges = 1 + round % 9;
    for (int i = 0; i < ranges; ++i) {
      const auto first = static_cast<std::int32_t>(random() % 80) - 40;
      const auto last = first + static_cast<std::int32_t>(random() % 6);
      lanes.add(first, last);
      for (std::int32_t lane = first; lane <= last; ++lane) added.insert(lane);
    }
    for (std::int32_t lane = -50; lane < 50; ++lane) {
      LaneSet one;
      one.add(lane, lane);
      if (added.contains(lane) || ranges <= 4) {
        ASSERT_EQ(lanes.meets(one), added.contains(lane));
      }
    }
  }
}

}  // namespace
}  // namespace lifescope
