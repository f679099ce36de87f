#pragma once

#include "world/state_store.h"
#include "world/workbench.h"

namespace lifescope {

/// Decides when a workbench is saved. Both it and the store must outlive this.
class Autosaver {
 public:
  Autosaver(Workbench& workbench, StateStore& store) : workbench_(&workbench), store_(&store) {}

  /// Call it each frame with the time in seconds and the view. Throws if the last save failed; the
  /// save is tried again later.
  void tick(double now, const std::string& view);
  /// Saves what has changed, and waits for it.
  void saveNow(const std::string& view, const Progress& progress = {});
  /// Takes the present state as the one on disk.
  void markSaved(const std::string& view);

 private:
  bool isSaved(const std::string& view) const;

  Workbench* workbench_;
  StateStore* store_;
  std::uint64_t savedRevision_ = 0;
  std::string savedView_;
  std::optional<double> changedAt_;
  double delay_ = 0;
};

}  // namespace lifescope
