#include "support/helpers.h"
#include "support/scarce_memory.h"

namespace lifescope {
namespace {

TEST(Engines, TheReferenceKeepsCountOfItsGenerationsWhenMemoryRunsOut) {
  const Snapshot start = soupOf("R2,C0,S5-8,B6-7:T32,32");
  World world(start, reference());
  refuseLargeBlockAfter(3);
  EXPECT_NO_THROW(world.advance(6, kNoDeadline));
  refuseLargeBlockAfter(-1);
  World expected(start, cpu());
  expected.run(world.generation()).wait();
  EXPECT_TRUE(sameCells(world, expected));
}

}  // namespace
}  // namespace lifescope
