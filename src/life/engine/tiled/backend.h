#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "life/core/memory_budget.h"
#include "life/engine/tiled/directory.h"
#include "life/engine/tiled/frozen_tiles.h"
#include "life/engine/tiled/work_rate.h"

namespace lifescope {

/// A tile is counted as 4 x 4 squares.
inline constexpr int kSquareLevel = 5;
inline constexpr Coord kSquareSide = 1 << kSquareLevel;
inline constexpr int kSquaresPerTile = 16;
inline constexpr int kTileLevel = kSquareLevel + 2;

/// What a probe finds in a tile. A cell is restless if its next generation differs from its last.
struct TileFinding {
  static constexpr Coord kQuarterSide = kTileSide / 2;
  static constexpr std::uint8_t kHasCells = 1;  ///< In either buffer.
  static constexpr std::uint8_t kAllRestless = 0b11111;
  /// The quarters of the tile are numbered in reading order.
  static constexpr std::uint8_t restlessBit(Coord quarter) {
    return static_cast<std::uint8_t>(2 << quarter);
  }

  std::uint8_t bits = 0;

  bool isEmpty() const { return bits == 0; }
  bool isRestless() const { return bits > kHasCells; }
  /// Calls `visit(Point)` with the column and row of each quarter that has a restless cell.
  template <typename Visit>
  void forEachRestlessQuarter(Visit visit) const {
    for (Coord quarter = 0; quarter < 4; ++quarter) {
      if ((bits & restlessBit(quarter)) != 0) visit(Point{quarter % 2, quarter / 2});
    }
  }
  /// A box around those quarters, from the tile's corner.
  Rect restlessCells() const {
    Rect box;
    forEachRestlessQuarter([&](Point quarter) { box = box | Rect::cell(quarter); });
    return box.scaled(kQuarterSide);
  }
};

/// The sum of all tiles' counts in one buffer.
struct TileTotals {
  std::uint64_t population = 0;  ///< The cells in any state but 0.
  std::uint64_t marks = 0;       ///< Those of them that are dead cells with a mark.
  Turnover turnover;             ///< From the other buffer to this one.
  bool differs = false;          ///< Whether the buffers differ at all.
  Rect bounds;                   ///< From the topology's origin.
  std::uint64_t hash = 0;
};

/// Two buffers of tiles and the kernel that turns one into the other. Buffer 0 holds even
/// generations and buffer 1 odd ones. Work may be queued, and is done in the order it was asked
/// for.
class TileBackend {
 public:
  TileBackend(TileLayout layout, MemoryLease lease)
      : directory_(std::move(layout)), lease_(std::move(lease)) {}
  TileBackend(const TileBackend&) = delete;
  TileBackend& operator=(const TileBackend&) = delete;
  virtual ~TileBackend() = default;

  TileDirectory& directory() { return directory_; }
  const TileDirectory& directory() const { return directory_; }
  const TileLayout& layout() const { return directory_.layout(); }

  /// Throws an `InputError` if so many slots are past the budget even with nothing else held.
  void checkBudgetFor(std::uint64_t slots) const {
    const std::uint64_t bytes = slots * layout().planes * (2 * kTileSide * kTileSide / 8);
    const std::uint64_t limit = lease_.budget()->limit();
    if (bytes > limit) throw pastBudget(kPatternSubject, bytes, limit);
  }
  /// Whether the shaders that hold and count cells are still being compiled in the background.
  virtual bool isPreparing() { return false; }
  /// Makes room for `slots` in all. If it throws, nothing has changed. It may forget the counts of
  /// all tiles, and gives whether it did.
  virtual bool reserve(std::uint64_t slots) = 0;
  /// A hint that this many tiles are about to be stored.
  virtual void expectTiles(std::uint64_t /*tiles*/) {}
  /// Whether memory is worth giving back, now that only so many slots are in use.
  virtual bool wouldShrinkTo(Slot /*slots*/) const { return false; }
  /// Moves the tiles of `kept` to the slots from 0 up, gives back memory, and forgets the counts of
  /// all tiles. If it gives false or throws, nothing has changed.
  virtual bool shrink(const SlotList& /*kept*/) { return false; }
  /// Takes note of what `TileDirectory::takeChanges` gave.
  virtual void updateDirectory(std::span<const Slot> /*changed*/) {}

  /// `store` and `load` move whole tiles that lie side by side in `row`, and leave out those with
  /// `kNoSlot`.
  virtual void store(int buffer, std::span<const Slot> slots, const Grid& row) = 0;
  virtual void load(int buffer, std::span<const Slot> slots, Grid& row) = 0;
  /// Stores the tiles of `frozen` from number `first` on, one in each of `slots`.
  virtual void storeFrozen(int buffer, std::span<const Slot> slots, const FrozenTiles& frozen,
                           std::size_t first) {
    store(buffer, slots, frozen.sideBySide(first, slots.size()));
  }
  virtual std::unique_ptr<CellCopy> startCopy(int buffer, const SlotList& tiles) = 0;

  virtual void setRule(const Rule& rule) = 0;
  /// Whether the shaders that `step` needs are still being compiled in the background.
  virtual bool awaitsCompiler() { return false; }
  /// The most generations that `step` may be given now, which is odd. `workAhead` is the tiles
  /// times the generations that are about to be asked for.
  virtual int deepestPass(double workAhead) = 0;
  virtual void fillHalo(int buffer, const SlotList& tiles) = 0;
  /// Writes what `tiles` will be after an odd number of generations to the other buffer.
  virtual void step(int buffer, const Slice& tiles, int generations) = 0;

  /// Finds the restless cells of `tiles`. The other buffer must hold the generation before. The
  /// slices of one list come in order.
  virtual void probe(int buffer, const Slice& tiles) = 0;
  /// A finding for each tile of the list that was last probed to its end, if they are in by
  /// `deadline`.
  virtual std::optional<std::vector<TileFinding>> takeFindings(Deadline deadline) = 0;
  /// How many generations before the active tiles expire a probe should come, so that a GPU has
  /// work while the findings are on their way.
  virtual int probeLead() const { return 0; }

  /// Brings the counts of these tiles up to date. The slices of one list come in order.
  virtual void count(int buffer, const Slice& tiles) = 0;
  virtual void requestTotals(int buffer) = 0;
  /// The answer to the oldest request, if it is in by `deadline`.
  virtual std::optional<TileTotals> takeTotals(Deadline deadline) = 0;
  /// From this level up, `sample` needs the counts.
  virtual int leastCountedLevel() const { return kSquareLevel; }
  /// Gives `target` the samples of `window`. False if the backend has no better way than `load`.
  virtual bool sample(int buffer, const SampleWindow& window, SampleTarget& target) = 0;

  /// How long work takes here. A probe or a count costs about as much as a step of one generation.
  virtual const WorkRate& rate() const = 0;
  /// Whether the queue is short enough for another slice by `deadline`.
  virtual bool hasRoomBy(Deadline /*deadline*/) { return true; }
  virtual void finish() {}
  virtual EngineTimes times() const = 0;

 protected:
  MemoryLease& lease() { return lease_; }

 private:
  TileDirectory directory_;
  MemoryLease lease_;
};

}  // namespace lifescope
