#include "life/history/snapshot_queue.h"

namespace lifescope {

void SnapshotQueue::work(const World& world, const Timeline& timeline, Deadline deadline,
                         std::uint64_t mostKeptBytes) {
  // If the copy throws, the requests are dropped, so that they do not hold up running for ever.
  auto waiting = std::exchange(waiting_, {});
  SnapshotJob copy = std::exchange(copy_, {});
  std::optional<Snapshot> snapshot = copy.work(world, deadline);
  if (!snapshot) {
    copy_ = std::move(copy);
    waiting_ = std::move(waiting);
    return;
  }
  snapshot->origin = timeline.originAt(snapshot->metadata.generation);
  lastCopySeconds_ = copy.seconds();
  // An older snapshot must not stay as `latest_`. If the engine were lost, it would be saved over a
  // newer saved state.
  latest_ = snapshot->bytes <= mostKeptBytes ? snapshot : std::nullopt;
  for (const Receiver& receive : waiting) receive(*snapshot, copy.revision());
}

bool SnapshotQueue::hasEarnedCheckpoint() {
  constexpr double kLeastSeconds = 0.1;
  /// This holds the cost of checkpoints to a twentieth of the time.
  constexpr double kSteppingPerCopy = 20;
  if (isBusy() || steppingSeconds_ < std::max(kLeastSeconds, kSteppingPerCopy * lastCopySeconds_)) {
    return false;
  }
  steppingSeconds_ = 0;
  return true;
}

}  // namespace lifescope
