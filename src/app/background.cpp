#include "app/background.h"

#include <limits>

namespace lifescope {
namespace {

constexpr double kNeverDue = std::numeric_limits<double>::infinity();
constexpr double kSecondsBetweenProgress = 0.05;
/// An analysis gets more of a full frame than other work does, since the user is waiting for it.
constexpr double kLeastAnalysisSeconds = 0.015;

/// When a job is due: at once if it has no thread, and otherwise after `interval` while it is busy.
double dueIn(bool needsTime, bool isBusy, double interval) {
  if (needsTime) return 0;
  return isBusy ? interval : kNeverDue;
}

double dueToSave(const Document& document) {
  return document.simulation.needsTime() || document.keeper.needsTime() ? 0 : kNeverDue;
}

constexpr BackgroundWork kSaving{
    [](Session& session, Deadline deadline, bool isInTask) {
      session.document().keeper.tick(session.document().now, deadline, isInTask);
      return false;
    },
    [](const Session& session) { return dueToSave(session.document()); }};

constexpr BackgroundWork kAnalysing{
    [](Session& session, Deadline deadline, bool /*isInTask*/) {
      Document& shown = session.document();
      const bool wasBusy = shown.study.analysis.progress().has_value();
      if (const auto mismatch = shown.study.work(deadline, session.notices)) {
        shown.showMismatch(*mismatch);
      }
      return wasBusy;
    },
    [](const Session& session) {
      const BackgroundAnalysis& analysis = session.document().study.analysis;
      return dueIn(analysis.needsTime(), analysis.progress().has_value(), kSecondsBetweenProgress);
    },
    kLeastAnalysisSeconds};

constexpr BackgroundWork kSearching{
    [](Session& session, Deadline deadline, bool /*isInTask*/) {
      return session.gallery.work(session.document().now, deadline);
    },
    [](const Session& session) { return session.gallery.secondsUntilWork(); }};

constexpr BackgroundWork kExploring{
    [](Session& session, Deadline deadline, bool /*isInTask*/) {
      if (session.explorer.isFindingRange()) {
        deadline = std::max(deadline, deadlineIn(kLeastAnalysisSeconds));
      }
      const Document& shown = session.document();
      return session.explorer.work(shown.metadata().rule, session.settings,
                                   session.options.ruleFolders, shown.now, deadline);
    },
    [](const Session& session) { return session.explorer.secondsUntilWork(); }};

/// Saves the tab beside the one that is shown, and finds the cells in which the two differ.
constexpr BackgroundWork kComparing{
    [](Session& session, Deadline deadline, bool isInTask) {
      Comparison* comparison = session.comparison();
      if (comparison == nullptr) return false;
      comparison->follower().keeper.tick(session.document().now, deadline, isInTask);
      return (!isInTask || !comparison->isInStep()) && comparison->keepDifferencesCurrent();
    },
    [](const Session& session) {
      const Comparison* comparison = session.comparison();
      if (comparison == nullptr) return kNeverDue;
      return comparison->mustFollow() ? 0.0 : dueToSave(comparison->follower());
    }};

constexpr BackgroundWork kPreviewing{
    [](Session& session, Deadline deadline, bool isInTask) {
      return !isInTask &&
             session.document().keepPreviewCurrent(session.settings, session.engines, deadline);
    },
    [](const Session& session) {
      const Previewer& previewer = session.document().previewer;
      return dueIn(previewer.needsTime(), previewer.isBusy(), kSecondsBetweenPolls);
    }};

constexpr BackgroundWork kReplaying{
    [](Session& session, Deadline deadline, bool isInTask) {
      Document& shown = session.document();
      return !isInTask && shown.replayer.work(shown.simulation, session.notices, deadline);
    },
    [](const Session& session) {
      const RunReplayer& replayer = session.document().replayer;
      return dueIn(replayer.needsTime(), replayer.isBusy(), kSecondsBetweenProgress);
    }};

constexpr std::array kBackgroundWork{kSaving,    kAnalysing,  kSearching, kExploring,
                                     kComparing, kPreviewing, kReplaying};

}  // namespace

std::span<const BackgroundWork> backgroundWork() { return kBackgroundWork; }

}  // namespace lifescope
