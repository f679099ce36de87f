#pragma once

#include <functional>
#include <string>

#include "life/history/gap_filler.h"
#include "life/history/history_budget.h"
#include "life/history/runner.h"
#include "life/history/snapshot_queue.h"

namespace lifescope {

/// A side effect of running or changing a simulation, which its user should be told of.
struct SimulationEvent {
  enum class Kind {
    ReachedEdge,  ///< The first cell reached a bounded edge, at `generation`.
    LeftEdit,     ///< The world has run on without the last edit, which was made at `generation`.
    LostUndo,     ///< The history's budget has cost the oldest undo steps.
  };

  Kind kind;
  Generation generation = 0;
};

/// A world with a past. Every change and every run goes through this class, which records it on the
/// `Timeline` and in the `UndoHistory`. A `Runner` keeps the pace, a `SnapshotQueue` makes the
/// copies, a `GapFiller` keeps steps back quick, and a `HistoryBudget` bounds the memory. Only one
/// task may be under way at a time.
class Simulation {
 public:
  using Listener = std::function<void(const SimulationEvent&)>;

  /// `world` must be as `start` shows it.
  Simulation(World world, const Snapshot& start);
  Simulation(const Snapshot& start, const EngineFactory& factory)
      : Simulation(World(start, factory), start) {}

  /// The listener is called from inside the task that caused the event.
  void setListener(Listener listener) { listener_ = std::move(listener); }

  const World& world() const { return world_; }
  const Timeline& timeline() const { return timeline_; }
  Timeline::Position present() const { return timeline_.present(world_); }
  const PopulationLog& populationLog() const { return log_; }
  PopulationLog& populationLog() { return log_; }
  Pacer& pacer() { return runner_.pacer(); }
  const Pacer& pacer() const { return runner_.pacer(); }

  bool isRunning() const { return runner_.isRunning(); }
  bool awaitsCompiler() const { return runner_.awaitsCompiler(); }
  /// `now` is in seconds, on any clock that the caller keeps to.
  void play(double now);
  void pause() { runner_.pause(); }
  void limitRun(RunLimits limits) { runner_.limit(limits); }
  /// Does one frame's running and copying, and never waits for the GPU past `deadline`. If the
  /// world has died or stands still, it pauses and says which. If the pattern outgrows its memory,
  /// it pauses and throws.
  Task<std::optional<Standstill>> tick(double now, Deadline deadline);
  /// True while a requested snapshot or the checkpoints for the next steps back are unfinished, so
  /// `tick` must be called even when paused.
  bool needsTime() const { return snapshots_.isBusy() || gaps_.isBusy(); }
  /// True while the present generation's counts have yet to come in. Only a `tick` takes them.
  bool awaitsCounts() const { return world_.lastSummary().generation != world_.generation(); }

  /// A change, a step and a move in time can each be undone. With `joinsLast`, as for the later
  /// parts of a stroke, one undo takes back this one and the one before.
  Task<> change(Timeline::Change change, bool joinsLast = false);
  Task<> step(Generation generations);
  /// Goes back or forward along the timeline, and runs on past its end.
  Task<> goTo(Generation generation, bool joinsLast = false);
  /// Goes back and runs on, all within the run's one undo step.
  Task<> runAgainFrom(Generation generation, double now);
  /// Changes the name, author and comments at every generation since the world was opened. Undo
  /// leaves them as they are.
  void describe(const Description& description);
  /// Moves the cells to another engine. The timeline does not change.
  Task<> setFactory(EngineFactory factory);

  const std::optional<Timeline::Position>& lastEdit() const { return undo_.lastEdit(); }
  Task<> goToLastEdit();
  bool canUndo() const { return undo_.next(UndoHistory::Way::Undo).has_value(); }
  bool canRedo() const { return undo_.next(UndoHistory::Way::Redo).has_value(); }
  Task<> undo() { return undoOrRedo(UndoHistory::Way::Undo); }
  Task<> redo() { return undoOrRedo(UndoHistory::Way::Redo); }

  Task<Snapshot> snapshot() const;
  /// Has a later `tick` give `receiver` the state of the world. The run goes on meanwhile, if the
  /// engine can set its cells aside.
  void requestSnapshot(SnapshotQueue::Receiver receiver) {
    snapshots_.request(std::move(receiver));
  }
  /// Adds a checkpoint to the timeline. A run asks for these by itself, as often as they are cheap.
  void requestCheckpoint();
  /// The newest state that is held outside the engine, for when the engine is lost.
  const std::optional<Snapshot>& lastCheckpoint() const { return snapshots_.latest(); }

  /// Whether copies of this world are small enough for the history.
  bool hasCheckpoints() const { return world_.cells().copyBytes() <= budget_.largestCheckpoint(); }
  /// A sentence on what the history's budget has cost the user; empty if nothing.
  const std::string& historyLimit() const { return budget_.cost(); }

 private:
  /// Runs `action`. If that got anywhere, the state before it becomes the next to undo to.
  Task<> undoably(bool joinsLast, Task<> action);
  Task<> perform(Timeline::Change change);
  /// Runs on. A short step on a small grid logs the counts of each generation, and any other only
  /// those of its last.
  Task<> runLogged(Generation generations);
  /// Runs on, and leaves checkpoints as often as they are cheap.
  Task<> runWithCheckpoints(Generation generations);
  Task<> travel(Timeline::Position target);
  /// Goes one generation back, and prepares checkpoints for the steps that may follow.
  Task<> stepBackTo(Timeline::Position target);
  void fillGaps(Deadline deadline);
  /// Goes to `position`, and runs on from there if `generation` is later.
  Task<> travelTo(Timeline::Position position, Generation generation);
  Task<> undoOrRedo(UndoHistory::Way way);
  void advance(double now, Deadline deadline);
  /// Waits for the present counts, and logs them.
  void noteNewState();
  /// Drops the logged counts of the branch that the world has just left.
  void forgetOtherBranch(const Timeline::Position& left);
  void watchEdges();
  void reportEdgeContact();
  void reportLeftEdit();
  /// The time spent on generations so far.
  double workSeconds() const;
  void considerCheckpoint();
  void keepToBudget();

  World world_;
  Timeline timeline_;
  PopulationLog log_;
  Runner runner_;
  UndoHistory undo_;
  SnapshotQueue snapshots_;
  GapFiller gaps_;
  HistoryBudget budget_;
  Listener listener_ = [](const SimulationEvent&) {};
  bool runHasUndoStep_ = false;
  bool hasReportedEdge_ = false;
};

}  // namespace lifescope
