// Settling is often seen only some generations after the place where the run must stop. A world
// that can simply be run again is therefore taken back. One whose counts have been reported cannot
// be, so a copy scouts ahead of it; the same goes for one with marks, which the copy leaves out.
#include "life/analysis/settling.h"

#include "life/analysis/settling/settling_watch.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

Task<> catchUp(World& world, Generation generation, const CountsWatcher& onCounts) {
  while (world.generation() < generation) {
    co_await world.run(onCounts ? 1 : generation - world.generation());
    if (onCounts) onCounts(world.summary());
  }
}

/// Runs `scout` until it is seen to have settled. `follower`, if any, keeps safely behind it.
Task<std::optional<Repeat>> scoutAhead(World& scout, Snapshot start, Generation generations,
                                       World* follower, const CountsWatcher& onCounts) {
  constexpr Generation kLeastLead = 2 * kDefaultMaxPeriod;
  constexpr Generation kFollowEvery = 16;
  SettlingWatch watch(start, kDefaultMaxPeriod);
  for (Generation done = 0;; ++done) {
    const Progress running("Running", done, generations);
    const std::optional<Repeat> repeat = co_await watch.observe(scout, done == generations);
    if (repeat || done == generations) co_return repeat;
    if (follower != nullptr && done % kFollowEvery == 0) {
      const Generation lead = watch.isPrompt() ? 0 : std::min(done, done / 2 + kLeastLead);
      co_await catchUp(*follower, scout.generation() - lead, onCounts).showing(running);
    }
    co_await scout.run(1).showing(running);
  }
}

}  // namespace

Task<std::optional<Repeat>> runUntilSettled(World& world, Snapshot start, Generation generations,
                                            CountsWatcher onCounts) {
  std::optional<Repeat> repeat;
  std::exception_ptr limit;
  Generation stop = 0;
  if (onCounts) onCounts(world.summary());
  if (onCounts || leavesTrails(start.metadata.rule)) {
    const Snapshot plain = co_await withWallsOnly(start);
    World scout = co_await World::create(plain, world.factory());
    try {
      repeat = co_await scoutAhead(scout, plain, generations, &world, onCounts);
    } catch (const InputError&) {
      limit = std::current_exception();
    }
    stop = repeat ? repeat->generation + repeat->period : scout.generation();
  } else {
    repeat = co_await scoutAhead(world, start, generations, nullptr, onCounts);
    stop = repeat ? repeat->generation + repeat->period : world.generation();
    if (world.generation() > stop) {
      world = co_await World::create(start, world.factory());
    }
  }
  co_await catchUp(world, stop, onCounts).showing(Progress("Running"));
  if (limit) std::rethrow_exception(limit);
  co_return repeat;
}

}  // namespace lifescope
