#include "support/helpers.h"

namespace lifescope {
namespace {

/// An engine that promises such speed that Auto tries it at once.
constexpr EngineType kTemptingEngine{
    .name = "tempting",
    .title = "",
    .description = "",
    .forAuto =
        SpeedHints{.startSeconds = 1e-9, .generationsPerSecond = 1e30, .tilesPerSecond = 1e30}};

/// Auto over HashLife and a favoured CPU engine that has a small budget.
EngineFactory autoOnFewTiles() {
  Engines engines;
  engines.add(kCpuEngine, [](const auto& /*memory*/) { return withBudget(kCpuEngine, 200'000); });
  engines.favour(kCpuEngine);
  return engines.factory(kAutoEngine);
}

// No other engine could get there, so the result does not depend on the clock.
TEST(Auto, TakesAGunFarInHashLife) {
  World gun(startOf("gosper-glider-gun"), Engines().factory(kAutoEngine));
  EXPECT_EQ(gun.engineAtWork(), kCpuEngine);
  const std::uint64_t epoch = gun.hashEpoch();
  gun.run(30'000'000'000).wait();
  EXPECT_EQ(gun.engineAtWork(), kHashLifeEngine);
  EXPECT_NE(gun.hashEpoch(), epoch);
  EXPECT_EQ(gun.summary().population, 5'000'000'036U);
}

TEST(Auto, RunsWithoutAnEngineThatCannotStart) {
  Engines engines;
  int starts = 0;
  engines.add(kTemptingEngine, [&](const auto& /*memory*/) -> EngineFactory {
    ++starts;
    throw MachineError(Cause::NoOpenGl, "no driver");
  });
  const World gun(startOf("gosper-glider-gun"), engines.factory(kAutoEngine));
  EXPECT_EQ(starts, 0);
  const Snapshot soup = soupOf("B3/S23:T512,512");
  World world(soup, engines.factory(kAutoEngine));
  while (starts == 0) world.advance(1'000'000'000, Clock::now());
  world.run(50).wait();
  EXPECT_EQ(starts, 1);
  World straight(soup, cpu());
  straight.run(world.generation()).wait();
  EXPECT_TRUE(sameCells(world, straight));
}

TEST(Auto, RunsOnWhenMemoryRunsOutInAMoveToAnotherEngine) {
  Engines engines;
  int moves = 0;
  engines.add(kTemptingEngine, [&](const auto& /*memory*/) {
    EngineFactory factory = cpu();
    factory.type = kTemptingEngine;
    factory.construct = [&](const EngineSetup&, MemoryLease) -> std::unique_ptr<Engine> {
      ++moves;
      throw std::bad_alloc();
    };
    return factory;
  });
  const Snapshot soup = soupOf("B3/S23:T512,512");
  World world(soup, engines.factory(kAutoEngine));
  while (moves == 0) world.advance(1'000'000'000, Clock::now());
  world.run(50).wait();
  World straight(soup, cpu());
  straight.run(world.generation()).wait();
  EXPECT_TRUE(sameCells(world, straight));
}

TEST(Auto, StartsInAnotherEngineWhereTheFavouriteRefuses) {
  Engines engines;
  engines.add(kCpuEngine, [](const auto& /*memory*/) { return cpu(); });
  const EngineType narrow{
      .name = "narrow", .title = "", .description = "", .forAuto = SpeedHints{}};
  engines.add(narrow, [&](const auto& /*memory*/) {
    EngineFactory factory = reference();
    factory.type = narrow;
    factory.mostStates = 2;
    return factory;
  });
  engines.favour(narrow);
  World world(soupOf("B3/S23:T64,64"), engines.factory(kAutoEngine));
  EXPECT_EQ(world.engineAtWork(), narrow);
  world.setRule(parseRule("345/2/4")).wait();
  EXPECT_EQ(world.engineAtWork(), kCpuEngine);
}

TEST(Auto, GoesOnInHashLifeWhereTheTilesRunOut) {
  const EngineFactory factory = autoOnFewTiles();
  World grown(startOf("gosper-glider-gun"), factory);
  grown.run(300'000).wait();
  EXPECT_EQ(grown.summary().population, 50'036U);
  const World inTree(grown.snapshot().wait(), hashLife());
  for (const Snapshot& start :
       {grown.snapshot().wait(), Snapshot::of({}, CellMap::copyOf(grown.cells()).wait())}) {
    const World opened(start, factory);
    EXPECT_EQ(opened.engineAtWork(), kHashLifeEngine);
    EXPECT_EQ(opened.summary().hash, inTree.summary().hash);
  }
}

TEST(Auto, OpensATreeInTilesWhereHashLifeHasNoRoomForIt) {
  Engines engines;
  engines.add(kHashLifeEngine,
              [](const auto& /*memory*/) { return withBudget(kHashLifeEngine, 400'000); });
  const World inTree(makeSoup({}, {2000, 2000}, 0.4, 1), hashLife());
  const World opened(inTree.snapshot().wait(), engines.factory(kAutoEngine));
  EXPECT_EQ(opened.engineAtWork(), kCpuEngine);
  EXPECT_TRUE(sameCells(opened, inTree));
}

// The small budget makes it leave the tiles, and easy frames bring it back once the cells are few.
TEST(Auto, StaysExactThroughMovesThatEditsInterrupt) {
  const Snapshot start = startOf("gosper-glider-gun");
  World world(start, autoOnFewTiles());
  World straight(start, cpu());
  std::vector<EngineType> engines{world.engineAtWork()};
  for (int frame = 0; frame < 2000 && engines.size() < 3; ++frame) {
    const bool isLeaving = engines.size() == 1;
    straight.run(world.advance(isLeaving ? 500 : 1, Clock::now(), Counting::AtEnd)).wait();
    if (frame % 97 == 0 || (!isLeaving && frame % 50 == 0)) {
      const Edit edit{.cleared = isLeaving ? Rect{60, 46, 5, 5} : Rect{60, 0, 100'000, 100'000}};
      for (World* either : {&world, &straight}) either->apply(edit).wait();
    }
    if (world.engineAtWork() != engines.back()) engines.push_back(world.engineAtWork());
  }
  EXPECT_EQ(engines.size(), 3U);
  EXPECT_TRUE(sameCells(world, straight));
}

}  // namespace
}  // namespace lifescope
