// Each thing that a census says is checked by running the world.
#include <map>
#include <random>

#include "life/analysis/census.h"
#include "life/analysis/objects/seams.h"
#include "life/analysis/objects/separation.h"
#include "life/world/live_cells.h"
#include "support/apgcodes.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

using CodeCounts = std::map<std::string, std::uint64_t>;

CodeCounts codesIn(const Snapshot& snapshot) {
  const Census census = takeCensus(snapshot).wait();
  CodeCounts counts;
  for (const CensusEntry& entry : census.objects) counts[entry.apgcode] = entry.count;
  if (census.active.count > 0) counts["active"] = census.active.count;
  return counts;
}

Shape shapeOfPattern(const std::string& pattern, const std::string& rule = "") {
  return shapeOf(*startOf(pattern, rule).cells, kPlane);
}

Snapshot blockArray(Coord side) {
  CellMap cells;
  forEachPoint({0, 0, side, side}, [&](Point at) { cells.fill(Rect::at(at * 3, {2, 2}), 1); });
  return Snapshot::of({}, cells);
}

TEST(Census, ObjectsThatAreAboutToReactAreActive) {
  EXPECT_EQ(codesIn(startOf("o2bo$o2bo$o2bo!")), (CodeCounts{{"active", 2}}));
  EXPECT_EQ(codesIn(startOf("o4bo$o4bo$o4bo!")), (CodeCounts{{"xp2_7", 2}}));
}

TEST(Census, CountsEachBlockOfAnArrayOfAnySize) {
  for (const std::uint64_t side : {2, 4, 40}) {
    EXPECT_EQ(codesIn(blockArray(static_cast<Coord>(side))), (CodeCounts{{"xs4_33", side * side}}));
  }
}

TEST(Census, SplitsAPseudoStillLifeThatHasNoTwoStableHalves) {
  const Shape triple =
      shapeOfPattern("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!");
  EXPECT_EQ(apgcodesOf(triple, Rule::life(), 1).value().size(), 5U);
}

TEST(Census, IgnoresTrailsAndHeedsWalls) {
  EXPECT_EQ(codesIn(startOf("x = 5, y = 3, rule = LifeHistory\n.B2.D$ACE$.B!")),
            (CodeCounts{{"xp2_7", 1}}));
  EXPECT_EQ(codesIn(startOf("x = 4, y = 2, rule = LifeHistory\n2A.F$2A!")),
            (CodeCounts{{"xs4_33", 1}}));
  EXPECT_EQ(codesIn(startOf("x = 4, y = 3, rule = LifeHistory\n.F$3A!")),
            (CodeCounts{{"active", 1}}));
}

TEST(Census, FollowsAnObjectAcrossEverySeam) {
  for (const char* grid : {"K20*,20", "K20,20*", "C20,20", "S20"}) {
    World world(startOf("#CXRLE Pos=7,-1\nbo$2bo$3o!", std::string("B3/S23:") + grid), cpu());
    for (; world.generation() < 16; world.run(1).wait()) {
      EXPECT_EQ(codesIn(world.snapshot().wait()), (CodeCounts{{"xq4_153", 1}})) << grid;
    }
  }
}

TEST(Census, ApgcodesOfTakesObjectsOfSeveralSpeedsAndRefusesWhatChanges) {
  EXPECT_THAT(apgcodesOf(shapeOfPattern("2o8bo$2o9bo$9b3o!"), Rule::life(), 4).value(),
              ::testing::UnorderedElementsAre("xs4_33", "xq4_153"));
  EXPECT_FALSE(apgcodesOf(shapeOfPattern("r-pentomino"), Rule::life(), 30));
}

/// Small objects, often close enough to react, and under History some walls.
Snapshot crowdOf(const std::string& rule, std::mt19937& random) {
  static const std::array kPieces{shapeOfPattern("block"),  shapeOfPattern("blinker"),
                                  shapeOfPattern("glider"), shapeOfPattern("beacon"),
                                  shapeOfPattern("toad"),   shapeOfPattern("xp3_4hh186z07")};
  const Metadata metadata = startOf("o!", rule).metadata;
  const auto somewhere = [&] {
    return Point{static_cast<Coord>(random() % 22) - 11, static_cast<Coord>(random() % 22) - 11};
  };
  CellMap cells;
  const auto put = [&](Point place, State state) {
    const Point cell = folded(metadata.topology, place);
    if (metadata.topology.extent().contains(cell)) cells.set(cell, state);
  };
  for (int i = 0; i < 4; ++i) {
    const Orientation turn = kOrientations.at(random() % 8);
    const Point place = somewhere();
    for (const Point cell : kPieces.at(random() % kPieces.size())) put(turn(cell) + place, 1);
    if (leavesTrails(metadata.rule)) put(somewhere(), 6);
  }
  return Snapshot::of(metadata, cells);
}

/// Gives how many objects it has checked.
int checkCensusOf(const Snapshot& given) {
  std::vector<Sighting> sightings;
  const Census census = takeCensus(given, {.sightings = &sightings}).wait();
  std::erase_if(sightings, [](const Sighting& one) { return !one.cycle; });
  World world(withWallsOnly(given).wait(), reference());
  const bool allStand =
      census.active.count == 0 && std::ranges::none_of(sightings, &Sighting::moves);
  for (int age = 0; age <= (allStand ? 24 : 4); ++age, world.run(1).wait()) {
    std::uint64_t cells = 0;
    int wrong = 0;
    for (const Sighting& object : sightings) {
      for (const Cell& cell : object.cycle->after(age)) {
        const Point place = folded(given.metadata.topology, cell + object.offset);
        wrong += world.cells().read(Rect::cell(place)).get(place) != cell.state ? 1 : 0;
        ++cells;
      }
    }
    EXPECT_EQ(wrong, 0) << "age " << age;
    if (age == 0 || allStand) {
      EXPECT_EQ(cells + census.activeCells, world.summary().population) << "age " << age;
    }
  }
  return static_cast<int>(sightings.size());
}

TEST(Census, EachObjectDoesInTheWorldWhatItsCodeSays) {
  std::mt19937 random(1);
  int checked = 0;
  for (const char* grid : {"", ":P24,24", ":T22,21", ":T22+5,21", ":K22*,21", ":K21,22*+1",
                           ":C21,22", ":S22", ":T0,21"}) {
    for (int trial = 0; trial < 60; ++trial) {
      const std::string rule = std::string(trial % 3 == 0 ? "LifeHistory" : "B3/S23") + grid;
      SCOPED_TRACE(fmt::format("{}, trial {}", rule, trial));
      checked += checkCensusOf(crowdOf(rule, random));
    }
  }
  EXPECT_GT(checked, 500);
}

TEST(Census, IsTrueOfTheAshOfOtherRules) {
  for (const char* rule : {"345/2/4", "23/36/3", "B2/S34H", "B2-a/S12", "B026/S1"}) {
    int checked = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const std::array grids{":T40,40", ":P40,40", ":K40*,40"};
      World world(soupOf(rule + std::string(grids.at(seed % 3)), seed, 0.2), cpu());
      world.run(301 + seed).wait();
      SCOPED_TRACE(fmt::format("{}, seed {}", rule, seed));
      checked += checkCensusOf(world.snapshot().wait());
    }
    EXPECT_GT(checked, 0) << rule;
  }
}

TEST(ShapeStepper, AgreesWithTheReferenceEngine) {
  std::mt19937 random(2);
  for (const Family family : kFamilies) {
    Metadata metadata;
    metadata.rule = randomRule(family, random);
    World world(makeSoup(metadata, {20, 12}, 0.2, random()), reference());
    const ShapeStepper stepper(metadata.rule);
    Shape shape = shapeOf(world.cells(), kPlane);
    for (int elapsed = 0; elapsed < 6; ++elapsed) {
      shape = stepper.advance(shape, elapsed);
      world.run(1).wait();
      ASSERT_TRUE(shape == shapeOf(world.cells(), kPlane)) << nameOf(family);
    }
  }
}

TEST(Census, AGenerationsCodeOpensAsItsObject) {
  std::size_t layered = 0;
  for (const std::string rule : {"/2/3", "345/2/4", "3457/357/5"}) {
    World world(soupOf(rule + ":T96,96", 1, 0.3), cpu());
    world.run(400).wait();
    for (const auto& [code, count] : codesIn(world.snapshot().wait())) {
      if (code == "active") continue;
      const ReadOptions options{.rule = world.metadata().rule};
      const Pattern pattern = readPatternText(code, "test", options).wait();
      EXPECT_THAT(apgcodesOf(shapeOf(pattern.cells, kPlane), *options.rule, 120).value(),
                  ::testing::ElementsAre(code));
      layered += std::ranges::count(code, '_') > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(layered, 5U);
  EXPECT_THAT(refusalOf([] { startOf("xq1_3_03"); }), HasSubstr("Generations"));
}

}  // namespace
}  // namespace lifescope
