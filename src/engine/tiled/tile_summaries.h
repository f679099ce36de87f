#pragma once

#include <array>
#include <vector>

#include "engine/tiled/tile_set.h"

namespace lifescope {

/// What is known of each tile in one buffer. Only tiles that changed are asked about again.
class TileSummaries {
 public:
  struct Totals {
    std::uint64_t population = 0;
    Turnover turnover;     ///< From the other buffer to this one.
    bool differs = false;  ///< Whether the buffers differ at all.
    Rect bounds;
    std::uint64_t hash = 0;
  };

  /// `backend` must outlive it.
  TileSummaries(TileBackend& backend, int buffer);

  TileSet& stale() { return stale_; }
  /// Asks the backend about `tiles`; the caller takes them out of `stale()`.
  void update(Tiles tiles);
  void updateStale();

  /// The rest need `stale()` to be empty. `origin` is where the grid's top-left cell lies.
  Totals totals(Point origin) const;
  bool isEmpty(TileIndex tile) const { return tiles_[tile].population == 0; }
  /// For levels from `kSquareLevel` up.
  std::vector<Sample> sample(const SampleWindow& window) const;

 private:
  struct Tile {
    std::uint64_t hash = 0;
    std::uint16_t population = 0;
    std::uint16_t births = 0;
    std::uint16_t deaths = 0;
    bool differs = false;
    std::array<std::uint8_t, 4> box{};  ///< x, y, width and height.
  };
  /// For each square, its population in the low 11 bits and a little of its hash above.
  using Squares = std::array<std::uint16_t, kSquaresPerTile>;

  void take(TileIndex index, std::span<const SquareReport> reports);

  TileBackend* backend_;
  int buffer_;
  TileSet stale_;
  std::vector<Tile> tiles_;
  std::vector<Squares> squares_;
  std::vector<SquareReport> reports_;
};

}  // namespace lifescope
