#pragma once

#include <optional>

#include "life/world/world.h"

namespace lifescope {

/// Copies a world out of its engine a little at a time, so that a huge one stalls no frame.
class SnapshotJob {
 public:
  /// Works until `deadline`, and gives the snapshot once it is whole. The snapshot shows the world
  /// as it was at the first call. The copy starts again if the world is edited, or if it advances
  /// while `holdsWorld`.
  std::optional<Snapshot> work(const World& world, Deadline deadline);

  /// Whether the world must not advance meanwhile.
  bool holdsWorld() const { return copy_ && copy_->readsEngine(); }
  /// The `World::revision` that the snapshot shows.
  std::uint64_t revision() const { return revision_; }
  /// The time that all calls so far have taken.
  double seconds() const { return seconds_; }

 private:
  std::unique_ptr<CellCopy> copy_;
  Metadata metadata_;
  std::uint64_t revision_ = 0;
  std::uint64_t editRevision_ = 0;
  std::uint64_t advances_ = 0;
  double seconds_ = 0;
};

}  // namespace lifescope
