#include "world/autosaver.h"

namespace lifescope {
namespace {

/// The wait after a change for up to 4096 x 4096 cells. It grows with the cells to be copied.
constexpr double kShortestDelay = 2;
constexpr double kLongestDelay = 300;
constexpr double kBytesAtShortestDelay = 4096.0 * 4096 / 8;

}  // namespace

bool Autosaver::isSaved(const std::string& view) const {
  return savedRevision_ == workbench_->world().revision() && savedView_ == view;
}

void Autosaver::markSaved(const std::string& view) {
  savedRevision_ = workbench_->world().revision();
  savedView_ = view;
  changedAt_.reset();
}

void Autosaver::tick(double now, const std::string& view) {
  if (workbench_->isCopying() || store_->isWriting()) return;
  try {
    store_->finish();
  } catch (const Error&) {
    savedRevision_ = 0;
    throw;
  }
  if (isSaved(view)) return;
  if (!changedAt_) {
    changedAt_ = now;
    delay_ = kShortestDelay;
  }
  if (now - *changedAt_ < delay_) return;
  const World& world = workbench_->world();
  const auto bytes =
      static_cast<double>(SnapshotJob::bytesFor(world)) / world.setting().rule.planes();
  delay_ =
      std::clamp(kShortestDelay * bytes / kBytesAtShortestDelay, kShortestDelay, kLongestDelay);
  if (now - *changedAt_ < delay_) return;
  changedAt_ = now;  // If the copy fails, the next try waits as long again.
  workbench_->requestSnapshot([this, view](const Snapshot& snapshot) {
    markSaved(view);
    store_->save({snapshot, view});
  });
}

void Autosaver::saveNow(const std::string& view, const Progress& progress) {
  try {
    store_->finish();
  } catch (const Error&) {
    savedRevision_ = 0;  // The save below fails too, unless the cause has gone.
  }
  if (isSaved(view)) return;
  store_->save({workbench_->world().snapshot(progress), view});
  store_->finish();
  markSaved(view);
}

}  // namespace lifescope
