#include "life/world/agreement.h"

#include "support/helpers.h"

namespace lifescope {
namespace {

TEST(Agreement, TreesOfAnySizeAndStatesGiveTheAnswerOfTheirCells) {
  std::mt19937 random(1);
  const auto anyPoint = [&](Coord reach) {
    return Point{static_cast<Coord>(random() % (2 * reach)) - reach,
                 static_cast<Coord>(random() % (2 * reach)) - reach};
  };
  std::array<int, 2> answers{};
  for (int round = 0; round < 300; ++round) {
    const Coord reach = Coord{8} << random() % 6;
    CellMap first;
    for (int i = 0; i < 30; ++i) first.set(anyPoint(reach), 1);
    CellMap second = first;
    // A far cell makes the second root larger.
    second.set(anyPoint(round % 2 == 0 ? reach : 4 * reach), round % 3 == 0 ? 2 : 1);
    const Metadata manyStates = startOf("block", "345/2/4").metadata;
    const World a(Snapshot::of({}, first), hashLife());
    const World b(Snapshot::of(round % 3 == 0 ? manyStates : Metadata(), second), hashLife());

    const Rect area = Rect::cell(anyPoint(3 * reach)) | Rect::cell(anyPoint(3 * reach));
    const bool expected = difference(first.read(area), second.read(area)).isBlank();
    ++answers.at(expected ? 1 : 0);
    ASSERT_EQ(treesAgreeIn(a.cells(), b.cells(), area), expected) << round;
    ASSERT_EQ(treesAgreeIn(b.cells(), a.cells(), area), expected) << round;
    ASSERT_EQ(agreeIn(first, b.cells(), area), expected) << round;
    const Point shift = anyPoint(200);
    second.move(shift);
    ASSERT_EQ(agreeIn(a.cells(), second, area, shift), expected) << round;
  }
  EXPECT_GT(std::ranges::min(answers), 20);
}

TEST(Agreement, TreesWithTooManyTilesToListAreComparedToo) {
  World gun(startOf("gosper-glider-gun"), hashLife());
  gun.run(Generation{1} << 40).wait();
  const Snapshot before = gun.snapshot().wait();
  gun.run(30).wait();
  EXPECT_FALSE(agreeIn(*before.cells, gun.cells(), kPlane));
  EXPECT_TRUE(agreeIn(*before.cells, gun.cells(), Rect::cell({}).grown(Coord{1} << 37)));
}

}  // namespace
}  // namespace lifescope
