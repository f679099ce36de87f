#include "app/commands/start.h"

#include "app/commands/floating.h"
#include "app/commands/study.h"
#include "app/commands/tabs.h"

namespace lifescope {
namespace {

Task<Restored> adoptSaved(Document& document, SavedState state, bool mayWaitForRoom) {
  try {
    co_await document.adopt(state.snapshot);
  } catch (const CellsLost&) {
    throw;
  } catch (const Error& error) {
    if (mayWaitForRoom &&
        (error.cause() == Cause::PastMemoryBudget || error.cause() == Cause::PastTileBudget)) {
      co_return Restored::NoRoom;
    }
    throw InputError("the saved state is kept under Earlier work, since {}", error.what());
  }
  document.lesson = lessonIn(state.view);
  document.hiddenPace = settingsIn(state.view).pace();
  if (const auto camera = cameraIn(state.view)) {
    document.navigator.jumpTo(camera->centre, camera->scale);
  }
  co_return Restored::Whole;
}

/// Empty if the tab has no file, or one that cannot be read.
std::optional<Settings> readHeader(Document& document, Notices& notices) {
  document.unreadName = "";
  try {
    const auto header = document.keeper.store()->load(SavedPart::Header).wait();
    if (!header) return std::nullopt;
    document.unreadName = header->snapshot.metadata.description.name;
    return settingsIn(header->view);
  } catch (const InputError& error) {
    notices.showError({error.what()});
    return std::nullopt;
  }
}

/// Moves a side of a saved pair to the engine that it had. Returns false, with a notice, if that
/// engine cannot take it now.
Task<bool> restoreEngine(Document& document, std::string name, Session& session) {
  if (name.empty() || name == document.world().factory().type.name) co_return true;
  try {
    EngineFactory factory = session.engines.factory(session.engines.typeNamed(name));
    co_await document.simulation.setFactory(std::move(factory));
    co_return true;
  } catch (const CellsLost&) {
    throw;
  } catch (const Error& error) {
    session.notices.showError(
        {fmt::format("the two tabs cannot be side by side as they were: {}", error.what())});
  }
  co_return false;
}

/// Puts the tab that is shown beside the one that it was beside when the window closed.
Task<> restorePair(Session& session) {
  const std::optional<SavedPair> saved = std::exchange(session.settings.sideBySide, std::nullopt);
  if (!saved) co_return;
  const std::size_t left = saved->tabs[0];
  const std::size_t right = saved->tabs[1];
  if (std::max(left, right) >= session.documents.size() ||
      (session.shown == left) == (session.shown == right)) {
    co_return;
  }
  Document& other = *session.documents[left + right - session.shown];
  const bool isRead = co_await readTab(other, session);
  if (!isRead) co_return;
  for (std::size_t side = 0; side < 2; ++side) {
    Task<bool> restoring =
        restoreEngine(*session.documents[saved->tabs.at(side)], saved->engines.at(side), session);
    const bool hasEngine = co_await std::move(restoring);
    if (!hasEngine) co_return;
  }
  other.navigator = session.document().navigator;
  session.pair.emplace(*session.documents[left], *session.documents[right]);
  session.pair->giveLeadTo(session.document());
  session.notePair();
}

}  // namespace

Task<Restored> restore(Document& document, Notices& notices, bool mayWaitForRoom) {
  try {
    std::optional<SavedState> state = co_await document.keeper.store()->load(SavedPart::Whole);
    if (!state) co_return Restored::Nothing;
    Task<Restored> adopting = adoptSaved(document, std::move(*state), mayWaitForRoom);
    co_return co_await std::move(adopting);
  } catch (const InputError& error) {
    notices.showError({error.what()});
  } catch (const std::bad_alloc&) {
    notices.showError({"the saved state does not fit in memory, and is kept under Earlier work"});
  }
  co_return Restored::Nothing;
}

void readSavedTabs(Session& session) {
  const WorkspaceOptions& options = session.options;
  if (!options.stateFolder) return;
  try {
    const StateStore& store =
        session.document().keeper.openFolder(*options.stateFolder, options.threads);
    if (!store.isFirstWindow()) {
      session.notices.say(
          "Another window is open, so this one's work is saved under File, Earlier work.");
    }
    for (std::size_t i = 0; i < store.savedTabs().size(); ++i) {
      if (i > 0) session.documents.push_back(session.makeDocument(store.savedTabs()[i]));
      const std::optional<Settings> saved = readHeader(*session.documents[i], session.notices);
      if (!saved || saved->tabChanges < session.settings.tabChanges) continue;
      session.settings = *saved;
      session.shown = i;
    }
  } catch (const MachineError& error) {
    session.notices.showError({fmt::format("your work will not be saved: {}", error.what())});
  }
}

Task<> cmd::InTurn::run(Session& session) const {
  for (const Command& command : commands) {
    co_await perform(command, session);
  }
}

Task<> cmd::Start::run(Session& session) const {
  if (world && session.documents.size() > 1) {
    session.documents.push_back(session.makeDocument());
    session.shown = session.documents.size() - 1;
    ++session.settings.tabChanges;
  }
  Document& document = session.document();
  Settings& settings = session.settings;
  StateStore* store = document.keeper.store();
  bool isRestored = false;
  if (!world && store != nullptr) {
    const Restored outcome = co_await restore(document, session.notices, false);
    isRestored = outcome == Restored::Whole;
  }
  settings.setPace(document.hiddenPace);

  const bool isSoup = seed || (!world && !isRestored && !lesson && !awaitsLink);
  document.editor.soup.seed = seed.value_or(randomSeed());
  if (!isRestored) {
    if (isSoup) settings.density = density.value_or(kDefaultDensity);
    Snapshot start = world.value_or(Snapshot{.metadata = {}, .origin = Origin::Reproducible});
    if (isSoup && !world) start = makeSoup({}, kDefaultDensity, document.editor.soup.seed);
    co_await document.adopt(start);
    document.presentation.begin({.setsSpeed = !speed});
    if (store != nullptr) store->putSavedAside();
  }
  for (const Snapshot& more : moreWorlds) {
    session.documents.push_back(session.makeDocument());
    Document& other = *session.documents.back();
    co_await other.adopt(more);
    other.presentation.begin({});
    other.keeper.startSaving(false);
    saveOrSayWhy(other, session.notices);
  }
  if (!moreWorlds.empty()) ++settings.tabChanges;
  document.keeper.startSaving(isRestored);
  if (!isRestored) settings.sideBySide.reset();
  co_await restorePair(session);
  if (speed) settings.setPace({*speed});
  session.notices.warn(warnings);
  document.study.mustVerify = verifyWhileRunning;
  SetLiveVerifying{verifyWhileRunning}.run(document.world(), document.study, session.engines);
  if (play || isSoup) document.play();
  if (!lesson) co_return;
  const OpenInNewTab open{*lesson};
  try {
    co_await open.run(session);
  } catch (const InputError& error) {
    session.notices.showError({error.what()});
  }
}

}  // namespace lifescope
