// What is left of a pattern when History's or Super's marks are dropped. Of those, only walls
// change what lives. The studies leave out the rest, since a trail would keep a pattern from ever
// repeating.
#pragma once

#include "life/world/world.h"

namespace lifescope {

/// The cells in odd states, as live ones. The source must outlive it.
class LiveCells final : public CellSource {
 public:
  explicit LiveCells(const CellSource& marked) : marked_(&marked) {}

  Rect bounds() const override { return boundsIn(kPlane); }
  std::vector<Rect> pieces() const override { return marked_->pieces(); }
  Grid read(const Rect& rect) const override;

 private:
  const CellSource* marked_;
};

/// Whether the rule has marks other than walls.
inline bool leavesTrails(const Rule& rule) {
  return rule.marks() != Marks::None && rule.marks() != Marks::Walls;
}

/// The live cells and the walls among `marked`, in states 1 and 6.
Task<CellMap> liveCellsAndWalls(const CellSource& marked);

// In the next two a tree stays a tree, and a snapshot with nothing to drop is given back as it is.

/// The live cells under the base rule.
Task<Snapshot> withoutMarks(Snapshot marked);
/// The live cells and the walls, under a rule that leaves no trail. With no walls, that is the base
/// rule.
Task<Snapshot> withWallsOnly(Snapshot marked);

}  // namespace lifescope
