#include "life/world/snapshot_job.h"

namespace lifescope {

std::optional<Snapshot> SnapshotJob::work(const World& world, Deadline deadline) {
  const auto start = Clock::now();
  const double compiling = world.cells().times().compiling;
  if (!copy_ || editRevision_ != world.editRevision() ||
      (holdsWorld() && (revision_ != world.revision() || advances_ != world.advances()))) {
    copy_.reset();
    copy_ = world.cells().startCopy();
    metadata_ = world.metadata();
    revision_ = world.revision();
    editRevision_ = world.editRevision();
    advances_ = world.advances();
  }
  const std::optional<FrozenCells> frozen = copy_->work(deadline);
  seconds_ += secondsSince(start) - (world.cells().times().compiling - compiling);
  if (!frozen) return std::nullopt;
  copy_.reset();
  return Snapshot{metadata_, frozen->cells, frozen->bytes};
}

}  // namespace lifescope
