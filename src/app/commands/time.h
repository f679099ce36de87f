// Commands that run the world, and move along its timeline.
#pragma once

#include "app/command.h"
#include "app/workspace_parts.h"

namespace lifescope::cmd {

struct ToggleRunning {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static void run(WorkspaceParts& parts);
};

struct Step {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  Generation generations = 1;
  Task<> run(WorkspaceParts& parts) const;
};

struct StepBack {
  static Task<> run(WorkspaceParts& parts);
};

struct GoToStart {
  static Task<> run(WorkspaceParts& parts);
};

/// Back along the timeline, or on past its end.
struct GoTo {
  Generation generation = 0;
  bool joinsLast = false;  ///< As while the timeline is dragged: one undo takes back both.
  Task<> run(WorkspaceParts& parts) const;
};

/// To the moment of the last edit, even if the run has since gone on without it.
struct GoToLastEdit {
  static Task<> run(WorkspaceParts& parts);
};

/// Starts the timeline afresh from the cells as they are.
struct MakeGenerationZero {
  static Task<> run(WorkspaceParts& parts);
};

/// While cells float, it only puts them back.
struct Undo {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(WorkspaceParts& parts);
};

struct Redo {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(WorkspaceParts& parts);
};

}  // namespace lifescope::cmd
