#include "life/engine/tiled/frozen_tiles.h"

#include "support/helpers.h"

namespace lifescope {
namespace {

/// Grids whose last tiles have spare cells, one of whole tiles, a tube and the plane.
constexpr std::array kGrids{"T300,200", "K250*,130", "P140,270", "T256,128", "T0,200", "T0,0"};

TEST(FrozenTiles, ASnapshotOfTheCpuEngineRunsOnInEveryEngine) {
  std::mt19937 random(1);
  for (const char* rule : {"B3/S23", "345/2/4"}) {
    for (const char* grid : kGrids) {
      SCOPED_TRACE(fmt::format("{}:{}", rule, grid));
      const Metadata metadata = startOf("block", fmt::format("{}:{}", rule, grid)).metadata;
      const Snapshot start = Snapshot::of(metadata, scatteredSoups(metadata, random));
      World world(start, cpu());
      world.run(21).wait();
      const Snapshot frozen = world.snapshot().wait();
      EXPECT_EQ(frozen.cells->bounds(), world.summary().bounds);
      const Rect pastEdges{-333, -222, 700, 500};
      EXPECT_TRUE(frozen.cells->read(pastEdges) == world.cells().read(pastEdges));

      World expected(start, reference());
      expected.run(41).wait();
      for (const EngineFactory& factory : enginesFor(metadata)) {
        World loaded(frozen, factory);
        loaded.run(20).wait();
        EXPECT_TRUE(sameCells(loaded, expected)) << factory.type.name;
      }
    }
  }
}

TEST(FrozenTiles, AreTakenWholeOnlyByTheSameGridAndStates) {
  const Snapshot frozen = World(soupOf("345/2/4:T300,200"), cpu()).snapshot().wait();
  const auto fits = [&](const CellSource& cells, const std::string& rule) {
    const Metadata metadata = soupOf(rule).metadata;
    return FrozenTiles::fitting(cells, TileLayout({metadata.rule, metadata.topology}, 1)) !=
           nullptr;
  };
  EXPECT_TRUE(fits(*frozen.cells, "3457/2/4:T300,200"));
  EXPECT_TRUE(fits(ClippedCells(*frozen.cells, kPlane), "345/2/4:T300,200"));
  EXPECT_FALSE(fits(ClippedCells(*frozen.cells, {0, 0, 9, 9}), "345/2/4:T300,200"));
  EXPECT_FALSE(fits(*frozen.cells, "345/2/3:T300,200"));
  EXPECT_FALSE(fits(*frozen.cells, "345/2/4:T290,200"));
}

TEST(FrozenTiles, ALargeGridIsCopiedAndLoadedInSlices) {
  World world(soupOf("B3/S23:T8200,4200"), cpu());
  world.run(3).wait();
  const std::unique_ptr<CellCopy> copy = world.cells().startCopy();
  ASSERT_FALSE(copy->work(Clock::now()));
  const FrozenCells frozen = copy->work(kNoDeadline).value();
  World loaded(Snapshot{world.metadata(), frozen.cells}, cpu());
  for (World* each : {&world, &loaded}) each->run(3).wait();
  EXPECT_TRUE(sameCells(loaded, world));
}

TEST(WordBlock, ALargeOneIsReusedAndComesBackAsZero) {
  constexpr std::size_t kWords = 4 << 20;
  const std::shared_ptr<void> reuse = WordBlock::reuseLargeOnes();
  const auto leaveDirty = [] {
    WordBlock block(kWords, WordBlock::Content::Zero);
    block.expectFullUse();
    block.data()[kWords - 1] = 7;
  };
  leaveDirty();
  EXPECT_EQ(WordBlock(kWords, WordBlock::Content::Any).data()[kWords - 1], 7U);
  leaveDirty();
  EXPECT_EQ(WordBlock(kWords, WordBlock::Content::Zero).data()[kWords - 1], 0U);
}

}  // namespace
}  // namespace lifescope
