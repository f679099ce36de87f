#include "life/algebra/pattern_value.h"

#include "life/algebra/matching.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

PatternValue valueOf(const std::string& pattern, const std::string& rule = "") {
  const Snapshot start = startOf(pattern, rule);
  return PatternValue::of(start.metadata, *start.cells).wait();
}

/// Random cells in three states. A side of 40 gives a list, and one of 300 a tree.
PatternValue randomValue(const Rect& area, std::uint64_t seed) {
  const Rule rule = parseRule("345/2/3");
  return PatternValue::of(rule, Soup(area, 0.4, seed)).wait().advanced(1, cpu()).wait();
}

PatternValue shifted(const PatternValue& value, Point by) {
  return value.transformed({}, by).wait();
}

State combinedState(State a, State b, Combination combination) {
  if (a != 0 && b != 0) {
    if (combination == Combination::Either) return b;
    return combination == Combination::Both ? a : State{0};
  }
  if (combination == Combination::Both) return 0;
  return combination == Combination::FirstOnly ? a : std::max(a, b);
}

TEST(PatternValue, CombinesCellByCellAsAListOrATree) {
  const Rect all{-200, -200, 500, 500};
  for (const auto& [firstSide, secondSide] :
       {std::pair(40, 40), {40, 300}, {300, 40}, {300, 300}}) {
    const PatternValue first = randomValue({-20, -30, firstSide, firstSide}, 1);
    const PatternValue second = randomValue({-7, -19, secondSide, secondSide}, 2);
    ASSERT_EQ(treeOf(first.cells()).has_value(), firstSide == 300);
    const Grid a = first.cells().read(all);
    const Grid b = second.cells().read(all);
    for (const Combination combination :
         {Combination::Either, Combination::Both, Combination::OneOnly, Combination::FirstOnly}) {
      CellMap expected;
      forEachPoint(a.bounds() | b.bounds(), [&](Point cell) {
        expected.set(cell, combinedState(a.get(cell), b.get(cell), combination));
      });
      const PatternValue result = first.combined(second, combination).wait();
      const PatternValue wanted = PatternValue::of(first.rule(), expected).wait();
      EXPECT_TRUE(result == wanted);
      EXPECT_EQ(result.hash(), wanted.hash());
      EXPECT_TRUE(result.population() == expected.population());
    }
  }
}

TEST(PatternValue, IsEqualToItselfAfterCrossingTheLimitOfAList) {
  CellMap cells;
  cells.fill({0, 0, 128, PatternValue::kMostListed / 128}, 1);
  const PatternValue full = PatternValue::of(Rule::life(), cells).wait();
  const PatternValue far = shifted(valueOf("o!"), {Coord{1} << 50, -5});
  const PatternValue more = full.combined(far, Combination::Either).wait();
  EXPECT_FALSE(treeOf(full.cells()));
  EXPECT_TRUE(treeOf(more.cells()));
  EXPECT_TRUE(more.combined(far, Combination::FirstOnly).wait() == full);
}

TEST(PatternValue, TurnsAndMovesEachCell) {
  for (const Coord side : {40, 300}) {
    const PatternValue value = randomValue({3, -9, side, side - 7}, 3);
    const Point by{1001, -77};
    for (const Orientation orientation : kOrientations) {
      CellMap expected;
      value.cells().read(value.cells().bounds()).forEachCell([&](Point cell, State state) {
        expected.set(orientation(cell) + by, state);
      });
      EXPECT_TRUE(value.transformed(orientation, by).wait() ==
                  PatternValue::of(value.rule(), expected).wait());
    }
    EXPECT_FALSE(shifted(value, {1, 0}) == value);
  }
}

TEST(PatternValue, AdvancesAnywhereOnThePlane) {
  const PatternValue glider = valueOf("bo$2bo$3o!");
  for (const Coord far : {Coord{0}, Coord{-1000}, kMaxCoordinate - 10}) {
    EXPECT_TRUE(shifted(glider, {far, far}).advanced(4, cpu()).wait() ==
                shifted(glider, {far + 1, far + 1}));
  }
  const PatternValue last = shifted(glider, {kMaxCoordinate - 2, 0});
  EXPECT_THAT(refusalOf([&] { last.advanced(8, cpu()).wait(); }), HasSubstr("from the origin"));
  EXPECT_THAT(refusalOf([&] { shifted(last, {1, 0}); }), HasSubstr("from the origin"));
}

TEST(PatternValue, AdvancesAtOnceAsAnEngineDoesUpToTheEdgeOfItsBoard) {
  std::mt19937 random(1);
  std::vector<Rule> rules{Rule::life(), parseRule("B1/S"), parseRule("B/S"),
                          parseRule("LifeHistory")};
  for (const Family family : kFamilies) rules.push_back(randomRule(family, random));
  for (const Rule& rule : rules) {
    const PatternValue value = PatternValue::of(rule, Soup({-70, 9, 12, 12}, 0.5, 1)).wait();
    for (const Generation generations : {0, 2, 50, 120}) {
      const PatternValue expected = value.advanced(generations, cpu()).wait();
      const std::optional<PatternValue> result = value.advancedAtOnce(generations);
      ASSERT_EQ(result.has_value(), !treeOf(expected.cells())) << rule.text();
      EXPECT_TRUE(!result || *result == expected) << rule.text() << " " << generations;
    }
    EXPECT_FALSE(value.advancedAtOnce(122));
  }
}

TEST(PatternValue, RefusesWhatWouldChangeItsMeaning) {
  const PatternValue other = valueOf("o!", "B0/S");
  EXPECT_THAT(refusalOf([&] { valueOf("o!").combined(other, Combination::Both).wait(); }),
              HasSubstr("different rules"));
  EXPECT_THAT(refusalOf([&] { other.advanced(3, cpu()).wait(); }), HasSubstr("even generations"));
  for (const Coord side : {40, 300}) {
    const PatternValue value = randomValue({0, 0, side, side}, 4);
    EXPECT_THAT(refusalOf([&] { value.under(Rule::life()).wait(); }), HasSubstr("lacks"));
    EXPECT_TRUE(value.under(parseRule("/2/9")).wait().under(value.rule()).wait() == value);
  }
}

TEST(PatternValue, KeepsLiveCellsAliveUnderARuleOfAnotherFamily) {
  // The longer rows are held as trees.
  for (const std::string count : {"3", "20000"}) {
    const auto rows = [&](std::string_view states, const std::string& rule) {
      std::string text = "x = 1, y = 1, rule = " + rule + '\n';
      for (const char state : states) text += count + state + '$';
      return valueOf(text + '!');
    };
    const PatternValue marked = rows("ABCDE", "LifeHistory");
    for (const char* rule : {"B3/S23", "/2/8"}) {
      EXPECT_TRUE(marked.under(parseRule(rule)).wait() == rows("A.A.A", rule)) << rule;
    }
    EXPECT_TRUE(rows("ACFA", "/2/8").under(marked.rule()).wait() == rows("A..A", "LifeHistory"));
  }
}

TEST(PatternValue, KeepsTheTrianglesOfABoundedGridPointingTheSameWay) {
  for (const char* rule : {"B456/S34L:T20,22", "B456/S34L:T20,20"}) {
    World world(startOf("3o$3o!", rule), cpu());
    const PatternValue value = PatternValue::of(world.metadata(), world.cells()).wait();
    world.run(2).wait();
    EXPECT_EQ(bodyOf(*value.advanced(2, cpu()).wait().snapshot().cells), bodyOf(world)) << rule;
  }
}

TEST(PatternValue, CountsOnlyLiveCellsUnderHistory) {
  EXPECT_TRUE(valueOf("x = 3, y = 1, rule = LifeHistory\nABC!").population() == 2);
}

TEST(Matching, FindsAPartAloneOrAmongOthers) {
  const PatternValue whole = valueOf("2o3b3o$2o3b3o!");
  const PatternValue block = shifted(valueOf("2o$2o!"), {10, 1});
  EXPECT_THAT(findMatches(whole.cells(), block.cells(), Neighbours::Dead).wait(),
              ElementsAre(Point{-10, -1}));
  EXPECT_THAT(findMatches(whole.cells(), block.cells(), Neighbours::Any).wait(),
              ElementsAre(Point{-10, -1}, Point{-5, -1}, Point{-4, -1}));
  EXPECT_THAT(findMatches(block.cells(), whole.cells(), Neighbours::Any).wait(), IsEmpty());
  EXPECT_THAT(refusalOf([&] { findMatches(whole.cells(), CellMap(), Neighbours::Any).wait(); }),
              HasSubstr("empty"));
}

TEST(Matching, ComparesStates) {
  EXPECT_THAT(findMatches(valueOf("x = 5, y = 1, rule = /2/3\nA.B.A!").cells(),
                          valueOf("x = 1, y = 1, rule = /2/3\nB!").cells(), Neighbours::Dead)
                  .wait(),
              ElementsAre(Point{2, 0}));
}

}  // namespace
}  // namespace lifescope
