#pragma once

#include <deque>
#include <functional>
#include <string>

#include "world/pacer.h"
#include "world/population_log.h"
#include "world/snapshot_job.h"
#include "world/standstill.h"

namespace lifescope {

/// A world as a person works on it: running against the clock, with undo and a timeline. It is all
/// that the window does to cells, without the window.
class Workbench {
 public:
  using Stop = Standstill;
  /// It is given a snapshot, and the revision of the world that it shows.
  using SnapshotTaker = std::function<void(const Snapshot&, std::uint64_t)>;

  Workbench(const Snapshot& start, const EngineFactory& factory, const Progress& progress = {});

  const World& world() const { return world_; }
  const Timeline& timeline() const { return timeline_; }
  const PopulationLog& populationLog() const { return log_; }
  Pacer& pacer() { return pacer_; }
  const Pacer& pacer() const { return pacer_; }

  bool isRunning() const { return running_; }
  /// `now` is in seconds, on any clock that the caller keeps to.
  void play(double now);
  void pause() { running_ = false; }
  /// One frame's work, which never waits for the card past `deadline`. It pauses itself, and says
  /// why, when there is nothing more to see. If the pattern outgrows its room it pauses and throws.
  std::optional<Stop> tick(double now, Deadline deadline, const Progress& progress = {});
  /// With either, `tick` has work even while paused.
  bool isCopying() const { return !waiting_.empty(); }
  bool awaitsCounts() const { return world_.lastSummary().generation != world_.generation(); }

  /// Each of these can be undone. With `joinsLast`, as for the later parts of a stroke, one undo
  /// takes back this change and the one before.
  void change(Timeline::Change change, const Progress& progress = {}, bool joinsLast = false);
  void step(Generation generations, const Progress& progress = {});
  /// Back or forward along the timeline, and on past its end.
  void goTo(Generation generation, const Progress& progress = {}, bool joinsLast = false);

  /// As in `World`. Edges are watched anew after each change and each trip in time.
  std::optional<Generation> takeEdgeContact() { return world_.takeEdgeContact(); }
  void setFactory(const EngineFactory& factory, const Progress& progress = {});

  bool canUndo() const { return !undo_.empty(); }
  bool canRedo() const { return !redo_.empty(); }
  void undo(const Progress& progress = {}) { swapWith(undo_, redo_, progress); }
  void redo(const Progress& progress = {}) { swapWith(redo_, undo_, progress); }

  Snapshot snapshot(const Progress& progress = {}) const;
  /// Calls `take` with the state of the world in a later `tick`. Running goes on meanwhile, if
  /// the engine can set its cells aside.
  void requestSnapshot(SnapshotTaker take);
  /// Running asks for these by itself, as often as they are cheap.
  void requestCheckpoint();
  /// The newest state that is held outside the engine, for when the engine is lost.
  const std::optional<Snapshot>& lastCheckpoint() const { return lastCheckpoint_; }

  void setHistoryBudget(std::uint64_t bytes);
  /// What the budget has cost the user so far; empty if nothing.
  const std::string& historyLimit() const { return historyLimit_; }

 private:
  using Stack = std::deque<Timeline::Position>;

  /// Runs `action`, and makes the state before it the next to undo to if it got anywhere.
  void undoably(bool joinsLast, const std::function<void()>& action);
  void swapWith(Stack& from, Stack& to, const Progress& progress);
  void dropOldestUndo();
  void record(const Timeline::Position& before, bool joinsLast);
  /// Waits for the present counts.
  void noteNewState();
  void advance(double now, Deadline deadline);
  std::optional<Stop> takeCounts(const Progress& progress);
  double workSeconds() const;
  void continueCopy(Deadline deadline);
  void considerCheckpoint();
  void keepToBudget();

  World world_;
  Timeline timeline_;
  Stack undo_;
  Stack redo_;
  std::size_t undoDepthAtChange_ = 0;
  PopulationLog log_;
  Pacer pacer_;
  bool running_ = false;
  bool runIsUndoable_ = false;  ///< Whether the present run has its entry in `undo_`.
  Generation lastLively_ = 0;   ///< The last generation of this run that was counted.

  SnapshotJob copy_;
  std::vector<SnapshotTaker> waiting_;
  std::optional<Snapshot> lastCheckpoint_;
  double secondsSinceCheckpoint_ = 0;
  double checkpointSeconds_ = 0;
  std::uint64_t historyBudget_;
  MemoryLease historyLease_;
  std::string historyLimit_;
};

}  // namespace lifescope
