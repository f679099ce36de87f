#pragma once

#include <vector>

#include "life/engine/engine.h"

namespace lifescope {

/// Fills `target` with cells of the grid: its top-left cell from `source`, and for each step right
/// or down in the target, a step of `stepRight` or `stepDown` in the source.
struct HaloCopy {
  Rect target;
  Point source;
  Point stepRight{1, 0};
  Point stepDown{0, 1};
};

/// The most `HaloCopy` entries that any topology needs.
inline constexpr int kMaxHaloCopies = 24;

inline Rect cellsOfTile(Point tile) { return Rect::cell(tile).scaled(kTileSide); }

/// How a topology is cut into tiles. Coordinates here count from its origin.
///
/// On a bounded axis the tiles always wrap like a torus, so a torus of whole tiles needs nothing
/// more. Other joined edges get spare cells, and before each pass halo copies of the cells beyond
/// each edge are put there. Beyond a dead edge the kernel masks cells instead. Spare cells hold
/// rubbish at all other times, so every reader masks them.
///
/// Edges look the same all along an unbounded axis. So `size`, `tiles` and `halo` describe a model
/// grid that is three tiles long on such an axis, and `inModel` maps every tile to its middle one.
struct TileLayout {
  /// `deepestPass` is the most generations that the backend can do in a pass.
  TileLayout(const EngineSetup& setup, int deepestPass);

  Topology topology;
  Rect area;  ///< The topology's extent, without spare cells.
  int states;
  int planes;
  bool hasMarks;  ///< Whether only the odd states are alive, and so counted as the population.
  bool deadEdges;
  Coord range;  ///< How far a cell's neighbours reach.
  int depth;    ///< The most generations in a pass that this topology allows.
  Size size;    ///< Of the model grid, in cells.
  Size tiles;   ///< Of the model grid with its spare cells, in tiles.
  std::vector<HaloCopy> halo;

  bool isSparse() const { return !topology.isBounded(); }
  /// Whether a cell has neighbours beyond the eight tiles around its own.
  bool reachesFar() const { return range > kTileSide; }
  Point inModel(Point tile) const {
    return {topology.size.width > 0 ? tile.x : 1, topology.size.height > 0 ? tile.y : 1};
  }
  /// Brings a tile that is past a bounded edge round to the other side.
  Point wrapped(Point tile) const;
  /// Whether advancing this tile reads any halo cell.
  bool needsHalo(Point tile) const;
  bool holdsHalo(Point tile) const;
  /// On a tube, which is a grid with one unbounded axis, the halo cells and the cells that they
  /// copy lie in up to three tiles across the tube. Those tiles must exist together. Returns them
  /// if `tile` is one of them, and otherwise nothing.
  std::vector<Point> seamOf(Point tile) const;
};

}  // namespace lifescope
