#include "app/commands/tabs.h"

#include "app/commands/files.h"
#include "app/commands/start.h"
#include "app/sources/lesson_reader.h"
#include "life/formats/rule_search.h"

namespace lifescope {
namespace {

Task<> adoptBlank(Document& document, Rule rule) {
  Snapshot blank;
  blank.metadata.rule = std::move(rule);
  blank.origin = Origin::Reproducible;
  co_await document.adopt(std::move(blank));
}

/// Makes a tab the one that is shown. Its world is read before anything changes, so that this can
/// be cancelled.
Task<> showTab(Session& session, std::size_t index) {
  if (index == session.shown || index >= session.documents.size()) co_return;
  Document& from = session.document();
  Document& to = *session.documents[index];
  const bool isRead = co_await readTab(to, session);
  if (!isRead) co_return;
  Settings& settings = session.settings;
  Comparison* comparison = session.comparison();
  if (comparison != nullptr && comparison->holds(to)) {
    if (comparison->mustFollow()) {
      co_await comparison->follow();
    }
  } else {
    if (comparison != nullptr) hideFollower(session);
    saveOrSayWhy(from, session.notices);
    from.hiddenPace = settings.pace();
    settings.setPace(to.hiddenPace);
    settings.keepsDoubling = false;
    session.explorer.forgetRange();
  }
  from.previewer.forget();
  from.presentation.chosenLabel.reset();
  to.editor.floating = std::exchange(from.editor.floating, std::nullopt);
  if (to.editor.floating) to.editor.selection = {};
  ++settings.tabChanges;
  session.notices.withdrawOffers();
  session.shown = index;
  if (session.comparison() != nullptr) session.comparison()->giveLeadTo(to);
  to.now = from.now;
  if (to.simulation.isRunning()) to.play();
}

/// Forgets a tab that is not shown, and whose keeper has closed it.
void removeTab(Session& session, std::size_t index) {
  session.documents.erase(session.documents.begin() + static_cast<std::ptrdiff_t>(index));
  if (session.shown > index) --session.shown;
  session.notePair();
  session.notices.withdrawOffers();  // They may name a tab by its index.
  // The closed tab's file may have been the only one that held the settings.
  saveOrSayWhy(session.document(), session.notices);
}

/// Closes a saved tab that there is no room to show.
struct CloseUnreadTab {
  static constexpr Floating kFloating = Floating::Stays;
  std::size_t index = 0;
  Task<> run(Session& session) const {
    if (index >= session.documents.size() || !session.documents[index]->unreadName) co_return;
    co_await session.documents[index]->keeper.closeTab();
    removeTab(session, index);
  }
};

Task<> addAndShow(Session& session, std::unique_ptr<Document> document) {
  document->keeper.startSaving(false);
  session.documents.push_back(std::move(document));
  return showTab(session, session.documents.size() - 1);
}

}  // namespace

void saveOrSayWhy(Document& document, Notices& notices) {
  document.hasFailedToSave = true;
  try {
    document.keeper.saveNow();
    document.hasFailedToSave = false;
  } catch (const CellsLost&) {
    throw;
  } catch (const Error& error) {
    notices.showError({error.what()});
  }
}

Task<bool> readTab(Document& document, Session& session) {
  document.navigator.setViewport(session.document().navigator.camera().viewport);
  if (!document.unreadName) co_return true;
  const Restored outcome = co_await restore(document, session.notices, true);
  if (outcome == Restored::NoRoom) {
    const std::size_t index = session.indexOf(document);
    session.notices.add(
        {Notice::Tone::Warning,
         fmt::format(
             "Tab {} does not fit in the memory that is left. It stays saved, and opens once "
             "you close another.",
             index + 1),
         Offer{"Move it to Earlier work", CloseUnreadTab{index}}});
    co_return false;
  }
  if (outcome == Restored::Nothing) {
    co_await adoptBlank(document, Rule::life());
    document.keeper.store()->putSavedAside();
  }
  document.keeper.startSaving(outcome == Restored::Whole);
  co_return true;
}

void hideFollower(Session& session) {
  Comparison& comparison = *session.comparison();
  comparison.release();
  comparison.follower().hiddenPace = session.settings.pace();
  saveOrSayWhy(comparison.follower(), session.notices);
  ++session.settings.tabChanges;
}

Task<> cmd::NewTab::run(Session& session) {
  std::unique_ptr<Document> document = session.makeDocument();
  co_await adoptBlank(*document, session.document().metadata().rule);
  co_await addAndShow(session, std::move(document));
}

Task<> cmd::OpenInNewTab::run(Session& session) const {
  const OpenFile open{path};
  const Document& present = session.document();

  // A lesson takes the place of another.
  if (present.isBlank() || isRuleFilePath(path) || (present.lesson && isLessonPath(path))) {
    co_return co_await open.run(session);
  }
  std::unique_ptr<Document> document = session.makeDocument();
  co_await adoptBlank(*document, Rule::life());
  document->awaitsFirstWorld = true;
  co_await open.openIn(*document, session);
  document->awaitsFirstWorld = false;
  co_await addAndShow(session, std::move(document));
}

Task<> cmd::OpenInNewTabs::run(Session& session) const {
  std::vector<std::filesystem::path> ordered = paths;
  std::stable_partition(ordered.begin(), ordered.end(), isRuleFilePath);
  const std::size_t mostTabs = session.documents.size() + kMostTabs;
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    // The answer to a question acts on the tab that is shown, so no other may come first.
    if (session.documents.size() == mostTabs || (i > 0 && session.notices.question())) {
      session.notices.add(
          {Notice::Tone::Warning,
           fmt::format("{} of the files {} not opened yet.", ordered.size() - i,
                       i + 1 == ordered.size() ? "is" : "are"),
           Offer{"Go on", OpenInNewTabs{
                              {ordered.begin() + static_cast<std::ptrdiff_t>(i), ordered.end()}}}});
      co_return;
    }
    const OpenInNewTab open{ordered[i]};
    try {
      co_await open.run(session);
    } catch (const InputError& error) {
      session.notices.showError({error.what()});
    }
  }
}

Task<> cmd::ShowTab::run(Session& session) const {
  if (index != session.shown) session.notices.dismissErrors();  // They were about the last tab.
  return showTab(session, index);
}

Task<> cmd::NextTab::run(Session& session) const {
  const Coord next =
      floorMod(static_cast<Coord>(session.shown) + by, std::ssize(session.documents));
  const ShowTab show{static_cast<std::size_t>(next)};
  co_await show.run(session);
}

Task<> cmd::CloseTab::run(Session& session) const {
  const std::size_t index = session.shown;
  Document& closed = session.document();
  if (!mayLoseWork && closed.keeper.store() == nullptr &&
      closed.simulation.timeline().hasDrawing()) {
    session.notices.ask({"Close the tab?",
                         "This window saves nothing, so what you made in the tab will be lost.",
                         {"Close it", CloseTab{true}}});
    co_return;
  }
  if (Comparison* comparison = session.comparison()) {
    co_await showTab(session, session.indexOf(comparison->follower()));
    session.pair.reset();
  } else if (session.documents.size() > 1) {
    co_await showTab(session, index + 1 < session.documents.size() ? index + 1 : index - 1);
  }
  // The neighbour may have had no room. Then a tab that is in memory is shown, or else a new one.
  for (std::size_t i = 0; i < session.documents.size() && session.shown == index; ++i) {
    if (session.documents[i]->unreadName) continue;
    co_await showTab(session, i);
  }
  if (session.shown == index) {
    co_await NewTab::run(session);
  }
  co_await closed.keeper.closeTab();
  // The window's exit status tells of every mismatch, also of one in a tab that was closed.
  session.document().study.findings.foundMismatch |= closed.study.findings.foundMismatch;
  removeTab(session, index);
}

}  // namespace lifescope
