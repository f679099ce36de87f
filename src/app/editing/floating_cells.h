#pragma once

#include <string_view>

#include "life/core/cells/cell_map.h"
#include "life/world/sketch.h"
#include "life/world/world.h"

namespace lifescope {

/// What pasted cells do to those under their frame.
enum class PasteMode { Or, Copy, Xor, And };

inline constexpr std::array<std::string_view, 4> kPasteModeNames{"Or", "Copy", "Xor", "And"};

/// Cells that a person holds above the world, to move, turn and advance them before dropping them.
/// The world does not change until then, so putting them back costs nothing and loses nothing.
struct FloatingCells {
  /// Cells, and the rectangle that is drawn around them. Both are shown moved by `shift`.
  struct Framed {
    FrozenCells frozen;
    Rect frame;
    Rule rule;  ///< The rule whose states the cells are in, which need not be the world's.
    /// On a triangular grid, any one place whose triangle points down.
    Point down = {};
  };

  Framed start;        ///< At phase 0.
  Framed now = start;  ///< At `phase`.
  Sketch sketch = {};  ///< Of `now`.
  /// The state of each square of the sketch. Empty under two states, or if a square is many cells.
  std::vector<State> states = {};
  Point shift = {};
  Coord slack = 0;  ///< How far `align` has moved the cells to the right.
  /// The `shift` from which the status bar measures how far they have moved.
  Point homeShift = {};
  std::int64_t phase = 0;
  Rect source = {};  ///< The selection that they were lifted from; empty for a paste.
  bool isTurned = false;

  bool followsPointer = false;

  static FloatingCells of(const Framed& cells);
  /// Sets `now`, and brings `sketch` and `states` up to date with it.
  void show(Framed cells);
  /// On a triangular grid, moves the cells by one if their triangles would point the wrong way.
  void align(const Metadata& world);

  bool isLifted() const { return !source.empty(); }
  Rect place() const { return now.frame.moved(shift); }
  /// Lifted cells always drop as `Or`, whatever mode is chosen for pastes.
  PasteMode modeGiven(PasteMode chosen) const { return isLifted() ? PasteMode::Or : chosen; }
};

/// A copy of `cells` in the states of `rule`, moved `by` so much. Every live cell stays alive.
Task<FrozenCells> fittedCopyOf(FloatingCells::Framed cells, Point by, Rule rule,
                               std::shared_ptr<MemoryBudget> budget);

/// The cells of `under` inside `frame`, and outside it, once `pasted` has been dropped there.
Task<CellMap> combined(const CellSource& under, const CellSource& pasted, Rect frame,
                       PasteMode mode);

}  // namespace lifescope
