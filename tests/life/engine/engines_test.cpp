#include <fmt/format.h>
#include <hwy/targets.h>

#include "life/formats/rule_search.h"
#include "support/exactness.h"
#include "support/golly.h"

namespace lifescope {
namespace {

class EveryFamily : public ::testing::TestWithParam<Family> {};

TEST_P(EveryFamily, EqualsTheReferenceOnEveryTopology) {
  std::mt19937 random(static_cast<unsigned>(GetParam()));
  // The shaders for a random table are slow to compile.
  const bool hasLargeCircuit = GetParam() == Family::Hensel || GetParam() == Family::Map;
  for (int round = hasLargeCircuit ? 1 : 0; round < 2; ++round) {
    const std::string rule = randomRule(GetParam(), random).text();
    for (const char* grid :
         {":T128,128", ":T131,67", ":P130,35", ":T40+7,33", ":T33,129-5", ":K34*,21", ":K34*+1,21",
          ":K127,20*+1", ":C35,128", ":S37", ":T0,9", ":P12,0", ":T0,0"}) {
      WorldOptions options{.rule = parseRuleAndGrid(rule + grid)};
      if (options.rule->topology->edge == Edge::Grow) {
        options = {Size{20, 20}, Edge::Grow, options.rule};
      }
      Snapshot start = makeSoup(makeSoup(options, 0, 0).metadata, {20, 20}, 0.4, random());
      start.metadata.generation = round;
      expectExact(start, enginesFor(start.metadata));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, EveryFamily, ::testing::ValuesIn(kFamilies),
                         [](const auto& test) { return nameOf(test.param); });

TEST(Engines, EqualTheReferenceAtEverySize) {
  std::mt19937 random(5);
  const std::array<Coord, 15> sides{1,   2,   3,   7,   31,  32,  33,  113,
                                    114, 115, 127, 128, 129, 256, 1000};
  for (const std::string& rule :
       {std::string("B3/S23"), randomRule(Family::Totalistic, random).text()}) {
    for (const Coord width : sides) {
      for (const char edge : {'T', 'P', 'K'}) {
        const Coord height = sides.at(random() % (width < 200 ? sides.size() : 8));
        expectExact(soupOf(fmt::format("{}:{}{},{}", rule, edge, width, height), random()),
                    tiledEngines());
      }
    }
  }
}

TEST(Engines, EveryInstructionSetIsExact) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const char* rule :
         {"B3/S23:T1100,130", "B3/S23:P300,40", "345/2/4:T300,40", "B013/S2-a:P140,40"}) {
      expectExact(soupOf(rule), {cpu()});
    }
    expectExact(startOf("glider"), {cpu()}, {15});
    expectExact(makeSoup({}, {12, 301}, 0.4, 1), {cpu()}, {15, 14});  // Tall and thin, for lanes.
    for (const char* table : {"WireWorld:T140,20", "Langtons-Loops:P140,20"}) {
      const RuleAndGrid parsed = parseRuleAndGrid(table, lookupIn({kGollyRules}));
      CellMap cells;
      forEachPoint(Rect::centred({140, 20}), [&](Point cell) {
        cells.set(cell, static_cast<State>(mixBits(cell.x * 99 + cell.y) % 4));
      });
      expectExact(Snapshot::of({parsed.rule, parsed.topology.value(), 0, {}}, cells), {cpu()}, {4});
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Engines, LongShapesPastTheTextureLimitAreExact) {
  for (const char* rule : {"B3/S23:T70001,67", "B3/S23:P67,140001"}) {
    expectExact(soupOf(rule), tiledEngines(), {1, 8});
  }
}

}  // namespace
}  // namespace lifescope
