// Runs a small pattern by itself, with no engine, to see whether it comes back.
#pragma once

#include <optional>
#include <vector>

#include "life/analysis/objects/shape.h"
#include "life/core/generation.h"
#include "life/rules/rule.h"

namespace lifescope {

/// Whether a `ShapeStepper` can run this rule, so that its patterns can be split into objects. That
/// holds on the 3x3 neighbourhood for two states, Generations, History and Super.
inline bool hasObjects(const Rule& rule) { return rule.lifeLikeBase() != nullptr; }

/// Advances shapes under one rule, in a time that follows their cells and not their box. Under
/// History and Super it keeps only the live cells.
class ShapeStepper {
 public:
  /// On the plane, with no walls. `oddGeneration` is that of the shapes at their start.
  explicit ShapeStepper(const Rule& rule, bool oddGeneration = false);

  /// A copy of this stepper for a grid that ends in dead edges at `extent` and has History's
  /// `walls`.
  ShapeStepper confined(const Rect& extent, Shape walls) const;

  /// The shape one generation later, given how many have passed since the start.
  Shape advance(const Shape& shape, int elapsed) const;
  /// Whether a cell with this configuration around it lives in the next generation.
  bool lives(unsigned configuration, int elapsed) const {
    return tables_.at(elapsed % 2)[configuration];
  }
  /// False for a wall, and beyond a dead edge.
  bool canLive(Point cell) const;
  /// Whether even and odd generations differ, as under some B0 rules.
  bool alternates() const { return tables_[0] != tables_[1]; }

 private:
  /// Appends the next generation's row `y`, given this generation's rows from `y - 1` to `y + 1`.
  void advanceRow(std::array<std::span<const Cell>, 3> rows, Coord y, int elapsed,
                  Shape& next) const;
  State nextState(Point cell, State own, bool isFavoured) const;

  std::array<RuleTable, 2> tables_;  ///< For an even and an odd number of generations passed.
  int states_;
  State stateMask_;  ///< The bits of a state that count: with marks, only whether it is odd.
  unsigned neighbours_;
  Rect extent_ = kPlane;
  Shape walls_;
};

/// A shape that comes back, perhaps elsewhere.
struct Cycle {
  std::vector<Shape> phases;
  Point displacement;

  int period() const { return static_cast<int>(phases.size()); }
  /// The box around all phases.
  Rect envelope() const;
  /// The shape so many generations after the first phase, or if negative before it.
  Shape after(std::int64_t generations) const;
};

/// Empty if the shape does not come back within `maxPeriod` generations.
std::optional<Cycle> findCycle(const Shape& shape, const ShapeStepper& stepper, int maxPeriod);

}  // namespace lifescope
