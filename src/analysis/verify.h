#pragma once

#include <optional>

#include "world/world.h"

namespace lifescope {

struct Mismatch {
  Generation generation = 0;
  Point cell;               ///< The first in reading order.
  std::uint64_t count = 0;  ///< Of all cells that differ.
};

/// Compares every cell of two worlds at the same generation, a piece at a time.
class Comparison {
 public:
  /// Both must outlive it and stay as they are.
  Comparison(const World& a, const World& b);

  /// Gives whether it is complete.
  bool work(Deadline deadline);
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

 private:
  const World* a_;
  const World* b_;
  std::vector<Rect> pieces_;
  std::size_t done_ = 0;
  std::optional<Mismatch> mismatch_;
};

/// Compares two worlds in one go.
std::optional<Mismatch> compareWorlds(const World& a, const World& b,
                                      const Progress& progress = {});

struct VerifyPlan {
  Generation generations = 0;
  /// Generations between comparisons. By default the gaps are 1, 2, 3 and so on, which tries every
  /// length of pass.
  std::optional<Generation> every = {};
};

/// Runs both kinds of engine from `start`, and finds the first generation at which they differ.
std::optional<Mismatch> verify(const Snapshot& start, const EngineFactory& tested,
                               const EngineFactory& judge, const VerifyPlan& plan,
                               const Progress& progress = {});

/// The reference engine, unless it would take more than about half a minute and the CPU engine is
/// not the one under test.
EngineKind judgeFor(EngineKind tested, const Snapshot& start, Generation generations);

/// "At generation 5, 3 cells differ; the first is (1, 2)."
std::string mismatchText(const Mismatch& mismatch);

}  // namespace lifescope
