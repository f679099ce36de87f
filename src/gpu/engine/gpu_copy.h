#pragma once

#include <deque>

#include "gpu/engine/gpu_tiles.h"
#include "life/core/cells/cell_map.h"
#include "life/core/memory_budget.h"

namespace lifescope {

/// Brings tiles to the host in large pieces, and never waits for one past a deadline. Where the
/// budget has room, they are first copied on the GPU, which frees the engine to run on.
class GpuCopy final : public CellCopy {
 public:
  GpuCopy(GpuTiles& cells, int buffer, const SlotList& tiles, MemoryLease lease);

  bool readsEngine() const override { return !frozen_; }
  std::optional<FrozenCells> work(Deadline deadline) override;
  double shareDone() const override {
    return static_cast<double>(unpacked_) / static_cast<double>(slots_.size() + 1);
  }

 private:
  std::span<const Slot> pieceFrom(std::size_t first) const;
  void unpackPiece();

  MemoryLease lease_;
  std::optional<Atlas> frozen_;
  const Atlas* source_;
  std::vector<Slot> slots_;     ///< The slots of `source_` that are copied.
  std::vector<Point> corners_;  ///< The top-left cell of each of those tiles.
  Rect extent_;
  int planes_;
  std::size_t requested_ = 0;
  std::size_t unpacked_ = 0;
  std::deque<gl::Readback> inFlight_;
  std::shared_ptr<CellMap> cells_ = std::make_shared<CellMap>();
};

}  // namespace lifescope
