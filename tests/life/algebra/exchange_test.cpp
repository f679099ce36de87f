// Cells and counts in the forms in which other programs take them.
#include "life/algebra/byte_cells.h"
#include "life/algebra/cell_list.h"
#include "life/algebra/packing.h"
#include "life/algebra/run_counts.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

TEST(ByteCells, GoInAndComeOutAtAnyWidthAndOffset) {
  std::mt19937 random(1);
  for (const int states : {2, 3, 256}) {
    for (const Coord width : {1, 63, 64, 65, 200, 4200}) {
      const Rect area{-37, 5, width, width > 200 ? 3 : 131};
      std::vector<State> bytes(area.size().cells());
      for (State& byte : bytes) byte = static_cast<State>(random() % states);
      const CellMap cells = CellMap::copyOf(ByteCells(bytes.data(), area, states)).wait();

      const Rect rect = area.moved({3, -1});
      const ByteArray array = byteArrayOf(cells, rect).wait();
      std::vector<State> expected;
      forEachPoint(rect, [&](Point cell) {
        const Point at = cell - area.origin();
        expected.push_back(area.contains(cell) ? bytes[at.y * width + at.x] : State{0});
      });
      EXPECT_TRUE(std::equal(expected.begin(), expected.end(), array.rows.get())) << width;
    }
  }
}

TEST(ByteCells, AnArrayPastTheBudgetIsRefused) {
  EXPECT_THAT(refusalOf([] { byteArrayOf(CellMap(), kPlane).wait(); }), HasSubstr("budget"));
}

TEST(CellList, HoldsTheCellsInReadingOrder) {
  std::mt19937 random(2);
  const CellMap cells = scatteredSoups({}, random);
  const CellList list(listAll(cells).wait());
  EXPECT_TRUE(std::is_sorted(list.cells().begin(), list.cells().end()));
  EXPECT_EQ(list.bounds(), cells.bounds());
  EXPECT_EQ(bodyOf(list), bodyOf(cells));
  EXPECT_TRUE(listUpTo(cells, cells.population()).wait());
  EXPECT_FALSE(listUpTo(cells, cells.population() - 1).wait());
}

TEST(Packing, KeepsTheRuleGridGenerationAndCells) {
  for (const Snapshot& start :
       {startOf("glider"), startOf("wireworld-clock"), startOf("acorn", "LifeHistory:P20,9"),
        soupOf("345/2/4:K31*,20"), soupOf("B017/S01:T20+3,21")}) {
    World world(start, cpu());
    world.run(7).wait();
    const World again(unpacked(packed(world.metadata(), world.cells()).wait()).wait(), cpu());
    EXPECT_TRUE(again.metadata() == world.metadata());
    EXPECT_EQ(textOf(again), textOf(world));
  }
}

TEST(RunCounts, GiveTheTurnoverOfTheLastGenerationBeforeEachRow) {
  for (const EngineFactory& factory : {cpu(), hashLife()}) {
    World world(startOf("r-pentomino"), factory);
    std::vector<std::array<Population, 4>> rows;
    for (const RunCounts& row : tableOfCounts(world, 3, 2).wait()) {
      rows.push_back({row.generation, row.population, row.turnover.births, row.turnover.deaths});
    }
    EXPECT_TRUE(rows == (std::vector<std::array<Population, 4>>{{0, 5, 0, 0}, {2, 7, 3, 2}}));
    EXPECT_EQ(world.generation(), 3);
  }
}

}  // namespace
}  // namespace lifescope
