// What lies at and beyond the edges of a grid.
#pragma once

#include "engine/summary.h"

namespace lifescope {

enum class Axes { Bounded, Unbounded };

/// The first generation at which a cell could lie on the last row or column of those axes.
Generation firstContact(const Summary& summary, const Topology& topology, Axes axes);

/// The cells of `rect` and one more all round, with those that the topology puts beyond an edge.
Grid readWithNeighbours(const CellSource& cells, const Topology& topology, const Rect& rect);

/// Whether the next generation has a cell past the last coordinate.
bool isAboutToLeavePlane(const CellSource& cells, const Metadata& metadata);

}  // namespace lifescope
