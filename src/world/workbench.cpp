#include "world/workbench.h"

#include <fmt/format.h>

#include "core/text.h"
#include "gl/driver.h"

namespace lifescope {
namespace {

constexpr std::uint64_t kHistoryBudget = 128 << 20;
constexpr std::size_t kMostUndoSteps = 1000;
constexpr Generation kLongestLoggedStep = 100;
constexpr std::uint64_t kLargestLoggedGrid = 1 << 20;
/// While the world runs, a copy gets so long in each frame.
constexpr double kCopySeconds = 0.003;
/// A checkpoint is taken after this much stepping, and never before stepping has taken this many
/// times as long as the last one did. That holds their cost to a twentieth.
constexpr double kCheckpointSeconds = 0.1;
constexpr double kSteppingPerCheckpoint = 20;

}  // namespace

Workbench::Workbench(const Snapshot& start, const EngineFactory& factory, const Progress& progress)
    : world_(start, factory, progress),
      timeline_(start),
      historyBudget_(std::min(kHistoryBudget, factory.memory->limit() / 8)),
      historyLease_(factory.memory) {
  world_.watchEdges();
  noteNewState();
}

void Workbench::play(double now) {
  running_ = true;
  runIsUndoable_ = false;
  lastLively_ = world_.generation();
  pacer_.restart(now);
}

void Workbench::noteNewState() {
  world_.takeSummaries(kNoDeadline);
  timeline_.noteAdvance(world_);
  const Summary summary = world_.summary();
  log_.record({world_.generation(), summary.population, summary.turnover});
  lastLively_ = summary.generation;
}

void Workbench::dropOldestUndo() {
  undo_.pop_front();
  if (undoDepthAtChange_ > 0) --undoDepthAtChange_;
}

void Workbench::record(const Timeline::Position& before, bool joinsLast) {
  if (!joinsLast || undo_.empty()) undo_.push_back(before);
  if (undo_.size() > kMostUndoSteps && !joinsLast) dropOldestUndo();
  redo_.clear();
}

void Workbench::undoably(bool joinsLast, const std::function<void()>& action) {
  const Timeline::Position before = timeline_.present(world_);
  const auto finish = [&] {
    if (timeline_.present(world_) == before) return;
    record(before, joinsLast);
    runIsUndoable_ = false;
    noteNewState();
  };
  try {
    action();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

// The calls return before a card has done the work, so their own time may say too little.
double Workbench::workSeconds() const {
  return std::max(world_.stepSeconds(), world_.cells().times().working);
}

void Workbench::advance(double now, Deadline deadline) {
  const Generation due = pacer_.due(now);
  if (due == 0) return;
  const Timeline::Position before = timeline_.present(world_);
  const double secondsBefore = workSeconds();
  const auto finish = [&] {
    if (world_.generation() == before.generation) return;
    record(before, std::exchange(runIsUndoable_, true));
    timeline_.noteAdvance(world_);
    pacer_.complete(world_.generation() - before.generation, now);
  };
  try {
    world_.advance(world_.cells().suitableStep(due), deadline, Counting::AtEnd);
  } catch (const gl::ContextLost&) {
    throw;
  } catch (...) {
    running_ = false;
    finish();
    noteNewState();
    throw;
  }
  finish();
  secondsSinceCheckpoint_ += workSeconds() - secondsBefore;
  if (world_.generation() != before.generation) considerCheckpoint();
}

std::optional<Workbench::Stop> Workbench::takeCounts(const Progress& progress) {
  for (Summary summary : world_.takeSummaries(Clock::now())) {
    const bool stops = running_ && standstillIn(summary) && summary.generation > lastLively_;
    if (stops) {
      running_ = false;
      summary = firstStandstill(timeline_, world_, lastLively_, summary);
      world_.backdate(summary, progress);
      timeline_.noteBackdating(world_);
    }
    log_.record({summary.generation, summary.population, summary.turnover});
    if (stops) return standstillIn(summary);
    lastLively_ = std::max(lastLively_, summary.generation);
  }
  return std::nullopt;
}

std::optional<Workbench::Stop> Workbench::tick(double now, Deadline deadline,
                                               const Progress& progress) {
  if (const std::optional<Stop> stop = takeCounts(progress)) return stop;
  if (running_ && !copy_.holdsWorld()) advance(now, deadline);
  if (isCopying()) {
    continueCopy(running_ && !copy_.holdsWorld() ? deadlineIn(kCopySeconds) : deadline);
  }
  return takeCounts(progress);
}

void Workbench::change(Timeline::Change change, const Progress& progress, bool joinsLast) {
  const bool startsAfresh = std::holds_alternative<Snapshot>(change);
  undoably(joinsLast, [&] {
    timeline_.perform(world_, std::move(change), progress);
    world_.watchEdges();
    if (!startsAfresh) return;
    log_.clear();
    lastCheckpoint_.reset();
    historyLimit_.clear();
  });
  // Running between the parts of a stroke is taken back with it.
  if (joinsLast && undo_.size() > undoDepthAtChange_) undo_.resize(undoDepthAtChange_);
  undoDepthAtChange_ = undo_.size();
  keepToBudget();
}

void Workbench::step(Generation generations, const Progress& progress) {
  running_ = false;
  const double secondsBefore = workSeconds();
  undoably(false, [&] {
    // A short step on a small grid is cheap enough to give the graph every generation.
    const bool logsEach =
        generations <= kLongestLoggedStep && world_.cells().cellsInPieces() <= kLargestLoggedGrid;
    if (!logsEach) world_.run(generations - 1, progress);
    for (Generation left = logsEach ? generations : 1; left > 0; --left) {
      world_.run(1, progress);
      noteNewState();
    }
  });
  secondsSinceCheckpoint_ += workSeconds() - secondsBefore;
  considerCheckpoint();
}

void Workbench::goTo(Generation generation, const Progress& progress, bool joinsLast) {
  running_ = false;
  const auto start = Clock::now();
  undoably(joinsLast, [&] {
    timeline_.travel(world_, timeline_.at(generation), progress);
    world_.watchEdges();
    if (generation > world_.generation()) world_.run(generation - world_.generation(), progress);
  });
  secondsSinceCheckpoint_ += secondsSince(start);
  considerCheckpoint();
}

void Workbench::setFactory(const EngineFactory& factory, const Progress& progress) {
  world_.setFactory(factory, progress);
  world_.watchEdges();
}

void Workbench::swapWith(Stack& from, Stack& to, const Progress& progress) {
  if (from.empty()) return;
  running_ = false;
  const Timeline::Position before = timeline_.present(world_);
  const Generation first = timeline_.first();
  timeline_.travel(world_, from.back(), progress);
  timeline_.dropLaterChanges(world_);
  world_.watchEdges();
  from.pop_back();
  to.push_back(before);
  if (timeline_.first() != first || world_.generation() == first) log_.clear();
  noteNewState();
}

Snapshot Workbench::snapshot(const Progress& progress) const {
  Snapshot present = world_.snapshot(progress);
  present.isReproducible = timeline_.isReproducible();
  return present;
}

void Workbench::requestSnapshot(SnapshotTaker take) { waiting_.push_back(std::move(take)); }

void Workbench::continueCopy(Deadline deadline) {
  // If the copy throws, the requests are dropped, so that they do not hold up running for ever.
  auto waiting = std::exchange(waiting_, {});
  SnapshotJob copy = std::exchange(copy_, {});
  std::optional<Snapshot> snapshot = copy.work(world_, deadline);
  if (!snapshot) {
    copy_ = std::move(copy);
    waiting_ = std::move(waiting);
    return;
  }
  snapshot->isReproducible = timeline_.isReproducible();
  checkpointSeconds_ = copy.seconds();
  // An older one must not stay, or a rescue would write it over a newer saved state.
  lastCheckpoint_ = snapshot->bytes <= historyBudget_ / 3 ? snapshot : std::nullopt;
  for (const auto& take : waiting) take(*snapshot, copy.revision());
}

void Workbench::considerCheckpoint() {
  if (isCopying() ||
      secondsSinceCheckpoint_ <
          std::max(kCheckpointSeconds, kSteppingPerCheckpoint * checkpointSeconds_)) {
    return;
  }
  secondsSinceCheckpoint_ = 0;
  if (SnapshotJob::bytesFor(world_) > historyBudget_ / 3) {
    historyLimit_ =
        fmt::format("This grid is too large for checkpoints in {}: going back replays it.",
                    bytesText(historyBudget_));
    return;
  }
  requestCheckpoint();
}

void Workbench::requestCheckpoint() {
  requestSnapshot([this](const Snapshot& snapshot, std::uint64_t /*revision*/) {
    timeline_.addCheckpoint(snapshot);
    keepToBudget();
  });
}

void Workbench::setHistoryBudget(std::uint64_t bytes) {
  historyBudget_ = bytes;
  keepToBudget();
}

void Workbench::keepToBudget() {
  const auto fits = [&] {
    const std::uint64_t bytes = timeline_.bytes();
    // What was opened or drawn cannot be dropped, so it may be past the history's share.
    return historyLease_.tryResize(std::min(bytes, historyBudget_)) && bytes <= historyBudget_;
  };
  while (!fits()) {
    if (timeline_.dropCheckpoint()) {
      historyLimit_ = fmt::format("History has filled its {}: going far back takes longer.",
                                  bytesText(historyBudget_));
    } else if (undo_.size() > 1 && !timeline_.reaches(undo_.front())) {
      dropOldestUndo();
      historyLimit_ = fmt::format("History has filled its {}: the oldest undo steps are gone.",
                                  bytesText(historyBudget_));
    } else {
      return;
    }
  }
}

}  // namespace lifescope
