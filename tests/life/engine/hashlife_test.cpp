#include "life/engine/hashlife/hashlife_engine.h"

#include "life/engine/hashlife/stepper.h"
#include "life/quadtree/tree_editing.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

std::uint64_t collectionsOf(const World& world) {
  return dynamic_cast<const HashLifeEngine&>(world.cells()).collections();
}

/// HashLife with more threads than the machine may have cores.
EngineFactory withFourThreads(EngineFactory factory) {
  factory.construct = [](const EngineSetup& setup, MemoryLease lease) {
    return std::make_unique<HashLifeEngine>(setup, std::move(lease), 4);
  };
  return factory;
}

std::uint64_t sharedStepsOf(const World& world) {
  return dynamic_cast<const HashLifeEngine&>(world.cells()).sharedSteps();
}

Edit soupEdit(std::mt19937& random) {
  const Rect rect{static_cast<Coord>(random() % 90) - 50, static_cast<Coord>(random() % 90) - 50,
                  23, 17};
  return {rect.moved({9, 9}), std::make_shared<Soup>(rect, 0.4, random()),
          random() % 3 == 0 ? Blend::Erase : Blend::Overlay};
}

class HashLifeRules : public ::testing::TestWithParam<Family> {};

TEST_P(HashLifeRules, EqualTheReferenceThroughStepsEditsAndChangesOfRule) {
  std::mt19937 random(300 + static_cast<unsigned>(GetParam()));
  const Snapshot start =
      makeSoup({randomRule(GetParam(), random), {}, 0, {}}, {30, 30}, 0.4, random());
  std::array worlds{World(start, hashLife()), World(start, reference())};
  for (int round = 0; round < 12; ++round) {
    const Generation generations = round % 4 == 0 ? 1 : 1 + random() % 19;
    const Edit edit = soupEdit(random);
    const Rule rule = randomRule(GetParam(), random);
    for (World& world : worlds) {
      if (round % 3 == 1) world.apply(edit).wait();
      if (round == 7) world.setRule(rule).wait();
      world.run(generations).wait();
    }
    ASSERT_TRUE(sameCells(worlds[0], worlds[1])) << round;
    if (generations > 1) continue;
    EXPECT_EQ(worlds[0].summary().turnover.value().births,
              worlds[1].summary().turnover.value().births);
    EXPECT_EQ(worlds[0].summary().turnover.value().deaths,
              worlds[1].summary().turnover.value().deaths);
  }
}

TEST_P(HashLifeRules, StayExactWhileCollectingInMidStep) {
  std::mt19937 random(400 + static_cast<unsigned>(GetParam()));
  const Rule rule = randomRule(GetParam(), random);
  const Snapshot start = makeSoup({rule, {}, 0, {}}, {200, 200}, 0.4, random());
  World tight(start, withBudget(kHashLifeEngine, 350'000 + 300'000 * rule.planes()));
  World roomy(start, cpu());
  for (const Generation generations : {127, 64}) {
    // With no time, the step is also broken off as often as it can be.
    for (Generation done = 0; done < generations;) {
      done += tight.advance(generations - done, Clock::now());
    }
    roomy.run(generations).wait();
    ASSERT_TRUE(sameCells(tight, roomy));
  }
  EXPECT_GT(collectionsOf(tight), 0U);
}

INSTANTIATE_TEST_SUITE_P(Engines, HashLifeRules, ::testing::ValuesIn(kFamilies),
                         [](const auto& test) { return nameOf(test.param); });

TEST(HashLife, ThreadsGiveTheSameCellsWithinTheBudget) {
  for (const auto& [rule, bytes] : {std::pair{"B3/S23", 1 << 28},
                                    {"B3/S23", 1 << 22},
                                    {"B013568/S01", 1 << 22},
                                    {"345/2/4", 1 << 23}}) {
    const Snapshot start = makeSoup({parseRule(rule), {}, 0, {}}, {400, 400}, 0.4, 1);
    const EngineFactory factory = withFourThreads(withBudget(kHashLifeEngine, bytes));
    World shared(start, factory);
    World straight(start, cpu());
    for (Generation done = 0; done < 600;) {
      done += shared.advance(600 - done, deadlineIn(0.003));
      const TreeView tree = treeOf(shared.cells()).value();
      ASSERT_LE(tree.store->bytes(), factory.memory->used());
    }
    straight.run(600).wait();
    EXPECT_TRUE(sameCells(shared, straight)) << rule;
    EXPECT_GT(sharedStepsOf(shared), 0U) << rule;
    EXPECT_EQ(collectionsOf(shared) > 0, bytes < 1 << 28) << rule;
  }
}

TEST(HashLife, ASmallPatternWakesNoThread) {
  World world(startOf("gosper-glider-gun"), withFourThreads(hashLife()));
  world.run(1 << 20).wait();
  EXPECT_EQ(sharedStepsOf(world), 0U);
}

TEST(HashLife, AStepWithNoDeadlineIsBrokenOffOnlyForLackOfRoom) {
  QuadStore store(2);
  MemoryLease lease(hostBudget());
  const Quad root = copyCells(store, Soup({0, 0, 200, 200}, 0.4, 1), lease).wait();
  StepperTeam team(
      store, [&] { return std::make_unique<Stepper>(store, Rule::life()); }, 1);
  for (int round = 0; round < 3; ++round) {
    store.reserve({store.nodeCount() + 1500, store.leafCount() + 1500});
    ASSERT_FALSE(team.step(root, 10, false, kNoDeadline));
    EXPECT_FALSE(store.hasRoomFor(StepWorker::kRoomNeeded));
  }
}

TEST(HashLife, ACrampedStepHoldsFewerSquaresAndGivesTheSameCells) {
  QuadStore store(2);
  MemoryLease lease(hostBudget());
  const Quad root = copyCells(store, Soup({0, 0, 200, 200}, 0.4, 1), lease).wait();
  store.reserve({1 << 19, 1 << 19});
  StepperTeam team(
      store, [&] { return std::make_unique<Stepper>(store, Rule::life()); }, 1);
  const auto stepInParts = [&](std::size_t& mostHeld) {
    store.forgetResults();
    team.forgetPaths();
    for (;;) {
      if (const auto next = team.step(root, 6, false, Clock::now())) return *next;
      mostHeld = std::max(mostHeld, team.squaresInUse().size());
    }
  };
  std::size_t heldFreely = 0;
  std::size_t heldCramped = 0;
  const Quad next = stepInParts(heldFreely);
  EXPECT_TRUE(team.cramp());
  EXPECT_EQ(stepInParts(heldCramped), next);
  EXPECT_LT(2 * heldCramped, heldFreely);
  EXPECT_FALSE(team.cramp());
}

TEST(HashLife, ItsCountsStayInTheBudgetAfterAnEdit) {
  const EngineFactory factory = withBudget(kHashLifeEngine, 1 << 28);
  World world(makeSoup({}, {400, 400}, 0.4, 1), factory);
  ASSERT_GT(world.summary().population, 0U);
  world.apply({.cleared = {0, 0, 5, 5}}).wait();
  const TreeView tree = treeOf(world.cells()).value();
  EXPECT_GT(factory.memory->used(), tree.store->bytes());
}

TEST(HashLife, TakesAGunToAnyFarGeneration) {
  for (const Generation periods : {Generation{1} << 40, Generation{987'654'321'987}}) {
    World world(startOf("gosper-glider-gun"), hashLife());
    world.run(30 * periods).wait();
    EXPECT_EQ(world.summary().population, 36 + 5 * periods);
  }
}

TEST(HashLife, ALongStepShowsProgressAndStopsAtAWholeGeneration) {
  const Snapshot start = makeSoup({}, {500, 500}, 0.4, 1);
  World world(start, hashLife());
  Task<> run = world.run(1024);
  bool sawPartOfStep = false;
  while (world.generation() < 255 || !sawPartOfStep) {
    ASSERT_FALSE(run.resume(Clock::now()));
    sawPartOfStep = 1024 * run.progress().done > static_cast<double>(world.generation()) + 1;
  }
  run.cancel();
  EXPECT_TRUE(run.resume(Clock::now()));
  World straight(start, cpu());
  straight.run(world.generation()).wait();
  EXPECT_TRUE(sameCells(world, straight));
}

TEST(HashLife, StopsAtAWholeGenerationIfTheCellsAloneAreTooMany) {
  const Snapshot start = makeSoup({parseRule("B34/S34"), {}, 0, {}}, {600, 600}, 0.4, 1);
  World world(start, withBudget(kHashLifeEngine, 400'000));
  EXPECT_THAT(refusalOf([&] { world.run(100'000).wait(); }), HasSubstr("memory budget"));
  World straight(start, cpu());
  straight.run(world.generation()).wait();
  EXPECT_TRUE(sameCells(world, straight));
}

TEST(HashLife, KnowsStillCellsFromOnesThatComeBack) {
  for (const auto& [name, isStill, isQuiet] :
       {std::tuple{"block", true, true}, {"blinker", false, true}, {"pulsar", false, false}}) {
    World world(startOf(name), hashLife());
    world.run(1000).wait();
    EXPECT_EQ(world.summary().isStill, isStill) << name;
    EXPECT_EQ(world.summary().isQuiet, isQuiet) << name;
  }
}

TEST(HashLife, StopsAGliderAtTheLastCoordinate) {
  World world(startOf("glider"), hashLife());
  EXPECT_THAT(refusalOf([&] { world.run(kMaxGeneration).wait(); }), HasSubstr("from the origin"));
  EXPECT_EQ(world.summary().population, 5U);
  EXPECT_EQ(world.summary().bounds.bottom(), kPlane.bottom());
  World replicator(startOf("r-pentomino", "B1357/S1357"), hashLife());
  EXPECT_THAT(refusalOf([&] { replicator.run(Generation{1} << 61).wait(); }),
              HasSubstr("from the origin"));
}

}  // namespace
}  // namespace lifescope
