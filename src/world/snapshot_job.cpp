#include "world/snapshot_job.h"

namespace lifescope {

std::optional<Snapshot> SnapshotJob::work(const World& world, Deadline deadline) {
  const auto start = Clock::now();
  if (std::exchange(revision_, world.revision()) != world.revision()) {
    pieces_ = world.cells().pieces();
    done_ = 0;
    cells_ = {};
  }
  while (done_ < pieces_.size()) {
    cells_.add(world.cells().read(pieces_[done_]));
    ++done_;
    if (Clock::now() >= deadline) break;
  }
  seconds_ += secondsSince(start);
  if (done_ < pieces_.size()) return std::nullopt;
  return Snapshot::of(world.setting(), std::move(cells_));
}

std::uint64_t SnapshotJob::bytesFor(const World& world) {
  std::uint64_t cells = 0;
  for (const Rect& piece : world.cells().pieces()) cells += piece.size().cells();
  return cells / 8 * world.setting().rule.planes();
}

}  // namespace lifescope
