#pragma once

#include "life/engine/cpu/tile_pool.h"
#include "life/engine/cpu/vector_kernel.h"
#include "life/engine/tiled/directory.h"

namespace lifescope {

/// A range rule as `advanceRangeTile` takes it.
struct CpuRange {
  /// `compiled` must outlive it.
  explicit CpuRange(const RangeKernel& compiled);

  const RangeKernel* kernel;
  CountingPlan plan;
  Coord terms;
  bool fitsIn16Bits;
  int heaviestWeight = 0;  ///< The most that one cell adds to a total in one term.
};

/// The cells that count around one tile: for each of a circuit's outputs, a square of whole tiles.
struct CountedCells {
  const Word* words;  ///< The middle tile's first, for the first output.
  Coord pitch;        ///< From one row to the next.
  Coord outputStride;

  const Word* at(Coord output, Coord row) const {
    return words + output * outputStride + row * pitch;
  }
};

/// Writes the next generation of the tile in `slot` to `next`, whose rows are two words long.
/// Outside the rows that it gives, the tile comes out empty and nothing is written.
RowSpan advanceRangeTile(const CpuRange& range, TilePool& pool, const TileDirectory& directory,
                         int buffer, Slot slot, const Rows& next);

inline constexpr Coord kStripColumns = 32;

/// Adds to `living`, two words a row, the cells in `part` of a tile whose totals let them live.
/// `part` is whole strips of `kStripColumns`, and `own` is the lowest plane of the tile.
void findLiving(const CpuRange& range, const CountedCells& counted, const Word* own,
                bool oddGeneration, const Rect& part, Word* living);

}  // namespace lifescope
