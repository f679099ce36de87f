#include "life/world/snapshot_job.h"

#include "support/helpers.h"

namespace lifescope {
namespace {

// Auto may replace the engine in such a call, and a copy that went on would read freed memory.
TEST(SnapshotJob, StartsAgainAfterAnAdvanceThatCompletesNoGeneration) {
  World world(soupOf("B3/S23:T64,256"), reference());
  SnapshotJob job;
  ASSERT_FALSE(job.work(world, Clock::now()));  // It has copied the first of two pieces.
  ASSERT_EQ(world.advance(1, Clock::now()), 0U);
  ASSERT_FALSE(job.work(world, Clock::now()));
  EXPECT_TRUE(sameCells(World(job.work(world, Clock::now()).value(), cpu()), world));
}

}  // namespace
}  // namespace lifescope
