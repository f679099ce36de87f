#pragma once

#include <deque>
#include <string>

#include "life/engine/cpu/host_counts.h"
#include "life/engine/cpu/range_tile.h"
#include "life/engine/cpu/tile_run.h"
#include "life/engine/cpu/tree_tile.h"
#include "life/engine/tiled/work_rate.h"

namespace lifescope {

/// Tiles in main memory, advanced by the processor's vector units. All work is done when asked for.
class CpuBackend final : public TileBackend {
 public:
  /// `lease` must already hold `bytesFor(setup)`.
  CpuBackend(const EngineSetup& setup, MemoryLease lease);

  /// The memory that a backend takes before any cell is written.
  static std::uint64_t bytesFor(const EngineSetup& setup);
  /// What it runs on, such as "AVX2, 8 threads".
  static std::string description();

  bool reserve(std::uint64_t slots) override;
  void expectTiles(std::uint64_t tiles) override;
  void updateDirectory(std::span<const Slot> changed) override;
  void store(int buffer, std::span<const Slot> slots, const Grid& row) override;
  void load(int buffer, std::span<const Slot> slots, Grid& row) override;
  void storeFrozen(int buffer, std::span<const Slot> slots, const FrozenTiles& frozen,
                   std::size_t first) override;
  std::unique_ptr<CellCopy> startCopy(int buffer, const SlotList& tiles) override;

  void setRule(const Rule& rule) override;
  int deepestPass(double /*workAhead*/) override { return layout().depth; }
  void fillHalo(int buffer, const SlotList& tiles) override;
  void step(int buffer, const Slice& tiles, int generations) override;

  void probe(int buffer, const Slice& tiles) override;
  std::optional<std::vector<TileFinding>> takeFindings(Deadline /*deadline*/) override {
    return std::exchange(findings_, {});
  }

  /// Four passes of 15 generations leave 4 of the 64 between probes. With this lead the probe comes
  /// at once, and not after a short pass that would use those up.
  int probeLead() const override { return 3; }

  void count(int buffer, const Slice& tiles) override;
  void requestTotals(int buffer) override { totals_.push_back(counts_.totals(buffer)); }
  std::optional<TileTotals> takeTotals(Deadline deadline) override;
  bool sample(int buffer, const SampleWindow& window, SampleTarget& target) override;

  const WorkRate& rate() const override { return rate_; }
  EngineTimes times() const override { return {0, seconds_}; }

 private:
  /// A tile of a list that was put in reading order.
  struct Listed {
    Point tile;
    TileDirectory::Around around;
    std::int32_t position;  ///< In the list as it was given.
    bool followsWestNeighbour;

    Slot slot() const { return around[4]; }
  };

  const std::vector<Listed>& inReadingOrder(const SlotList& list);
  /// Advances `tiles`, and calls `take(listed, rows, result)` for each of them. Outside `rows` the
  /// tile comes out empty.
  template <typename Take>
  void advanceTiles(int buffer, const Slice& tiles, int generations, Take take);
  /// `advanceTiles` for one thread's share under a circuit: in windows where a tile has few cells,
  /// and elsewhere in runs of whole tiles.
  template <typename Take>
  void advanceShare(int buffer, std::span<const Listed> share, int generations, Take take);
  bool isNearDeadEdge(Point tile) const;
  /// Cuts `tiles` into shares of `size` in reading order, and calls `work(share)` on all cores.
  template <typename Work>
  void forEachShare(const Slice& tiles, int generations, std::size_t size, Work work);
  template <typename Work>
  void timed(const Slice& tiles, int generations, Work work);
  /// What a probe finds in a tile, given the `rows` of its `next` generation.
  TileFinding compare(int buffer, Slot slot, RowSpan rows, const Rows& next);
  void copyHalo(int buffer, Slot slot, const HaloCopy& copy);

  TilePool pool_;
  HostCounts counts_{pool_, directory()};
  CpuRule rule_;
  std::optional<CpuRange> range_;
  std::optional<CpuTree> tree_;
  SlotList orderedList_;
  std::vector<Listed> ordered_;
  std::vector<TileFinding> findings_;
  std::deque<TileTotals> totals_;
  WorkRate rate_;
  double seconds_ = 0;
  double lastSliceSeconds_ = WorkRate::kSliceSeconds;
};

}  // namespace lifescope
