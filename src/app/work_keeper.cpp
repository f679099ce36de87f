#include "app/work_keeper.h"

namespace lifescope {

void WorkKeeper::startSaving(bool isRestored) {
  if (!store_) return;
  autosaver_.emplace(*simulation_, *store_, view_);
  drawingSaver_.emplace(*simulation_, *store_, view_);
  if (isRestored && store_->isFirstWindow()) autosaver_->markSaved();
}

void WorkKeeper::tick(double now, Deadline deadline, bool isInCommand) {
  if (autosaver_) autosaver_->tick(now, deadline, !isInCommand);
  if (drawingSaver_) drawingSaver_->tick(now, deadline);
}

bool WorkKeeper::needsTime() const {
  return (store_ && store_->needsTime()) || (drawingSaver_ && drawingSaver_->isBusy());
}

Task<> WorkKeeper::replaceWorld(Snapshot start, Old old) {
  std::optional<SavedState> earlier;
  if (drawingSaver_) {
    const Timeline& timeline = simulation_->timeline();
    const World& world = simulation_->world();
    const bool isWork =
        timeline.originAt(world.generation()) != Origin::Reproducible || timeline.first() > 0;
    if ((old == Old::Keep || (old == Old::KeepIfWork && isWork)) &&
        world.summary().population > 0 && !drawingSaver_->hasSavedPresent()) {
      Snapshot present = co_await simulation_->snapshot();
      earlier = {std::move(present), view_()};
    }
    co_await drawingSaver_->finish();
  }
  co_await simulation_->change(std::move(start));
  if (store_ && earlier) store_->saveAsEarlier(std::move(*earlier));
}

void WorkKeeper::saveNow() {
  if (!autosaver_ || !drawingSaver_ || !store_) return;
  autosaver_->saveNow();
  drawingSaver_->finish().wait();
  store_->finish();
}

std::string WorkKeeper::rescue() {
  drawingSaver_.reset();
  autosaver_.reset();
  if (!store_) return "Nothing is saved with --fresh";
  const std::optional<Snapshot>& checkpoint = simulation_->lastCheckpoint();
  if (checkpoint) store_->save({*checkpoint, view_()});
  store_->finish();
  return checkpoint ? fmt::format("Generation {} is saved, and comes back at the next start",
                                  checkpoint->metadata.generation)
                    : "The last saved state comes back at the next start";
}

}  // namespace lifescope
