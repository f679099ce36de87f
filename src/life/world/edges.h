// What lies at and beyond the edges of a grid.
#pragma once

#include "life/engine/summary.h"
#include "life/formats/pattern.h"

namespace lifescope {

/// Whether cells that are moved by `shift` run as before. On a triangular grid, an odd move turns
/// every triangle upside down.
inline bool canShift(const Rule& rule, Point shift) {
  return rule.neighbourhood() != Neighbourhood::Triangular || (shift.x + shift.y) % 2 == 0;
}

enum class Axes { Bounded, Unbounded };

/// The first generation at which a cell could have neighbours past the ends of those axes.
Generation firstContact(const Summary& summary, const Metadata& metadata, Axes axes);

/// How far cells must be moved to keep their shape when they go from a grid with one top-left
/// cell to a grid with another. That is one cell if their triangles point opposite ways, and
/// otherwise nothing.
Point shiftBetweenGrids(const Rule& rule, Point fromCorner, Point toCorner);

/// The cells of `rect` and one more all round, with those that the topology puts beyond an edge.
Grid readWithNeighbours(const CellSource& cells, const Topology& topology, const Rect& rect);

/// Whether the next generation has a cell past the last coordinate. Under a range rule the answer
/// is always yes, so ask only once a cell is within range of that coordinate.
bool isAboutToLeavePlane(const CellSource& cells, const Metadata& metadata);

}  // namespace lifescope
