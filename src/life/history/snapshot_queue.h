#pragma once

#include <functional>
#include <vector>

#include "life/history/timeline.h"
#include "life/world/snapshot_job.h"

namespace lifescope {

/// Copies a running world, a little in each frame, and gives the snapshot to each receiver that has
/// asked for one. It also decides how often a copy is cheap enough to take as a checkpoint.
class SnapshotQueue {
 public:
  /// Receives the snapshot, and the `World::revision` that it shows.
  using Receiver = std::function<void(const Snapshot&, std::uint64_t)>;

  void request(Receiver receiver) { waiting_.push_back(std::move(receiver)); }
  bool isBusy() const { return !waiting_.empty(); }
  /// Whether the world must not advance until the copy is whole.
  bool holdsWorld() const { return copy_.holdsWorld(); }
  /// Copies until `deadline`, and calls the receivers if that completes the snapshot. It becomes
  /// `latest` if it takes no more than `mostKeptBytes`.
  void work(const World& world, const Timeline& timeline, Deadline deadline,
            std::uint64_t mostKeptBytes);

  const std::optional<Snapshot>& latest() const { return latest_; }
  void forgetLatest() { latest_.reset(); }

  /// These two take the time that generations have cost, and the time of a copy made elsewhere.
  void noteStepping(double seconds) { steppingSeconds_ += seconds; }
  void noteCopy(double seconds) { lastCopySeconds_ = seconds; }
  /// Whether enough time has gone into generations to be worth a checkpoint. If so, that time is
  /// counted from zero again.
  bool hasEarnedCheckpoint();

 private:
  SnapshotJob copy_;
  std::vector<Receiver> waiting_;
  std::optional<Snapshot> latest_;
  double steppingSeconds_ = 0;
  double lastCopySeconds_ = 0;
};

}  // namespace lifescope
