#pragma once

#include "life/engine/cpu/count_tile.h"
#include "life/engine/cpu/tile_pool.h"
#include "life/engine/tiled/backend.h"

namespace lifescope {

/// The counts of each tile of a `TilePool`, in both buffers.
class HostCounts {
 public:
  static constexpr std::uint64_t kBytesPerSlot = 2 * sizeof(TileCount);

  /// `pool` and `directory` must outlive it.
  HostCounts(TilePool& pool, const TileDirectory& directory)
      : pool_(&pool), directory_(&directory) {}

  void count(int buffer, const Slice& slice);
  TileTotals totals(int buffer) const;
  /// Makes samples from the counts, for levels from `kSquareLevel` up.
  void sample(int buffer, const SampleWindow& window, SampleTarget& target) const;

 private:
  TilePool* pool_;
  const TileDirectory* directory_;
  std::array<std::vector<TileCount>, 2> tiles_;
};

}  // namespace lifescope
