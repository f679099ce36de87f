// Commands that show two tabs side by side.
#pragma once

#include "app/session.h"

namespace lifescope::cmd {

/// Copies the world to a new tab, and shows that beside it. Commands then act on the copy.
struct CompareWithCopy {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  enum class Change {
    Nothing,
    OneCell,  ///< The one at the cursor, or else one near the middle of the view that matters.
    Rule,     ///< To `rule`, or else to a neighbour of the present one.
    Engine,   ///< The world goes to the GPU engine, and its copy to the CPU engine.
  };
  Change change = Change::Nothing;
  std::optional<Rule> rule = {};
  Task<> run(Session& session) const;
};

/// Shows another open tab beside this one. Each goes on from the generation that it is at.
struct CompareWithTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  std::size_t index = 0;
  Task<> run(Session& session) const;
};

/// Gives the other side this one's cells, grid and generation. It keeps its rule and its engine.
struct CopyAcross {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static Task<> run(Session& session);
};

/// Undoes `CopyAcross` on the other side, unless that has been changed since.
struct TakeBackCopy {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(Session& session);
};

/// Flies to the cells that differ.
struct ShowDifferences {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(Session& session);
};

/// Shows this tab alone again. The other stays open.
struct StopComparing {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(Session& session);
};

/// Brings the other side to the generation that goes with this one's. The workspace sends it.
struct KeepInStep {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(Session& session);
};

}  // namespace lifescope::cmd
