#pragma once

#include <array>

#include "life/engine/tiled/backend.h"

namespace lifescope {

/// The counts of one tile, and of each of its squares.
struct TileCount {
  std::uint64_t hash = 0;
  std::uint16_t population = 0;  ///< The cells in any state but 0.
  std::uint16_t marks = 0;       ///< Those of them that are dead cells with a mark.
  std::uint16_t births = 0;      ///< From the other buffer to this one.
  std::uint16_t deaths = 0;
  bool differs = false;
  std::array<std::uint8_t, 4> box{};  ///< x, y, width and height.
  std::array<std::uint16_t, kSquaresPerTile> squarePopulations{};
  std::array<std::uint8_t, kSquaresPerTile> squareHashes{};
};

/// Counts `tile`, and its changes from `other`. Both hold plane after plane of 128 rows of two
/// words. Only `part` of them counts. It starts at their first column, and the rows above it must
/// be empty.
TileCount countTile(const Word* tile, const Word* other, const TileLayout& layout,
                    const Rect& part);

}  // namespace lifescope
