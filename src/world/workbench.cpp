#include "world/workbench.h"

#include <fmt/format.h>

#include "core/text.h"
#include "platform/platform.h"

namespace lifescope {
namespace {

constexpr std::uint64_t kHistoryBudget = 128 << 20;
constexpr std::size_t kMostUndoSteps = 1000;
constexpr Generation kLongestLoggedStep = 100;
constexpr Coord kLargestLoggedGrid = Coord{1024} * 1024;
/// A checkpoint is taken after this much stepping, and never before stepping has taken this many
/// times as long as the last one did. That holds their cost to a twentieth.
constexpr double kCheckpointSeconds = 0.1;
constexpr double kSteppingPerCheckpoint = 20;

}  // namespace

Workbench::Workbench(const Snapshot& start, const EngineFactory& factory, const Progress& progress)
    : world_(start, factory, progress),
      timeline_(start),
      historyBudget_(std::min(kHistoryBudget, hostMemoryBytes() / 16)) {
  world_.watchEdges();
  noteNewState();
}

void Workbench::play(double now) {
  running_ = true;
  runIsUndoable_ = false;
  pacer_.restart(now);
}

void Workbench::noteNewState() {
  world_.expectSummaries();
  timeline_.noteAdvance(world_);
  const Summary summary = world_.summary();
  log_.record({world_.generation(), summary.population, summary.turnover});
}

void Workbench::dropOldestUndo() {
  undo_.pop_front();
  if (undoDepthAtChange_ > 0) --undoDepthAtChange_;
}

void Workbench::undoably(bool joinsLast, const std::function<void()>& action) {
  const Timeline::Position before = timeline_.present(world_);
  const auto record = [&] {
    if (timeline_.present(world_) == before) return;
    if (!joinsLast || undo_.empty()) undo_.push_back(before);
    if (undo_.size() > kMostUndoSteps && !joinsLast) dropOldestUndo();
    redo_.clear();
    runIsUndoable_ = false;
    noteNewState();
  };
  try {
    action();
  } catch (...) {
    record();
    throw;
  }
  record();
}

std::optional<Workbench::Stop> Workbench::tick(double now, Deadline deadline,
                                               const Progress& progress) {
  if (isCopying()) continueCopy(deadline);
  if (!running_ || isCopying()) return std::nullopt;
  const Generation due = pacer_.due(now);
  if (due == 0) return std::nullopt;

  const Generation from = world_.generation();
  const double secondsBefore = world_.stepSeconds();
  running_ = false;  // Stays so if advancing throws.
  undoably(runIsUndoable_, [&] {
    // A last generation on its own gives the births and deaths, and shows whether all is still. It
    // is not worth a pass of its own on a grid that takes longer than a frame.
    const bool wasMidway = world_.cells().isMidway();
    const Generation done = world_.advance(wasMidway ? due : due - 1, deadline, progress);
    if (done < due && !wasMidway && !world_.cells().isMidway()) {
      world_.advance(1, deadline, progress);
    }
  });
  pacer_.complete(world_.generation() - from, now);
  secondsSinceCheckpoint_ += world_.stepSeconds() - secondsBefore;
  if (world_.generation() != from) {
    runIsUndoable_ = true;
    const Summary summary = world_.summary();
    if (summary.population == 0) return Stop::Died;
    if (summary.isStill) return Stop::Still;
    considerCheckpoint();
  }
  running_ = true;
  return std::nullopt;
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
  const double secondsBefore = world_.stepSeconds();
  undoably(false, [&] {
    // A short step on a small grid is cheap enough to give the graph every generation.
    const bool logsEach = generations <= kLongestLoggedStep &&
                          world_.cells().area().size().cells() <= kLargestLoggedGrid;
    if (!logsEach) world_.run(generations - 1, progress);
    for (Generation left = logsEach ? generations : 1; left > 0; --left) {
      world_.run(1, progress);
      noteNewState();
    }
  });
  secondsSinceCheckpoint_ += world_.stepSeconds() - secondsBefore;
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

void Workbench::requestSnapshot(std::function<void(const Snapshot&)> take) {
  waiting_.push_back(std::move(take));
}

void Workbench::continueCopy(Deadline deadline) {
  // If the copy throws, the requests are dropped, so that they do not hold up running for ever.
  auto waiting = std::exchange(waiting_, {});
  std::optional<Snapshot> snapshot = copy_.work(world_, deadline);
  if (!snapshot) {
    waiting_ = std::move(waiting);
    return;
  }
  snapshot->isReproducible = timeline_.isReproducible();
  checkpointSeconds_ = std::exchange(copy_, {}).seconds();
  // An older one must not stay, or a rescue would write it over a newer saved state.
  lastCheckpoint_ = snapshot->bytes <= historyBudget_ / 3 ? snapshot : std::nullopt;
  for (const auto& take : waiting) take(*snapshot);
}

void Workbench::considerCheckpoint() {
  if (secondsSinceCheckpoint_ <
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
  requestSnapshot([this](const Snapshot& snapshot) {
    timeline_.addCheckpoint(snapshot);
    keepToBudget();
  });
}

void Workbench::setHistoryBudget(std::uint64_t bytes) {
  historyBudget_ = bytes;
  keepToBudget();
}

void Workbench::keepToBudget() {
  while (timeline_.bytes() > historyBudget_) {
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
