#pragma once

#include "life/engine/cpu/tile_pool.h"
#include "life/engine/tiled/frozen_tiles.h"

namespace lifescope {

/// Copies one buffer of a `TilePool` into `FrozenTiles`, on all cores. Empty tiles are left out.
class CpuCopy final : public CellCopy {
 public:
  /// `pool` and `directory` must outlive it.
  CpuCopy(TilePool& pool, const TileDirectory& directory, int buffer, std::span<const Slot> slots);

  bool readsEngine() const override { return true; }
  std::optional<FrozenCells> work(Deadline deadline) override;
  double shareDone() const override {
    return static_cast<double>(done_) / static_cast<double>(frozen_->tiles().size() + 1);
  }

 private:
  bool hasSpareCells(Point tile) const {
    return !directory_->layout().area.contains(cellsOfTile(tile));
  }
  Grid withoutSpareCells(Point tile) const;
  void copyTile(std::size_t index);

  TilePool* pool_;
  const TileDirectory* directory_;
  int buffer_;
  std::shared_ptr<FrozenTiles> frozen_;
  std::size_t done_ = 0;
};

}  // namespace lifescope
