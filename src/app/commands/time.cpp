#include "app/commands/time.h"

#include "app/commands/floating.h"
#include "app/commands/study.h"
#include "app/commands/view.h"

namespace lifescope {
namespace {

/// Undo and redo may bring back another world altogether.
Task<> travelAndLook(WorkspaceParts& parts, Task<> travel) {
  const std::string name = parts.metadata().description.name;
  const std::shared_ptr<Timeline::Event> from = parts.simulation.present().event;
  co_await std::move(travel);
  const std::shared_ptr<Timeline::Event> to = parts.simulation.present().event;
  for (const DensityChange& change : parts.densityChanges) {
    const std::shared_ptr<Timeline::Event> event = change.event.lock();
    if (event == from && from->parent == to) parts.settings.density = change.before;
    if (event == to && to->parent == from) parts.settings.density = change.after;
  }
  if (parts.metadata().description.name != name) parts.navigator.fit(parts.world());
  parts.notices.withdrawOffers();
  fitIfOutOfView(parts);
}

}  // namespace

void cmd::ToggleRunning::run(WorkspaceParts& parts) {
  if (parts.simulation.isRunning()) {
    parts.simulation.pause();
    return;
  }
  if (parts.study.mustVerify && !parts.study.liveVerifier) SetLiveVerifying{true}.run(parts);
  parts.simulation.play(parts.now);
}

Task<> cmd::Step::run(WorkspaceParts& parts) const { return parts.simulation.step(generations); }

Task<> cmd::StepBack::run(WorkspaceParts& parts) {
  return parts.simulation.goTo(std::max<Generation>(parts.world().generation(), 1) - 1);
}

Task<> cmd::GoToStart::run(WorkspaceParts& parts) {
  return parts.simulation.goTo(parts.simulation.timeline().first());
}

Task<> cmd::GoTo::run(WorkspaceParts& parts) const {
  return parts.simulation.goTo(generation, joinsLast);
}

Task<> cmd::GoToLastEdit::run(WorkspaceParts& parts) {
  return travelAndLook(parts, parts.simulation.goToLastEdit());
}

Task<> cmd::MakeGenerationZero::run(WorkspaceParts& parts) {
  if (parts.metadata().rule.alternates() && parts.metadata().isOddGeneration()) {
    throw InputError(
        "under this B0 rule, odd generations are shown inverted: step once more first");
  }
  Snapshot start = co_await parts.simulation.snapshot();
  start.metadata.generation = 0;
  start.origin = Origin::Drawn;
  co_await parts.keeper.replaceWorld(std::move(start), WorkKeeper::Old::LivesOn);
  parts.notices.withdrawOffers();
}

Task<> cmd::Undo::run(WorkspaceParts& parts) {
  if (parts.editor.floating) {
    putBack(parts);
    co_return;
  }
  co_await travelAndLook(parts, parts.simulation.undo());
}

Task<> cmd::Redo::run(WorkspaceParts& parts) {
  putBack(parts);
  return travelAndLook(parts, parts.simulation.redo());
}

}  // namespace lifescope
