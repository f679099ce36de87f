// Flat answers from a tree.
#pragma once

#include "quadtree/quad_counts.h"

namespace lifescope {

/// A tree with more tiles than this is never gone through tile by tile.
inline constexpr std::uint64_t kMostListedTiles = 1 << 23;

/// As in `CellSource`.
Grid readTree(const TreeView& tree, const Rect& rect);
/// `whole` counts the root, whatever the clip.
std::vector<Rect> piecesOfTree(const TreeView& tree, const QuadCount& whole);
Rect boundsOfTree(const TreeView& tree, const QuadCount& whole);

}  // namespace lifescope
