#pragma once

#include <deque>

#include "life/history/simulation.h"

namespace lifescope {

/// Undo and redo for a pattern's notes and labels.
///
/// Notes hold for every generation, so they are no part of the simulation's undo. A change to them
/// can be undone only until the cells change or run. So undoing many edits never takes the notes
/// back with them.
class NotesHistory {
 public:
  /// Changes the notes. With `joinsLast`, this and the change before it are one step to undo.
  void change(Simulation& simulation, const Description& notes, bool joinsLast = false);
  /// Makes the next change an undo step of its own, even with `joinsLast`.
  void endStep() { isStepOpen_ = false; }

  /// Whether these are the notes as the latest `change` left them.
  bool wereTyped(const Description& notes) const { return typed_ == notes; }
  bool canUndo(const Simulation& simulation) const;
  /// True while the simulation is where the change was undone, even if it has been elsewhere since.
  bool canRedo(const Simulation& simulation) const;
  /// Each returns whether there was a change to undo or redo.
  bool undo(Simulation& simulation);
  bool redo(Simulation& simulation);

 private:
  void apply(Simulation& simulation, const Description& notes);

  std::optional<Description> typed_;
  std::deque<Description> earlier_;
  std::uint64_t revision_ = 0;  ///< `World::revision` just after the notes last changed.
  bool isStepOpen_ = false;
  std::deque<Description> undone_;
  std::weak_ptr<Timeline::Event> undoneAtEvent_;
  Generation undoneAtGeneration_ = 0;
};

}  // namespace lifescope
