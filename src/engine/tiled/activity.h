#pragma once

#include "engine/tiled/tile_set.h"

namespace lifescope {

/// Decides which tiles a pass must compute.
///
/// A pass is always an odd number of generations, so wherever cells repeat every two generations
/// the other buffer already holds the answer. Now and then a probe finds the restless squares,
/// where they do not. Restlessness spreads at most one cell a generation, so for the next `kEpoch`
/// generations only tiles within that distance of them need work.
class Activity {
 public:
  static constexpr int kEpoch = 63;

  /// `layout` must outlive it. At first nothing is active, as on an empty grid.
  explicit Activity(const TileLayout& layout);

  /// The tiles that the next pass computes, and the next probe examines.
  Tiles tiles() { return listed_.sorted(); }
  bool isIdle() const { return listed_.empty(); }
  /// What the last probe found, at most one place for each tile.
  const std::vector<Rect>& restlessPlaces() const { return restlessPlaces_; }

  /// Takes note of cells that were changed from outside.
  void wake(const Rect& cells);
  bool needsProbeBefore(int generations) const { return generations > generationsLeft_; }
  /// Takes a probe's result: one mask for each of `tiles()`.
  void takeProbe(std::span<const SquareMask> restless);
  void finishPass(int generations);

 private:
  void activate(const Rect& cells);
  /// Gives whether that reaches an edge whose other side it could not follow.
  bool activateAround(const Rect& cells, Coord reach);
  void activateEdges();

  const TileLayout* layout_;
  TileSet active_;
  /// The active tiles, and those that have just settled: one more pass brings their other buffer
  /// up to date.
  TileSet listed_;
  std::vector<Rect> restlessPlaces_;
  int generationsLeft_ = kEpoch;
  int busyEpoch_ = kEpoch;
};

}  // namespace lifescope
