// Tells from the cells of a few leaves which way their ships fly. Only speed depends on the
// answers.
#pragma once

#include "life/engine/hashlife/leaf_kernel.h"
#include "life/quadtree/quad_counts.h"

namespace lifescope {

/// The generations of a result of four leaves. A drift is how far a ship flies in that time.
inline constexpr int kDriftGenerations = 8;

/// The cells of a leaf that are not dead, a row to a number.
using LeafRows = std::array<std::uint32_t, kLeafSide>;

LeafRows rowsOfLeaf(const Word* leaf, int planes);
/// What the middle of four leaves would hold if all their cells had moved by `drift`.
LeafRows driftedMiddle(const FourLeaves& leaves, int planes, Point drift);

/// Which cells of `result`, the result of `leaves`, belong to ships that fly against `drift`. None,
/// unless all others fly with it.
LeafRows oncomingCells(const FourLeaves& leaves, const Word* result, int planes, Point drift);

/// Looks around some cells, spread evenly through a tree. If many belong to ships that fly toward
/// each other from afar, at the speed of gliders or of the lightweight spaceship, it gives the
/// drift of those that fly one way.
std::optional<Point> driftOfOpposingStreams(const QuadStore& store, QuadCounts& counts, Quad root,
                                            const Rule& rule);

}  // namespace lifescope
