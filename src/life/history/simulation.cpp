#include "life/history/simulation.h"

namespace lifescope {

Simulation::Simulation(World world, const Snapshot& start)
    : world_(std::move(world)), timeline_(start), budget_(world_.factory().memory) {
  budget_.allowFor(world_.cells().copyBytes());
  watchEdges();
  noteNewState();
}

void Simulation::play(double now) {
  gaps_.stop();
  runHasUndoStep_ = false;
  runner_.play(world_, now);
}

void Simulation::watchEdges() {
  world_.watchEdges();
  hasReportedEdge_ = false;
}

void Simulation::reportEdgeContact() {
  const std::optional<Generation> contact = world_.edgeContact();
  if (contact && !std::exchange(hasReportedEdge_, true)) {
    listener_({SimulationEvent::Kind::ReachedEdge, *contact});
  }
}

void Simulation::reportLeftEdit() {
  if (undo_.hasJustLeftLastEdit(timeline_)) {
    listener_({SimulationEvent::Kind::LeftEdit, lastEdit()->generation});
  }
}

void Simulation::noteNewState() {
  world_.describe(timeline_.description());  // A checkpoint may have had older notes.
  world_.takeSummaries(kNoDeadline);
  timeline_.noteAdvance(world_);
  const Summary summary = world_.summary();
  log_.record({world_.generation(), summary.population, summary.turnover});
  runner_.noteNewState(world_);
  reportEdgeContact();
}

void Simulation::forgetOtherBranch(const Timeline::Position& left) {
  if (left.event == present().event || left.event == present().event->parent) return;
  const std::optional<Generation> parting = Timeline::partingOf(left, present());
  log_.forgetFrom(parting ? *parting + 1 : 0);
}

Task<> Simulation::undoably(bool joinsLast, Task<> action) {
  const Timeline::Position before = present();
  const auto finish = [&] {
    if (present() == before) return;
    undo_.record(before, joinsLast);
    forgetOtherBranch(before);
    runHasUndoStep_ = false;
    noteNewState();
    reportLeftEdit();
  };
  try {
    co_await std::move(action);
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

// `advance` returns before a GPU has done the work, so the world's own measure may be too low.
double Simulation::workSeconds() const {
  return std::max(world_.stepSeconds(), world_.cells().times().working);
}

void Simulation::advance(double now, Deadline deadline) {
  const Timeline::Position before = present();
  const double secondsBefore = workSeconds();
  const auto finish = [&] {
    if (world_.generation() == before.generation) return;
    undo_.record(before, std::exchange(runHasUndoStep_, true));
    timeline_.noteAdvance(world_);
    reportLeftEdit();
  };
  try {
    runner_.advance(world_, now, deadline);
  } catch (const CellsLost&) {
    throw;
  } catch (...) {
    finish();
    noteNewState();
    throw;
  }
  finish();
  snapshots_.noteStepping(workSeconds() - secondsBefore);
  if (world_.generation() != before.generation) considerCheckpoint();
}

Task<std::optional<Standstill>> Simulation::tick(double now, Deadline deadline) {
  constexpr double kCopySecondsWhileRunning = 0.003;
  std::optional<Standstill> stop = co_await runner_.logCounts(world_, timeline_, log_);
  if (!stop) {
    const auto runs = [&] { return isRunning() && !snapshots_.holdsWorld(); };
    if (runs()) advance(now, deadline);
    if (snapshots_.isBusy()) {
      snapshots_.work(world_, timeline_, runs() ? deadlineIn(kCopySecondsWhileRunning) : deadline,
                      budget_.largestCheckpoint());
    } else if (gaps_.isBusy()) {
      fillGaps(deadline);
    } else {
      gaps_.rest();
    }
    stop = co_await runner_.logCounts(world_, timeline_, log_);
  }
  reportEdgeContact();
  co_return stop;
}

Task<> Simulation::perform(Timeline::Change change) {
  const bool startsAfresh = std::holds_alternative<Snapshot>(change);
  const bool isEdit = std::holds_alternative<Edit>(change);
  gaps_.stop();
  co_await timeline_.perform(world_, std::move(change));
  watchEdges();
  if (isEdit) undo_.setLastEdit(present());
  if (!startsAfresh) co_return;
  undo_.setLastEdit(std::nullopt);
  log_.clear();
  snapshots_.forgetLatest();
  budget_.forgetCost();
}

Task<> Simulation::change(Timeline::Change change, bool joinsLast) {
  co_await undoably(joinsLast, perform(std::move(change)));
  undo_.endChange(joinsLast);
  if (budget_.wantsKeyframe(timeline_, world_)) {
    try {
      Snapshot keyframe = co_await snapshot();
      timeline_.addKeyframe(std::move(keyframe));
    } catch (const Cancelled&) {
      // The change is whole by now, and the next one makes up for the keyframe.
    }
  }
  keepToBudget();
}

Task<> Simulation::runWithCheckpoints(Generation generations) {
  constexpr double kLongestSlice = 0.05;
  Task<> run = world_.run(generations);
  Progress progress("Running", 0);
  for (bool hasEnded = generations == 0; !hasEnded; progress = run.progress()) {
    const Deadline deadline = co_await progress;
    const double secondsBefore = workSeconds();
    hasEnded = run.resume(std::min(deadline, deadlineIn(kLongestSlice)));
    snapshots_.noteStepping(workSeconds() - secondsBefore);
    if (hasEnded) run.result();
    if (hasEnded || !hasCheckpoints() || Timeline::isSaved(present()) ||
        !snapshots_.hasEarnedCheckpoint()) {
      continue;
    }
    const auto start = Clock::now();
    const Snapshot checkpoint = co_await world_.snapshot();
    snapshots_.noteCopy(secondsSince(start));
    timeline_.noteAdvance(world_);
    timeline_.addCheckpoint(checkpoint);
    keepToBudget();
  }
}

Task<> Simulation::runLogged(Generation generations) {
  constexpr Generation kLongestLoggedStep = 100;
  const bool logsEach =
      generations <= kLongestLoggedStep && world_.cells().cellsInPieces() <= kLargestLoggedGrid;
  const Generation logged = logsEach ? generations : std::min<Generation>(generations, 1);
  co_await runWithCheckpoints(generations - logged);
  const double secondsBefore = workSeconds();
  for (Generation i = 0; i < logged; ++i) {
    co_await world_.run(1);
    noteNewState();
  }
  snapshots_.noteStepping(workSeconds() - secondsBefore);
}

Task<> Simulation::step(Generation generations) {
  pause();
  gaps_.stop();
  co_await undoably(false, runLogged(generations));
  considerCheckpoint();
}

void Simulation::fillGaps(Deadline deadline) {
  constexpr double kLongestSlice = 0.02;
  do {
    gaps_.work(std::min(deadline, deadlineIn(kLongestSlice)));
    keepToBudget();
  } while (gaps_.isBusy() && !gaps_.progress().isWaiting && Clock::now() < deadline);
}

Task<> Simulation::stepBackTo(Timeline::Position target) {
  /// A step that is over sooner spends the rest on the next ones, which may follow with no pause.
  /// With the last slice and the count, the step then stays under 0.2 s.
  constexpr double kSecondsOfStep = 0.14;
  const Deadline end = deadlineIn(kSecondsOfStep);
  gaps_.aim(target, world_.factory(), budget_.roomFor(world_.cells().copyBytes()));
  while (gaps_.holdsStep()) {
    const Deadline deadline = co_await gaps_.progress();
    gaps_.work(std::min(deadline, deadlineIn(kSecondsOfStep)));
    keepToBudget();
  }
  bool isShortOfMemory = false;
  try {
    co_await timeline_.travel(world_, target);
  } catch (const InputError&) {
    if (!gaps_.isBusy()) throw;
    isShortOfMemory = true;
  }
  if (isShortOfMemory) {
    gaps_.stop();
    co_await timeline_.travel(world_, target);
  }
  try {
    while (gaps_.isBusy() && Clock::now() < end) {
      const Deadline deadline = co_await gaps_.progress();
      fillGaps(std::min(deadline, end));
    }
  } catch (const Cancelled&) {
    gaps_.stop();  // The step itself is whole.
  }
}

Task<> Simulation::travel(Timeline::Position target) {
  if (target.generation + 1 == world_.generation() && hasCheckpoints() &&
      timeline_.reaches(target)) {
    try {
      co_await stepBackTo(std::move(target));
    } catch (...) {
      gaps_.stop();
      throw;
    }
  } else {
    gaps_.stop();
    const auto start = Clock::now();
    co_await timeline_.travel(world_, std::move(target));
    snapshots_.noteStepping(secondsSince(start));
  }
}

Task<> Simulation::travelTo(Timeline::Position position, Generation generation) {
  pause();
  co_await travel(std::move(position));
  watchEdges();
  if (generation > world_.generation()) {
    co_await runWithCheckpoints(generation - world_.generation());
  }
  considerCheckpoint();
}

Task<> Simulation::goTo(Generation generation, bool joinsLast) {
  co_await undoably(joinsLast, travelTo(timeline_.at(generation), generation));
}

Task<> Simulation::runAgainFrom(Generation generation, double now) {
  co_await goTo(generation, true);
  play(now);
  runHasUndoStep_ = true;
}

void Simulation::describe(const Description& description) {
  timeline_.describe(description);
  world_.describe(description);
}

Task<> Simulation::goToLastEdit() {
  if (lastEdit()) {
    co_await undoably(false, travelTo(*lastEdit(), 0));
  }
}

Task<> Simulation::setFactory(EngineFactory factory) {
  gaps_.stop();
  co_await world_.setFactory(std::move(factory));
  watchEdges();
}

Task<> Simulation::undoOrRedo(UndoHistory::Way way) {
  const std::optional<Timeline::Position> target = undo_.next(way);
  if (!target) co_return;
  pause();
  const Timeline::Position before = present();
  const auto finish = [&](bool hasArrived) {
    undo_.noteStep(way, before, hasArrived);
    timeline_.dropLaterChanges(world_);
    watchEdges();
    forgetOtherBranch(before);
    noteNewState();
    // An edit that was undone is no longer the last edit.
    const Timeline::Position drawn = timeline_.drawnState();
    undo_.setLastEdit(drawn.event->parent ? std::optional(drawn) : std::nullopt);
  };
  try {
    co_await travel(*target);
  } catch (...) {
    if (present() != before) finish(false);
    throw;
  }
  finish(true);
}

Task<Snapshot> Simulation::snapshot() const {
  Snapshot present = co_await world_.snapshot();
  present.origin = timeline_.originAt(world_.generation());
  co_return present;
}

void Simulation::considerCheckpoint() {
  if (!snapshots_.hasEarnedCheckpoint()) return;
  if (hasCheckpoints()) {
    requestCheckpoint();
  } else {
    budget_.noteWorldTooLarge();
  }
}

void Simulation::requestCheckpoint() {
  requestSnapshot([this](const Snapshot& snapshot, std::uint64_t /*revision*/) {
    timeline_.addCheckpoint(snapshot);
    keepToBudget();
  });
}

void Simulation::keepToBudget() {
  budget_.allowFor(world_.cells().copyBytes());
  if (!budget_.enforce(timeline_, undo_)) return;
  gaps_.stop();  // The timeline may now start later than a gap.
  listener_({SimulationEvent::Kind::LostUndo});
}

}  // namespace lifescope
