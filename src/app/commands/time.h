// Commands that run the world, and move along its timeline.
#pragma once

#include "app/command.h"
#include "app/session.h"

namespace lifescope::cmd {

struct ToggleRunning {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static void run(Document& document, const Engines& engines);
};

struct Step {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  Generation generations = 1;
  Task<> run(Simulation& simulation) const;
};

struct StepBack {
  static Task<> run(Simulation& simulation);
};

struct GoToStart {
  static Task<> run(Simulation& simulation);
};

/// Goes back along the timeline, or runs on past its end.
struct GoTo {
  Generation generation = 0;
  bool joinsLast = false;  ///< Makes one undo step of this and the last, as in a drag.
  Task<> run(Simulation& simulation) const;
};

/// Goes to the moment of the last edit, even if the run has since gone on without it.
struct GoToLastEdit {
  static Task<> run(Document& document, Settings& settings, Notices& notices);
};

/// Starts the timeline afresh from the cells as they are.
struct MakeGenerationZero {
  static Task<> run(Document& document, Notices& notices);
};

/// Takes back the last step. While cells float, it only puts them back. Just after `CopyAcross`, it
/// takes that back.
struct Undo {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(Session& session, Document& document, Settings& settings, Notices& notices);
};

struct Redo {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(Document& document, Settings& settings, Notices& notices);
};

}  // namespace lifescope::cmd
