#include "app/workspace.h"

#include "app/background.h"
#include "app/commands/comparing.h"
#include "app/commands/floating.h"
#include "app/commands/start.h"
#include "app/commands/tabs.h"
#include "app/remedies.h"

namespace lifescope {
namespace {

/// Work shorter than this shows no progress bar, which would only flicker.
constexpr double kSecondsBeforeLong = 0.12;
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

/// Saves the tabs on show and the gallery. A hidden tab was saved as it was hidden, so it is saved
/// here only if that failed.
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
  bool changed = false;
  for (const BackgroundWork& each : backgroundWork()) {
    try {
      const Deadline until = std::max(deadline, deadlineIn(each.leastSeconds));
      changed = each.work(session_, until, active_.has_value()) || changed;
    } catch (...) {
      report(std::current_exception());
      changed = true;
    }
  }
  const std::uint64_t changes = store() != nullptr ? store()->earlierChanges() : 0;
  return std::exchange(earlierChangesSeen_, changes) != changes || changed;
}

bool Workspace::update(double now, Deadline deadline) {
  constexpr double kLongestCameraStep = 0.05;
  const double seconds =
      std::min(now - std::exchange(session_.document().now, now), kLongestCameraStep);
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
  return changed || camera() != before || camera() != navigator().destination() || longWork() ||
         document().presentation.isResting() || wasCompiling != simulation().awaitsCompiler() ||
         study().isCatchingUp();
}

double Workspace::secondsUntilWork(double now) const {
  constexpr double kLongestWait = 0.25;
  if (active_) return active_->task.progress().isWaiting ? kSecondsBetweenPolls : 0;
  if (!queue_.empty() || study().isCatchingUp()) return 0;
  double wait = kLongestWait;
  for (const BackgroundWork& each : backgroundWork()) {
    wait = std::min(wait, each.secondsUntilDue(session_));
  }
  if (simulation().awaitsCounts() || simulation().awaitsCompiler()) {
    wait = std::min(wait, kSecondsBetweenPolls);
  }
  if (simulation().isRunning() && !simulation().awaitsCompiler()) {
    wait = std::min(wait, simulation().pacer().secondsUntilDue(now));
  }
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
