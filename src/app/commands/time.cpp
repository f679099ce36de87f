#include "app/commands/time.h"

#include "app/commands/comparing.h"
#include "app/commands/floating.h"
#include "app/commands/view.h"
#include "app/session.h"

namespace lifescope {
namespace {

/// Runs an undo, a redo or the like, and fits the camera and the density to the world that it
/// brings back.
Task<> travelAndLook(Document& document, Settings& settings, Notices& notices, Task<> travel) {
  const Description notes = document.metadata().description;
  const std::shared_ptr<Timeline::Event> from = document.simulation.present().event;
  co_await std::move(travel);
  const std::shared_ptr<Timeline::Event> to = document.simulation.present().event;
  for (const DensityChange& change : document.densityChanges) {
    const std::shared_ptr<Timeline::Event> event = change.event.lock();
    if (event == from && from->parent == to) settings.density = change.before;
    if (event == to && to->parent == from) settings.density = change.after;
  }
  const bool isSamePattern = std::ranges::any_of(document.restarts, [&](const Restart& restart) {
    const std::pair ends{restart.before.lock(), restart.after.lock()};
    return ends == std::pair(from, to) || ends == std::pair(to, from);
  });
  if (isSamePattern && document.metadata().description != notes) {
    document.simulation.describe(notes);
  }
  if (document.metadata().description.name != notes.name) document.navigator.fit(document.world());
  notices.withdrawOffers();
  fitIfOutOfView(document.world(), document.navigator);
}

/// After an undo or a redo of the notes: says so, and closes the editor of a label that may have
/// gone.
void showOtherNotes(Document& document, Notices& notices, const char* sentence) {
  document.presentation.chosenLabel.reset();
  notices.withdrawOffers();
  notices.say(sentence);
}

}  // namespace

void cmd::ToggleRunning::run(Document& document, const Engines& engines) {
  if (document.simulation.isRunning()) {
    document.simulation.pause();
    return;
  }
  if (document.study.mustVerify && !document.study.liveVerifier) {
    document.study.verifyWhileRunning(document.world(), engines);
  }
  document.play();
}

Task<> cmd::Step::run(Simulation& simulation) const { return simulation.step(generations); }

Task<> cmd::StepBack::run(Simulation& simulation) {
  return simulation.goTo(std::max<Generation>(simulation.world().generation(), 1) - 1);
}

Task<> cmd::GoToStart::run(Simulation& simulation) {
  return simulation.goTo(simulation.timeline().first());
}

Task<> cmd::GoTo::run(Simulation& simulation) const {
  return simulation.goTo(generation, joinsLast);
}

Task<> cmd::GoToLastEdit::run(Document& document, Settings& settings, Notices& notices) {
  return travelAndLook(document, settings, notices, document.simulation.goToLastEdit());
}

Task<> cmd::MakeGenerationZero::run(Document& document, Notices& notices) {
  if (document.metadata().rule.alternates() && document.metadata().isOddGeneration()) {
    throw InputError(
        "under this B0 rule, odd generations are shown inverted: step once more first");
  }
  Snapshot start = co_await document.simulation.snapshot();
  start.metadata.generation = 0;
  start.origin = Origin::Drawn;
  const std::shared_ptr<Timeline::Event> before = document.simulation.present().event;
  co_await document.keeper.replaceWorld(std::move(start), WorkKeeper::Old::LivesOn);
  document.noteRestart(before);
  notices.withdrawOffers();
}

Task<> cmd::Undo::run(Session& session, Document& document, Settings& settings, Notices& notices) {
  if (document.editor.floating) {
    putBack(document.editor);
    co_return;
  }
  if (session.comparison() != nullptr && session.comparison()->wasJustCopied()) {
    co_return co_await TakeBackCopy::run(session);
  }
  if (document.notesHistory.undo(document.simulation)) {
    showOtherNotes(document, notices, "Took back the change to the notes or labels.");
    co_return;
  }
  const bool hadOwnNotes = document.notesHistory.wereTyped(document.metadata().description);
  co_await travelAndLook(document, settings, notices, document.simulation.undo());
  if (hadOwnNotes && !document.notesHistory.wereTyped(document.metadata().description)) {
    notices.add({Notice::Tone::Warning,
                 "Your notes and labels went with the world that was undone.",
                 Offer{"Redo##redo notes", Redo{}}});
  }
}

Task<> cmd::Redo::run(Document& document, Settings& settings, Notices& notices) {
  putBack(document.editor);
  if (document.notesHistory.redo(document.simulation)) {
    showOtherNotes(document, notices, "Made the change to the notes or labels again.");
    co_return;
  }
  co_await travelAndLook(document, settings, notices, document.simulation.redo());
}

}  // namespace lifescope
