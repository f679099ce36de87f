// Checks one engine against another, cell by cell.
#pragma once

#include <optional>

#include "life/world/world.h"

namespace lifescope {

struct Mismatch {
  Generation generation = 0;
  Point cell;               ///< The first cell that differs, in reading order.
  std::uint64_t count = 0;  ///< How many cells differ.
};

/// Compares every cell of two worlds at the same generation. Both must stay as they are meanwhile.
Task<std::optional<Mismatch>> compareWorlds(const World& a, const World& b);

struct VerifyPlan {
  Generation generations = 0;
  /// Generations between comparisons. By default the gaps are 1, 2, 3 and so on, which tries every
  /// length of pass.
  std::optional<Generation> every = {};
};

/// Runs the `tested` engine and the `judge` from `start`, and finds the first generation at which
/// they differ.
Task<std::optional<Mismatch>> verify(Snapshot start, EngineFactory tested, EngineFactory judge,
                                     VerifyPlan plan);

/// The engine to check `tested` against: the reference engine, unless it would take more than about
/// half a minute and the CPU engine is not the one under test.
EngineType judgeFor(EngineType tested, const Snapshot& start, Generation generations);

/// A sentence such as "At generation 5, 3 cells differ; the first is (1, 2)."
std::string mismatchText(const Mismatch& mismatch);

}  // namespace lifescope
