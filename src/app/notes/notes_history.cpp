#include "app/notes/notes_history.h"

namespace lifescope {

void NotesHistory::apply(Simulation& simulation, const Description& notes) {
  constexpr std::size_t kMostSteps = 50;
  const bool followsLast = simulation.world().revision() == revision_;
  if (!followsLast) earlier_.clear();
  if (earlier_.size() == kMostSteps) earlier_.pop_front();
  if (!isStepOpen_ || earlier_.empty()) {
    earlier_.push_back(simulation.world().metadata().description);
  }
  simulation.describe(notes);
  revision_ = simulation.world().revision();
}

void NotesHistory::change(Simulation& simulation, const Description& notes, bool joinsLast) {
  if (notes == simulation.world().metadata().description) return;
  isStepOpen_ = isStepOpen_ && joinsLast;
  apply(simulation, notes);
  typed_ = notes;
  isStepOpen_ = true;
  undone_.clear();
}

bool NotesHistory::canUndo(const Simulation& simulation) const {
  return !earlier_.empty() && simulation.world().revision() == revision_;
}

bool NotesHistory::canRedo(const Simulation& simulation) const {
  return !undone_.empty() &&
         simulation.present() == Timeline::Position{undoneAtEvent_.lock(), undoneAtGeneration_};
}

bool NotesHistory::undo(Simulation& simulation) {
  if (!canUndo(simulation)) return false;
  undone_.push_back(simulation.world().metadata().description);
  undoneAtEvent_ = simulation.present().event;
  undoneAtGeneration_ = simulation.present().generation;
  simulation.describe(earlier_.back());
  earlier_.pop_back();
  revision_ = simulation.world().revision();
  endStep();
  return true;
}

bool NotesHistory::redo(Simulation& simulation) {
  if (!canRedo(simulation)) return false;
  apply(simulation, undone_.back());
  undone_.pop_back();
  return true;
}

}  // namespace lifescope
