#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.h"

namespace lifescope {

/// A tile's number, in reading order.
using TileIndex = std::int32_t;

/// Fills `target` with cells of the grid: its top-left cell from `source`, and for each step right
/// or down in the target, a step of `stepRight` or `stepDown` in the source.
struct GhostCopy {
  Rect target;
  Point source;
  Point stepRight{1, 0};
  Point stepDown{0, 1};
};

/// No topology needs more.
inline constexpr int kMaxGhostCopies = 24;

/// How a grid is stored as tiles. Coordinates here count from its top-left cell.
///
/// The tiles always wrap like a torus, so a torus of whole tiles needs nothing more. Other joined
/// edges get spare cells, and before each pass ghost copies of the cells beyond each edge are put
/// there. Beyond a dead edge the kernel masks cells instead. Spare cells hold rubbish at all other
/// times, so every reader masks them.
struct TileLayout {
  /// `deepestPass` is the most generations that the backend can do in a pass.
  TileLayout(const EngineSetup& setup, int deepestPass);

  Size size;
  int planes;
  bool deadEdges;
  bool plainTorus;
  int depth;  ///< The most generations in a pass that this topology allows.
  /// False if ghosts are only right for one generation, so the edge cannot be probed for two.
  bool canProbeEdges = true;
  Size tiles;
  std::vector<GhostCopy> ghosts;

  TileIndex tileCount() const { return static_cast<TileIndex>(tiles.cells()); }
  TileIndex indexOf(Point tile) const {
    return static_cast<TileIndex>(tile.y * tiles.width + tile.x);
  }
  Point tileAt(TileIndex index) const { return {index % tiles.width, index / tiles.width}; }
  Rect cellsOf(TileIndex index) const { return Rect::cell(tileAt(index)).scaled(kTileSide); }
  Rect area() const { return Rect::at({}, size); }
  /// Whether advancing this tile reads any ghost.
  bool needsGhosts(TileIndex index) const;
};

}  // namespace lifescope
