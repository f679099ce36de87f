#include "world/snapshot_job.h"

namespace lifescope {

std::optional<Snapshot> SnapshotJob::work(const World& world, Deadline deadline) {
  const auto start = Clock::now();
  const double compiling = world.cells().times().compiling;
  if (!copy_ || storyline_ != world.storyline() ||
      (holdsWorld() && revision_ != world.revision())) {
    copy_.reset();
    copy_ = world.cells().startCopy();
    setting_ = world.setting();
    revision_ = world.revision();
    storyline_ = world.storyline();
  }
  const std::optional<FrozenCells> frozen = copy_->work(deadline);
  seconds_ += secondsSince(start) - (world.cells().times().compiling - compiling);
  if (!frozen) return std::nullopt;
  copy_.reset();
  return Snapshot{setting_, frozen->cells, frozen->bytes};
}

}  // namespace lifescope
