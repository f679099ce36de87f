#pragma once

#include <functional>

#include "life/history/simulation.h"
#include "life/saving/state_store.h"

namespace lifescope {

/// Keeps the saved state up to date with a simulation. The simulation and the store must outlive
/// this.
class Autosaver {
 public:
  /// `view` gives `SavedState::view` as it is now.
  Autosaver(Simulation& simulation, StateStore& store, std::function<std::string()> view)
      : simulation_(&simulation), store_(&store), view_(std::move(view)) {}

  /// Starts a save if one is due, and lets the store write. Call it each frame with the time in
  /// seconds. `isInCommand` says that a task of the simulation is paused midway; only edits are
  /// saved then, and not the passing of generations. Throws if the last save failed, which is tried
  /// again later.
  void tick(double now, Deadline deadline, bool isInCommand = false);
  /// True while `tick` is copying the world itself, and so should be called without a wait.
  bool isCopying() const { return copy_.has_value(); }
  /// Saves the world and the view if either has changed, and waits for the write.
  void saveNow();
  /// Notes that the present world and view are already on disk.
  void markSaved();

 private:
  bool isSaved() const;
  void save(const Snapshot& snapshot, std::uint64_t revision);
  void continueCopy(Deadline deadline);
  /// Gives the seconds from a change to its save.
  double delay() const;

  Simulation* simulation_;
  StateStore* store_;
  std::function<std::string()> view_;
  std::uint64_t savedRevision_ = 0;
  std::uint64_t savedEditRevision_ = 0;
  std::string savedView_;
  std::optional<double> changedAt_;
  double nextLook_ = 0;
  /// The copy of the world that is saved during a command, when the simulation makes no snapshots.
  std::optional<SnapshotJob> copy_;
};

}  // namespace lifescope
