#include "life/engine/hashlife/stepper.h"

#include "life/core/cells/soup.h"
#include "life/formats/pattern_io.h"
#include "life/quadtree/tree_editing.h"
#include "support/golly.h"
#include "support/helpers.h"

namespace lifescope {
namespace {

TEST(HashLife, GollysSlowestOscillatorIsTooNarrowToShareOut) {
  const auto mostThreadsAfter = [](const CellSource& cells, int exponent) {
    QuadStore store(2);
    store.reserve({1 << 19, 1 << 16});
    MemoryLease lease(hostBudget());
    Quad top = copyCells(store, cells, lease).wait();
    while (top.level < exponent + 4) top = widened(store, top);
    Stepper stepper(store, Rule::life());
    StepOrder order{.top = top, .exponent = exponent, .deadline = kNoDeadline};
    EXPECT_TRUE(stepper.work(order, 0));
    return stepper.mostThreads();
  };
  const Pattern narrow =
      readPatternFile(kGollyPatterns / "Life/Oscillators/p103079214841.rle").wait();
  EXPECT_EQ(mostThreadsAfter(narrow.cells, 20), 1U);
  EXPECT_GT(mostThreadsAfter(Soup({0, 0, 200, 200}, 0.4, 1), 8), 1U);
}

}  // namespace
}  // namespace lifescope
