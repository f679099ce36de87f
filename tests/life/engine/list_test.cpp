#include <random>

#include "life/core/cells/cell_map.h"
#include "life/formats/rule_search.h"
#include "life/rules/rule_text.h"
#include "support/exactness.h"
#include "support/golly.h"
#include "support/surroundings.h"

namespace lifescope {
namespace {

const EngineFactory& listEngine() { return factoryOf(kListEngine); }

Rule gollysRule(const char* name) { return parseRuleAndGrid(name, lookupIn({kGollyRules})).rule; }

/// Random states around the corner at which four chunks meet.
Snapshot scatteredStates(const Rule& rule, Point corner, std::uint64_t seed) {
  CellMap cells;
  forEachPoint(Rect::centred({70, 24}).moved(corner), [&](Point cell) {
    const std::uint64_t bits = hashIn(hashIn(seed, cell.x), cell.y);
    cells.set(cell, static_cast<State>(bits % 2 == 0 ? 0 : (bits >> 8) % rule.states()));
  });
  return Snapshot::of({rule, {}, seed, {}}, cells);
}

TEST(ListEngine, IsExactInEveryNeighbourhood) {
  std::uint64_t seed = 0;
  for (const char* name : {"WireWorld", "Langtons-Loops", "Worm-1042020", "JvN29", "Ed-rep"}) {
    for (const Point corner : {Point{}, Point{-(Coord{1} << 50), 64}}) {
      expectExact(scatteredStates(gollysRule(name), corner, ++seed), {listEngine()}, {1, 2, 1, 9});
    }
  }
}

TEST(ListEngine, FollowsEditsAndRulesInTheMiddleOfAGeneration) {
  const std::array rules{gollysRule("Langtons-Loops"), gollysRule("SDSR-Loop"),
                         gollysRule("Evoloop")};
  const Snapshot start = scatteredStates(rules[1], {}, 1);
  World world(start, listEngine());
  World expected(start, cpu());
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    // With no time, a generation of so many changes is left half done.
    expected.run(world.advance(1 + random() % 5, Clock::now())).wait();
    const Point place{static_cast<Coord>(random() % 5) * 32 - 65,
                      static_cast<Coord>(random() % 3) - 1};
    const Snapshot patch = scatteredStates(rules[0], place, round);
    for (World* each : {&world, &expected}) {
      each->apply({Rect::at(place, {70, 3}), patch.cells}).wait();
      if (round % 3 == 0) each->setRule(rules.at(1 + round % 2)).wait();
      each->run(round % 4).wait();
    }
    ASSERT_TRUE(sameCells(world, expected)) << round;
    ASSERT_EQ(world.summary().population, expected.summary().population);
    ASSERT_EQ(world.summary().bounds, expected.summary().bounds);
  }
}

TEST(ListEngine, TheAntBuildsItsHighway) {
  World world(startOf("langtons-ant"), listEngine());
  World expected(startOf("langtons-ant"), hashLife());
  for (World* each : {&world, &expected}) each->run(200'000).wait();
  EXPECT_TRUE(sameCells(world, expected));
}

TEST(ListEngine, AShipLeavesNoMemoryBehind) {
  const Snapshot start = scatteredStates(readRuleFile(R"(@RULE EastWind
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var n={0,1,2}
var e={0,1,2}
var s={0,1,2}
var w={0,1,2}
a,n,e,s,w,e
)"),
                                         {}, 1);
  World world(start, withBudget(kListEngine, 3 << 20));
  const Rect first = world.summary().bounds;
  world.advance(64 * 300, kNoDeadline);
  EXPECT_EQ(world.summary().bounds, first.moved({-64 * 300, 0}));
}

TEST(ListEngine, StopsAtAWholeGenerationPastItsBudget) {
  World world(startOf("langtons-ant"), withBudget(kListEngine, 400'000));
  EXPECT_THROW(world.run(10'000'000).wait(), InputError);
  World expected(startOf("langtons-ant"), hashLife());
  expected.run(world.generation()).wait();
  EXPECT_GT(world.generation(), 10'000U);
  EXPECT_TRUE(sameCells(world, expected));
}

TEST(ListEngine, AutoLeavesItForARuleThatIsNoFile) {
  Engines engines;
  engines.favour(kListEngine);
  World world(startOf("wireworld-clock"), engines.factory(kAutoEngine));
  ASSERT_EQ(world.engineAtWork(), kListEngine);
  world.setRule(parseRuleAndGrid("345/2/4").rule).wait();
  EXPECT_EQ(world.engineAtWork(), kCpuEngine);
}

}  // namespace
}  // namespace lifescope
