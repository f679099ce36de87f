#pragma once

#include <deque>

#include "gpu/engine/gpu_tiles.h"
#include "life/engine/tiled/backend.h"

namespace lifescope {

/// Counts on the GPU: cells to squares, squares to tiles, and tiles to a few totals, which are all
/// that comes back. Squares and tiles are kept for each buffer, so only what changed is counted
/// again, and the far view is drawn from them.
class GpuCounts {
 public:
  /// Up to so many totals are cheaper to add up on the host than in one more draw.
  static constexpr Coord kMostTotalsRead = 16;

  /// The counts of so many slots, which start at 0.
  struct Sheets {
    Sheets(Coord slots, Coord textureLimit);

    std::array<PatchSheet, 2> squares;
    std::array<PatchSheet, 2> tiles;
    /// Each holds the sums of the one before it, and the first those of `tiles`.
    std::vector<gl::Texture> totals;
  };

  /// `tiles` must outlive it.
  explicit GpuCounts(GpuTiles& tiles);

  static std::uint64_t bytesFor(Coord slots, Coord textureLimit);

  /// Takes sheets for another number of slots. Every tile must then be counted again.
  void replace(Sheets sheets) { sheets_ = std::move(sheets); }
  const PatchSheet& squares(int buffer) const { return sheets_.squares.at(buffer); }
  const PatchSheet& tiles(int buffer) const { return sheets_.tiles.at(buffer); }

  /// These three do the work of the functions of `TileBackend` that have the same names. Without
  /// `compares`, the other buffer is not read, and so there are no births or deaths. Totals are
  /// added up on the GPU until at most `mostRead` are left.
  void count(int buffer, const Slice& slice, bool compares = true);
  void requestTotals(int buffer, Coord mostRead = kMostTotalsRead);
  std::optional<TileTotals> takeTotals(Deadline deadline);

 private:
  const SlotList& groupsOf(const SlotList& slots);

  GpuTiles* cells_;
  Sheets sheets_;
  /// The last two lists, each with its groups of 16 slots.
  std::array<std::pair<SlotList, SlotList>, 2> groups_;
  std::deque<gl::Readback> requests_;
  std::vector<gl::Readback> spare_;  ///< Finished requests, whose buffers are used again.
};

}  // namespace lifescope
