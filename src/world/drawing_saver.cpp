#include "world/drawing_saver.h"

namespace lifescope {

std::optional<Timeline::Position> DrawingSaver::unsaved() const {
  const Timeline& timeline = simulation_->timeline();
  const Timeline::Position edit = timeline.lastEdit();
  // Without checkpoints, the replay could take as long as all the running so far.
  const bool isDue = edit.generation < simulation_->world().generation() &&
                     edit.event != saved_.lock() && timeline.hasDrawing() &&
                     simulation_->hasCheckpoints();
  return isDue ? std::optional(edit) : std::nullopt;
}

Task<> DrawingSaver::save(Timeline::Position edit) {
  const World world = co_await Timeline::worldAt(edit, simulation_->world().factory());
  if (world.summary().population > 0) {
    Snapshot drawing = co_await world.snapshot();
    store_->saveDrawing({std::move(drawing), view_()});
  }
  saved_ = edit.event;
}

void DrawingSaver::tick(double now, Deadline deadline) {
  constexpr double kSecondsAfterEdit = 2;
  if (!saving_) {
    const std::optional<Timeline::Position> edit = unsaved();
    const bool isDead = simulation_->world().lastSummary().population == 0;
    if (!edit) {
      if (isDead) store_->closeDrawing();
      return;
    }
    if (std::exchange(noticed_, edit->event).lock() != edit->event) noticedAt_ = now;
    if (now - noticedAt_ < kSecondsAfterEdit && !isDead) return;
    saved_ = edit->event;
    endsDrawing_ = isDead;
    saving_ = save(*edit);
  }
  if (!saving_->resume(deadline)) return;
  if (endsDrawing_) store_->closeDrawing();
  std::exchange(saving_, std::nullopt)->result();
}

bool DrawingSaver::hasSavedPresent() const {
  const Timeline::Position present = simulation_->timeline().present(simulation_->world());
  return present.event == saved_.lock() && present.generation == present.event->generation;
}

Task<> DrawingSaver::finish() {
  if (saving_) {
    saving_.reset();
    saved_.reset();
  }
  const std::optional<Timeline::Position> edit = unsaved();
  if (edit) co_await save(*edit).showing(Progress("Keeping the drawing"));
  store_->closeDrawing();
}

}  // namespace lifescope
