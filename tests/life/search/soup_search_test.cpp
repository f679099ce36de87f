#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "life/analysis/census.h"
#include "life/search/hauls/haul_report.h"
#include "life/search/hauls/haul_text.h"
#include "life/world/opening.h"
#include "support/apgcodes.h"
#include "support/soups.h"

namespace lifescope {
namespace {

using Counted = std::map<std::string, std::uint64_t>;

Counted countsOf(const Haul& haul) {
  Counted counts;
  for (const auto& [apgcode, tally] : haul.objects) counts[apgcode] = tally.count;
  return counts;
}

Counted countsOf(const SoupRunner& runner) {
  Counted counts;
  for (const ObjectNumber object : runner.outcome().objects) {
    ++counts[runner.catalogue().apgcodeOf(object)];
  }
  return counts;
}

Shape shapeOfPattern(const std::string& pattern, const std::string& rule = "") {
  const Snapshot start = startOf(pattern, rule);
  return shapeOf(*start.cells, start.cells->bounds());
}

/// This soup of the root k_lifescope looks settled for 300 generations, while a glider flies
/// towards far ash. apgluxe stops before it arrives.
constexpr std::uint64_t kLateGliderSoup = 7318;

TEST(SoupSearch, CountsWhatApgluxeCountsInEverySymmetry) {
  const auto data = nlohmann::json::parse(readFile(sourcePath("tests/data/apgluxe.json")));
  std::set<std::string> symmetriesSeen;
  for (const nlohmann::json& known : data.at("hauls")) {
    SearchPlan plan =
        planOf(known.at("rule"), known.at("symmetry").get<std::string>(), known.at("soups"));
    plan.root = known.at("root");
    symmetriesSeen.insert(known.at("symmetry").get<std::string>());
    auto expected = known.at("census").get<Counted>();
    if (plan.soups.count > kLateGliderSoup) {
      --expected["xq4_153"];
      --expected["xs4_33"];
    }
    const Haul haul = haulOf(plan);
    EXPECT_EQ(countsOf(haul), expected) << known.at("rule") << known.at("symmetry");
    EXPECT_TRUE(haul.unsettled.empty());
  }
  EXPECT_EQ(symmetriesSeen.size(), soupSymmetries().size());
}

TEST(SoupSearch, WaitsForAGliderThatHitsFarAsh) {
  // Golly gives the same lifespans, and the same final population.
  const SoupFamily family{.root = "k_lifescope"};
  EXPECT_EQ(exactLifespan(family.rule, family.soup(kLateGliderSoup)), 2677);
  EXPECT_EQ(exactLifespan(family.rule, family.soup(50'078)), 665);
  SoupRunner runner(family.rule);
  runner.start(family.soup(50'078));
  runner.run(kNoDeadline);
  EXPECT_EQ(countsOf(runner), (Counted{{"xp2_7", 13},
                                       {"xq4_153", 2},
                                       {"xs4_33", 7},
                                       {"xs5_253", 2},
                                       {"xs6_696", 8},
                                       {"xs7_2596", 1}}));
  EXPECT_EQ(runner.outcome().lifespan, 680);
}

TEST(SoupSearch, ItsBoardRunsRandomRulesAsTheReferenceEngineDoes) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 14; ++trial) {
    const Family family = kFamilies.at(trial % kFamilies.size());
    const Rule rule = family == Family::WithB0 ? Rule::life() : randomRule(family, random);
    if (rule.lifeLike()->table()[0]) continue;
    const std::string soup = soupText(fmt::format("soup:C2_1/k_board{}", trial)).value();
    World world(startOf(soup, rule.text()), reference());
    SoupBoard board(*rule.lifeLike(), trial % 2 == 0 ? 64 : 128);
    board.add(shapeOf(world.cells(), world.cells().bounds()), board.centre());
    for (int i = 0; i < 2; ++i) board.advance(SoupBoard::kLongestAdvance);
    world.run(2 * SoupBoard::kLongestAdvance).wait();
    Shape cells;
    board.appendCells(cells);
    std::sort(cells.begin(), cells.end());
    EXPECT_TRUE(moved(cells, -board.centre()) == shapeOf(world.cells(), world.cells().bounds()))
        << rule.text();
    EXPECT_EQ(board.population(), std::ssize(cells));
  }
}

TEST(SoupSearch, AgreesWithACensusOfTheSoupOpenedByName) {
  for (const char* rule : {"B3/S23", "B36/S125", "B2o/S2m34H", "B3/S2-i34q", "23/3/5", "12/34/3"}) {
    std::size_t kinds = 0;
    for (std::uint64_t index = 0; index < 4; ++index) {
      SearchPlan plan = planOf(rule, index % 2 == 0 ? "C1" : "D2_+1", 1);
      plan.soups.first = index;
      const Haul haul = haulOf(plan);
      if (haul.longestLived.empty() || haul.longestLived[0].lifespan > 5000) continue;
      World world(openWorld(haul.nameOf(haul.longestLived[0].soup), {}).wait().snapshot, cpu());
      world.run(haul.longestLived[0].lifespan + 600).wait();
      Counted expected;
      const Census census = takeCensus(world.snapshot().wait()).wait();
      for (const CensusEntry& entry : census.objects) expected[entry.apgcode] = entry.count;
      EXPECT_EQ(countsOf(haul), expected) << rule << index;
      kinds += expected.size();
    }
    EXPECT_GT(kinds, 0U) << rule;
  }
}

TEST(SoupSearch, ShipsThatMeetFarFromEverythingAreNotCounted) {
  SoupRunner runner(LifeLikeRule::life());
  for (const Coord gap : {40, 160, 600}) {
    // Two gliders that fly at each other.
    Shape cells = moved(shapeOfPattern("bo$2bo$3o!"), {-gap, -gap});
    for (const Cell& cell : shapeOfPattern("bo$2bo$3o!")) {
      cells.emplace_back(gap - cell.x, gap - cell.y);
    }
    Shape truth = cells;
    std::sort(truth.begin(), truth.end());
    for (int i = 0; i < 4 * gap + 400; ++i) truth = runner.catalogue().stepper().advance(truth, 0);
    Counted expected;
    const std::vector<std::string> codes = apgcodesOf(truth, Rule::life(), 4).value();
    for (const std::string& code : codes) ++expected[code];
    ASSERT_NE(expected["xq4_153"], 2U);
    std::erase_if(expected, [](const auto& entry) { return entry.second == 0; });
    runner.start(cells);
    runner.run(kNoDeadline);
    EXPECT_EQ(countsOf(runner), expected) << gap;
  }
}

TEST(SoupSearch, GlidersThatLeaveInACrowdAreCounted) {
  const SoupFamily family{.root = "k_lifescope"};
  SoupRunner runner(family.rule);
  runner.start(family.soup(713'179));
  runner.run(kNoDeadline);
  EXPECT_EQ(runner.outcome().end, SoupEnd::Settled);
  EXPECT_EQ(countsOf(runner)["xq4_153"], 13U);
}

TEST(SoupSearch, PuffersAndGunsGetTheirGrowthCodes) {
  SoupRunner runner(LifeLikeRule::life());
  for (const auto& [pattern, code] :
       {std::pair{"6bo$4bob2o$4bobo$4bo$2bo$obo!", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"},
        {"gosper-glider-gun", "yl30_1_5_"}}) {
    runner.start(shapeOfPattern(pattern));
    runner.run(kNoDeadline);
    EXPECT_EQ(runner.outcome().end, SoupEnd::Grows) << pattern;
    EXPECT_THAT(countsOf(runner).rbegin()->first, ::testing::StartsWith(code));
    EXPECT_EQ(countsOf(runner).rbegin()->second, 1U);
  }
}

TEST(SoupSearch, TheHaulDoesNotDependOnThreadsOrOnHowTheSoupsAreSharedOut) {
  SearchPlan plan = planOf("B3/S23", "C2_1", 900);
  const Haul whole = haulOf(plan);
  plan.threading = Threads::Allowed;
  plan.threads = 3;
  EXPECT_EQ(haulText(haulOf(plan)), haulText(whole));

  plan.soups = {700, 200};
  Haul sum = haulOf(plan);
  plan.soups = {100, 250};
  sum.add(haulOf(plan));
  plan.soups = {0, 900};
  SoupSearch rest(plan, readHaul(openMemory(haulText(sum)), "sum").haul);
  while (!rest.work(deadlineIn(1))) {
  }
  EXPECT_EQ(haulText(rest.haul()), haulText(whole));
  EXPECT_EQ(std::accumulate(whole.lifespans.begin(), whole.lifespans.end(), std::uint64_t{0}),
            900U);
}

TEST(SoupSearch, AnExplosiveRuleStopsItAndEachSoupIsListed) {
  const Haul haul = haulOf(planOf("B2/S", "C1", 1'000'000));
  EXPECT_TRUE(haul.isExplosive);
  EXPECT_EQ(haul.soups.count(), kExplosiveSoups);
  EXPECT_EQ(haul.unsettled.size(), kExplosiveSoups);
  EXPECT_TRUE(haul.objects.empty());
  EXPECT_EQ(haulJson(haul, {}).at("unsettled").at(3).at("soup"), "soup:C1/k_lifescope3/B2/S");
}

TEST(SoupSearch, RefusesRulesWithoutSoupsAndBadNames) {
  const auto refusalOfRule = [](const char* rule) {
    return refusalOf([&] { haulOf(planOf(rule, "C1", 1)); });
  };
  EXPECT_THAT(refusalOfRule("B03/S23"), HasSubstr("empty space comes alive"));
  EXPECT_THAT(refusalOfRule("LifeHistory"), HasSubstr("is neither"));
  EXPECT_THAT(refusalOfRule("Bosco"), HasSubstr("is neither"));
  for (const char* name : {"soup:", "soup:C1", "soup:C1/", "soup:C1/k_a", "soup:C1/a b1"}) {
    EXPECT_THAT(refusalOf([&] { soupText(name); }), HasSubstr("not a soup's name")) << name;
  }
  EXPECT_THAT(refusalOf([] { soupText("soup:C3/a1"); }), HasSubstr("D4_+2"));
}

}  // namespace
}  // namespace lifescope
