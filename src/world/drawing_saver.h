#pragma once

#include "world/simulation.h"
#include "world/state_store.h"

namespace lifescope {

/// Keeps what was drawn, as it was drawn, among the earlier work. The saved state follows the
/// running world, which may soon look nothing like the drawing, or be dead.
///
/// Editing costs nothing extra: once the world has run on from the last edit, that state is
/// replayed from the timeline in the background. A later edit replaces the file, until the world
/// dies or is replaced. The simulation and the store must outlive this.
class DrawingSaver {
 public:
  /// `view` gives `SavedState::view` as it is now.
  DrawingSaver(const Simulation& simulation, StateStore& store, std::function<std::string()> view)
      : simulation_(&simulation), store_(&store), view_(std::move(view)) {}
  DrawingSaver(const DrawingSaver&) = delete;
  DrawingSaver& operator=(const DrawingSaver&) = delete;
  ~DrawingSaver() = default;

  /// Call it each frame with the time in seconds. It throws if the replay fails, once for each
  /// edit.
  void tick(double now, Deadline deadline);
  bool isBusy() const { return saving_.has_value(); }

  /// Whether the world is just as the drawing that was saved last.
  bool hasSavedPresent() const;
  /// Saves the drawing now if it is due, and leaves its file for good.
  Task<> finish();

 private:
  /// The last edit, if it is not yet saved and the world has run on from it.
  std::optional<Timeline::Position> unsaved() const;
  Task<> save(Timeline::Position edit);

  const Simulation* simulation_;
  StateStore* store_;
  std::function<std::string()> view_;
  /// Weak, so that they keep no history in memory.
  std::weak_ptr<Timeline::Event> saved_;
  std::weak_ptr<Timeline::Event> noticed_;
  double noticedAt_ = 0;
  std::optional<Task<>> saving_;
  bool endsDrawing_ = false;  ///< Whether the world was dead when `saving_` began.
};

}  // namespace lifescope
