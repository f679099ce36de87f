#include "life/saving/autosaver.h"

namespace lifescope {
namespace {

constexpr double kSecondsBetweenLooks = 0.2;
/// The seconds from a change to its save, for up to 4096 x 4096 cells. More cells wait longer.
constexpr double kShortestDelay = 2;
constexpr double kLongestDelay = 300;
constexpr double kBytesAtShortestDelay = 4096.0 * 4096 / 8;

}  // namespace

bool Autosaver::isSaved() const {
  return savedRevision_ == simulation_->world().revision() && savedView_ == view_();
}

void Autosaver::markSaved() {
  savedRevision_ = simulation_->world().revision();
  savedEditRevision_ = simulation_->world().editRevision();
  savedView_ = view_();
  changedAt_.reset();
}

double Autosaver::delay() const {
  const World& world = simulation_->world();
  const auto bytes =
      static_cast<double>(world.cells().copyBytes()) / world.metadata().rule.planes();
  return std::clamp(kShortestDelay * bytes / kBytesAtShortestDelay, kShortestDelay, kLongestDelay);
}

void Autosaver::save(const Snapshot& snapshot, std::uint64_t revision) {
  markSaved();
  savedRevision_ = revision;
  store_->save({snapshot, savedView_});
}

void Autosaver::continueCopy(Deadline deadline) {
  // If the copy throws, it is dropped.
  SnapshotJob copy = std::exchange(copy_, std::nullopt).value();
  std::optional<Snapshot> snapshot = copy.work(simulation_->world(), deadline);
  if (!snapshot) {
    copy_ = std::move(copy);
    return;
  }
  snapshot->origin = simulation_->timeline().originAt(snapshot->metadata.generation);
  save(*snapshot, copy.revision());
}

void Autosaver::tick(double now, Deadline deadline, bool isInCommand) {
  try {
    store_->work(deadline);
  } catch (const Error&) {
    savedRevision_ = savedEditRevision_ = 0;
    throw;
  }
  if (!isInCommand) copy_.reset();
  if (copy_) return continueCopy(deadline);
  if (now < nextLook_ || store_->isWriting() || (!isInCommand && simulation_->needsTime())) return;
  nextLook_ = now + kSecondsBetweenLooks;
  if (isInCommand ? savedEditRevision_ == simulation_->world().editRevision() : isSaved()) return;
  if (!changedAt_) changedAt_ = now;
  if (now - *changedAt_ < delay()) return;

  changedAt_ = now;  // If the copy fails, the next try waits as long again.
  if (isInCommand) {
    copy_.emplace();
  } else {
    simulation_->requestSnapshot(std::bind_front(&Autosaver::save, this));
  }
}

void Autosaver::saveNow() {
  try {
    store_->finish();
  } catch (const Error&) {
    savedRevision_ = 0;  // The save below fails too, unless the cause has gone.
  }
  copy_.reset();
  if (isSaved()) return;
  store_->save({simulation_->snapshot().wait(), view_()});
  store_->finish();
  markSaved();
}

}  // namespace lifescope
