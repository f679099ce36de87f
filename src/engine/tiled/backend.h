#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/memory_budget.h"
#include "engine/tiled/directory.h"
#include "engine/tiled/work_rate.h"

namespace lifescope {

/// A tile is counted and probed as 4 x 4 squares.
inline constexpr int kSquareLevel = 5;
inline constexpr Coord kSquareSide = 1 << kSquareLevel;
inline constexpr int kSquaresPerTile = 16;
inline constexpr int kTileLevel = kSquareLevel + 2;

/// What the refusals of an unbounded grid are about.
inline constexpr std::string_view kPatternSubject = "the pattern";

/// What a probe finds in a tile. A square is restless if its next generation differs from its last.
struct TileFinding {
  static constexpr std::uint8_t kQuiet = 1;  ///< Nothing is restless, but there are cells.

  /// Bits 0 to 3 are the columns of squares that hold a restless one, and bits 4 to 7 the rows. It
  /// is 0 if the tile has no cell in either buffer.
  std::uint8_t bits = 0;

  bool isEmpty() const { return bits == 0; }
  bool isRestless() const { return bits >= 16; }
  /// A box around the restless squares, from the tile's corner.
  Rect restlessCells() const {
    const unsigned columns = bits & 15U;
    const unsigned rows = bits >> 4U;
    const Point first{std::countr_zero(columns), std::countr_zero(rows)};
    const Point end{static_cast<Coord>(std::bit_width(columns)),
                    static_cast<Coord>(std::bit_width(rows))};
    return Rect{first.x, first.y, end.x - first.x, end.y - first.y}.scaled(kSquareSide);
  }
};

/// The sum of all tiles' counts in one buffer.
struct TileTotals {
  std::uint64_t population = 0;
  Turnover turnover;     ///< From the other buffer to this one.
  bool differs = false;  ///< Whether the buffers differ at all.
  Rect bounds;           ///< From the topology's origin.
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
  /// Makes room for so many slots. If it throws, nothing has changed. It may forget the counts of
  /// all tiles, and gives whether it did.
  virtual bool reserve(std::uint64_t slots) = 0;
  /// Takes note of what `TileDirectory::takeChanges` gave.
  virtual void updateDirectory(std::span<const Slot> /*changed*/) {}

  /// Both move whole tiles that lie side by side in `row`, and leave out those with `kNoSlot`.
  virtual void store(int buffer, std::span<const Slot> slots, const Grid& row) = 0;
  virtual void load(int buffer, std::span<const Slot> slots, Grid& row) = 0;
  /// Null if it has no better way than `load`.
  virtual std::unique_ptr<CellCopy> startCopy(int /*buffer*/, const SlotList& /*tiles*/) {
    return nullptr;
  }

  virtual void setRule(const Rule& rule) = 0;
  /// The most generations that `step` may be given now, which is odd. `workAhead` is the tiles
  /// times the generations that are about to be asked for.
  virtual int deepestPass(double workAhead) = 0;
  virtual void fillGhosts(int buffer, const SlotList& tiles) = 0;
  /// Writes what `tiles` will be after an odd number of generations to the other buffer.
  virtual void step(int buffer, const Slice& tiles, int generations) = 0;

  /// The other buffer must hold the generation before. The slices of one list come in order.
  virtual void probe(int buffer, const Slice& tiles) = 0;
  /// One for each tile of the list that was last probed to its end, if they are in by `deadline`.
  virtual std::optional<std::vector<TileFinding>> takeFindings(Deadline deadline) = 0;
  /// The generations that should be queued behind a probe, so that waiting for it idles nothing.
  virtual int probeLead() const { return 0; }

  /// Brings the counts of these tiles up to date. The slices of one list come in order.
  virtual void count(int buffer, const Slice& tiles) = 0;
  virtual void requestTotals(int buffer) = 0;
  /// The answer to the oldest request, if it is in by `deadline`.
  virtual std::optional<TileTotals> takeTotals(Deadline deadline) = 0;
  /// From this level up, `sample` needs the counts.
  virtual int leastCountedLevel() const { return kSquareLevel; }
  /// False if it has no better way than `load`.
  virtual bool sample(int buffer, const SampleWindow& window, SampleTarget& target) = 0;

  /// Probes and counts cost about as much as a step of one generation.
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
