#pragma once

#include <optional>
#include <vector>

#include "world/world.h"

namespace lifescope {

/// Copies a world out of its engine a little at a time, so that a huge one stalls no frame.
class SnapshotJob {
 public:
  /// Works until `deadline`, and gives the snapshot once it is whole. If the world has changed
  /// since the last call, it starts again.
  std::optional<Snapshot> work(const World& world, Deadline deadline);

  /// The time that all calls so far have taken.
  double seconds() const { return seconds_; }

  /// About what a snapshot of the world would take.
  static std::uint64_t bytesFor(const World& world);

 private:
  std::uint64_t revision_ = 0;
  std::vector<Rect> pieces_;
  std::size_t done_ = 0;
  CellMap cells_;
  double seconds_ = 0;
};

}  // namespace lifescope
