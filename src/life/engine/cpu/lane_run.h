#pragma once

#include "life/engine/cpu/tile_pool.h"
#include "life/engine/cpu/vector_kernel.h"

namespace lifescope {

/// Advances tiles that have few cells by a whole pass, wherever those tiles lie.
///
/// The cells that matter to a tile are cut into *windows*, each one word wide and only as high as
/// its cells. A window has room at its sides for all that can happen in a pass, so it needs nothing
/// from any other. Any four of about the same height run together, one in each lane of a vector. So
/// a glider costs a quarter of five rows a generation, and a stream of them no more than the band
/// that it flies in.
class LaneRun {
 public:
  static constexpr std::size_t kMostTiles = 64;

  /// `pool` and `rule` must outlive it. The rule must be a circuit. A thread may have one run at a
  /// time.
  LaneRun(TilePool& pool, const CpuRule& rule, int buffer, int generations);
  LaneRun(const LaneRun&) = delete;
  LaneRun& operator=(const LaneRun&) = delete;
  ~LaneRun();

  /// Takes on the middle tile of `around` as number `tile`, which is below `kMostTiles`. Gives
  /// false if it is too full to gain by windows. No dead edge may be within its reach.
  /// `around` must outlive the run.
  bool tryToAdd(std::size_t tile, const TileDirectory::Around& around, const NearCells& near);

  /// Advances the tiles, and calls `take(tile, rows, result)` for each. Outside `rows` the tile is
  /// empty.
  template <typename Take>
  void finish(Take take) {
    advanceRest();
    for (Word left = added_; left != 0; left &= left - 1) {
      const auto tile = static_cast<std::size_t>(std::countr_zero(left));
      take(tile, resultRows_[tile], resultOf(tile));
    }
  }

 private:
  struct Window {
    const TileDirectory::Around* around;
    std::size_t tile;
    int band;      ///< The first of its four bands, from -1 to 5.
    RowSpan rows;  ///< The rows that hold cells at the start.
    Word kept;     ///< The columns that come out right, and that no other window gives.
  };
  struct Batch {
    std::array<Window, kLanes> windows;
    std::size_t size = 0;
  };

  Rows resultOf(std::size_t tile) const {
    return {results_ + tile * pool_->planes() * TilePool::kPlaneWords, 2, TilePool::kPlaneWords};
  }
  void add(Batch& batch, const Window& window);
  void advanceRest();
  void advance(Batch& batch);
  void copyIn(const Window& window, const Rows& lane) const;
  void copyOut(const Window& window, const Rows& lane, RowSpan rows);

  TilePool* pool_;
  const CpuRule* rule_;
  int buffer_;
  int generations_;
  Word* results_;  ///< All zero when no run uses them.
  Word* lanes_;
  Word added_ = 0;  ///< A bit for each tile.
  std::array<RowSpan, kMostTiles> resultRows_;
  std::array<Batch, 3> waiting_;  ///< Low windows, middling ones and high ones.
};

}  // namespace lifescope
