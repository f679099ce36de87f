#include "app/workspace.h"

#include "app/commands/comparing.h"
#include "app/commands/floating.h"
#include "app/commands/start.h"
#include "app/commands/tabs.h"
#include "app/remedies.h"

namespace lifescope {
namespace {

/// Work shorter than this shows no progress bar, which would only flicker.
constexpr double kSecondsBeforeLong = 0.12;
/// Background work that has no thread gets this much of even the fullest frame. An analysis gets
/// more, since the user is waiting for it.
constexpr double kLeastBackgroundSeconds = 0.003;
constexpr double kLeastAnalysisSeconds = 0.015;
/// A frame waits this long for the tab beside the one that is shown, so as to show both in step.
constexpr double kLeastFollowingSeconds = 0.06;

bool isContextLost(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const CellsLost&) {
    return true;
  } catch (...) {
    return false;
  }
}

/// A hidden tab was saved as it was hidden, unless that failed.
void saveEverything(Session& session) {
  if (session.comparison() != nullptr) hideFollower(session);
  session.document().keeper.saveNow();
  for (const auto& hidden : session.documents) {
    if (hidden->hasFailedToSave) hidden->keeper.saveNow();
  }
  session.gallery.saveNow();
}

}  // namespace

Workspace::Workspace(WorkspaceOptions options) : session_(std::move(options)) {
  readSavedTabs(session_);
}

void Workspace::report(const std::exception_ptr& failure, const std::optional<Command>& failed) {
  const Remedy remedy = remedyFor(failure, world(), failed);
  if (isContextLost(failure)) {
    throw MachineError("{}. {}", remedy.message, session_.document().keeper.rescue());
  }
  if (!remedy.message.empty()) session_.notices.showError(remedy);
}

std::shared_ptr<const Receipt> Workspace::sendForReceipt(Command command) {
  auto receipt = std::make_shared<Receipt>();
  accept({std::move(command), receipt});
  return receipt;
}

void Workspace::accept(Sent sent) {
  const bool isIdle = queue_.empty() && !active_;
  const bool isQuick = sent.command.isQuick() && !mustDropFirst(sent.command.floating(), editor());
  if (!sent.command.actsAtOnce() && !(isIdle && isQuick)) {
    queue_.push_back(std::move(sent));
    return;
  }
  Task<> task = sent.command.start(session_.parts());
  task.resume(kNoDeadline);
  conclude({std::move(task), std::move(sent.command), sent.receipt});
}

void Workspace::conclude(Active ended) {
  std::exception_ptr failure;
  try {
    ended.task.result();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::shared_ptr<Receipt> held = ended.receipt.lock();
  if (held) *held = {true, failure, failure ? remedyFor(failure, world(), {}).text() : ""};
  if (failure && (!held || isContextLost(failure))) report(failure, ended.command);
}

void Workspace::cancel() {
  if (active_) active_->task.cancel();
  isInRowOfCommands_ = false;
  for (const Sent& sent : std::exchange(queue_, {})) {
    if (const auto held = sent.receipt.lock()) *held = {true, std::make_exception_ptr(Cancelled())};
  }
}

bool Workspace::workInForeground(Deadline deadline) {
  bool commandEnded = false;
  for (bool hasRun = false; !hasQuit();) {
    Comparison* comparison = session_.comparison();
    const bool follows = !active_ && comparison != nullptr && comparison->mustFollow();
    if (follows) queue_.push_front({cmd::KeepInStep{}, {}});
    if (!active_ && !queue_.empty()) {
      if (!std::exchange(isInRowOfCommands_, true)) busySince_ = Clock::now();
      active_ = {perform(queue_.front().command, session_), queue_.front().command,
                 queue_.front().receipt};
      queue_.pop_front();
    } else if (!active_) {
      if (std::exchange(hasRun, true)) break;
      busySince_ = Clock::now();
      active_ = {comparison != nullptr
                     ? comparison->runOneFrame(session_.settings, engines(), deadline)
                     : session_.document().runOneFrame(session_.settings, engines(), deadline)};
    }
    const Deadline until =
        follows ? std::max(deadline, deadlineIn(kLeastFollowingSeconds)) : deadline;
    if (!active_->task.resume(until)) break;
    isInRowOfCommands_ = active_->command && !queue_.empty();
    commandEnded = commandEnded || active_->command;
    conclude(*std::exchange(active_, std::nullopt));
    session_.document().keepToolsInStep();
    if (Clock::now() >= deadline && !queue_.empty()) break;
  }
  return commandEnded;
}

bool Workspace::workInBackground(Deadline deadline) {
  Document& shown = session_.document();
  const auto guarded = [&](double leastSeconds, const auto& work) {
    try {
      work(std::max(deadline, deadlineIn(leastSeconds)));
    } catch (...) {
      report(std::current_exception());
    }
  };
  guarded(kLeastBackgroundSeconds,
          [&](Deadline until) { shown.keeper.tick(shown.now, until, active_.has_value()); });
  guarded(kLeastAnalysisSeconds, [&](Deadline until) {
    if (const auto mismatch = shown.study.work(until, session_.notices)) {
      shown.showMismatch(*mismatch);
    }
  });
  bool changed = false;
  guarded(kLeastBackgroundSeconds,
          [&](Deadline until) { changed = session_.gallery.work(shown.now, until); });
  guarded(session_.explorer.isFindingRange() ? kLeastAnalysisSeconds : kLeastBackgroundSeconds,
          [&](Deadline until) {
            changed = session_.explorer.work(metadata().rule, settings(), ruleFolders(), shown.now,
                                             until) ||
                      changed;
          });
  if (Comparison* comparison = session_.comparison()) {
    guarded(kLeastBackgroundSeconds, [&](Deadline until) {
      comparison->follower().keeper.tick(shown.now, until, active_.has_value());
      if (!active_ || !comparison->isInStep()) {
        changed = comparison->keepDifferencesCurrent() || changed;
      }
    });
  }
  if (active_) return changed;
  guarded(kLeastBackgroundSeconds, [&](Deadline until) {
    changed = shown.keepPreviewCurrent(settings(), engines(), until) || changed;
  });
  guarded(kLeastBackgroundSeconds, [&](Deadline until) {
    changed = shown.replayer.work(shown.simulation, session_.notices, until) || changed;
  });
  return changed;
}

bool Workspace::update(double now, Deadline deadline) {
  constexpr double kLongestCameraStep = 0.05;
  const double seconds =
      std::min(now - std::exchange(session_.document().now, now), kLongestCameraStep);
  const auto earlierChanges = [&] { return store() != nullptr ? store()->earlierChanges() : 0; };
  const std::uint64_t changesBefore = earlierChanges();
  const bool wasAnalysing = study().analysis.progress().has_value();
  const bool wasCompiling = simulation().awaitsCompiler();

  bool changed = workInForeground(deadline);
  changed = workInBackground(deadline) || changed;
  const Camera before = camera();
  try {
    session_.document().navigator.update(world(), seconds);
  } catch (...) {
    report(std::current_exception());
  }
  changed = session_.notices.age(now) || changed;
  return changed || wasAnalysing || earlierChanges() != changesBefore || camera() != before ||
         camera() != navigator().destination() || longWork() ||
         document().presentation.isResting() || wasCompiling != simulation().awaitsCompiler() ||
         (study().liveVerifier && study().liveVerifier->isBusy());
}

double Workspace::secondsUntilWork(double now) const {
  constexpr double kLongestWait = 0.25;
  constexpr double kSecondsBetweenProgress = 0.05;
  /// How often it looks for counts that are on their way, or for the clipboard's answer.
  constexpr double kSecondsBetweenPolls = 0.004;
  if (active_) return active_->task.progress().isWaiting ? kSecondsBetweenPolls : 0;
  if (!queue_.empty() || simulation().isCopying() || document().keeper.needsTime() ||
      study().analysis.needsTime() || document().previewer.needsTime() ||
      document().replayer.needsTime() || (study().liveVerifier && study().liveVerifier->isBusy())) {
    return 0;
  }
  if (const Comparison* comparison = session_.comparison()) {
    const Document& other = comparison->side(1 - comparison->leadingSide());
    if (comparison->mustFollow() || other.simulation.isCopying() || other.keeper.needsTime()) {
      return 0;
    }
  }
  double wait = study().analysis.progress() || document().replayer.isBusy()
                    ? kSecondsBetweenProgress
                    : kLongestWait;
  if (simulation().awaitsCounts() || document().previewer.isBusy()) wait = kSecondsBetweenPolls;
  wait =
      std::min({wait, session_.gallery.secondsUntilWork(), session_.explorer.secondsUntilWork()});
  if (simulation().awaitsCompiler()) return kSecondsBetweenPolls;
  if (simulation().isRunning()) wait = std::min(wait, simulation().pacer().secondsUntilDue(now));
  return wait;
}

std::optional<Workspace::LongWork> Workspace::longWork() const {
  if (!(active_ || isInRowOfCommands_) || secondsSince(busySince_) < kSecondsBeforeLong) {
    return std::nullopt;
  }
  return LongWork{active_ ? active_->task.progress() : Progress("Working"),
                  secondsSince(busySince_)};
}

void Workspace::saveNow() {
  try {
    saveEverything(session_);
  } catch (...) {
    report(std::current_exception());
  }
}

void Workspace::close() {
  cancel();
  session_.document().study.analysis.cancel();
  if (active_) {
    active_->task.resume(kNoDeadline);  // Once cancelled, it pauses no more.
    conclude(*std::exchange(active_, std::nullopt));
  }
  if (mustDropFirst(Floating::PlacedIsDropped, editor())) {
    Task<> drop = Command(cmd::Drop{.clips = true}).start(session_.parts());
    drop.resume(kNoDeadline);
    conclude({std::move(drop)});
  }
  try {
    saveEverything(session_);
  } catch (const CellsLost&) {
    report(std::current_exception());
  }
}

}  // namespace lifescope
