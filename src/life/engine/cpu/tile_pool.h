#pragma once

#include <array>
#include <vector>

#include "life/engine/tiled/directory.h"
#include "life/engine/tiled/word_block.h"

namespace lifescope {

/// The rows from `first` to before `end`.
struct RowSpan {
  std::int16_t first = 0;
  std::int16_t end = 0;

  static RowSpan of(Coord first, Coord end) {
    return {static_cast<std::int16_t>(first), static_cast<std::int16_t>(end)};
  }
  bool empty() const { return first >= end; }
  Coord size() const { return end - first; }
  RowSpan moved(Coord by) const { return of(first + by, end + by); }
  RowSpan grown(Coord by) const { return empty() ? *this : of(first - by, end + by); }
  friend RowSpan operator&(RowSpan a, RowSpan b) {
    return {std::max(a.first, b.first), std::min(a.end, b.end)};
  }
  friend RowSpan operator|(RowSpan a, RowSpan b) {
    if (a.empty()) return b;
    return b.empty() ? a : RowSpan{std::min(a.first, b.first), std::max(a.end, b.end)};
  }
};

inline constexpr RowSpan kTileRows{0, kTileSide};
/// No pass is so deep that cells further than this from a tile could touch it.
inline constexpr Coord kHaloColumns = 16;
inline constexpr Word kWestHalo = lowBits(kHaloColumns);
inline constexpr Word kEastHalo = ~lowBits(kWordBits - kHaloColumns);

/// A tile is eight *bands* side by side, each as wide as a halo.
inline constexpr int kBands = kTileSide / kHaloColumns;
/// The number of a row, for each band.
using BandRows = std::array<std::int16_t, kBands>;
/// A band with no cells has the rows from `kNoRow` to before `-kNoRow`, so the least first row and
/// the greatest end of several bands give their union.
inline constexpr std::int16_t kNoRow = 1000;

/// Where a tile holds cells.
struct Occupancy {
  BandRows firsts{kNoRow, kNoRow, kNoRow, kNoRow, kNoRow, kNoRow, kNoRow, kNoRow};
  BandRows ends{-kNoRow, -kNoRow, -kNoRow, -kNoRow, -kNoRow, -kNoRow, -kNoRow, -kNoRow};
  RowSpan rows;
  /// Bit i is set if it has cells within a halo of a tile to which it is `around[i]`.
  std::uint16_t reaches = 0;
};

/// Where the cells are that can reach a tile in one pass. Rows count from the tile's first. Bands
/// -1 and 8 belong to the tiles beside it.
struct NearCells {
  RowSpan rows;
  unsigned bands = 0;  ///< Bit `band + 1` is set if that band has any.
  /// For the tiles to the west, in the middle and to the east. They are unset if `rows` is empty.
  std::array<std::int16_t, 3 * kBands> firsts;
  std::array<std::int16_t, 3 * kBands> ends;

  RowSpan rowsOf(int band) const { return {firsts[kBands + band], ends[kBands + band]}; }
};

/// Two buffers of tiles in main memory. It grows by *pages* of a few slots, so no tile ever moves.
class TilePool {
 public:
  /// A tile is plane after plane of 128 rows of two words.
  static constexpr Coord kPlaneWords = 2 * kTileSide;

  explicit TilePool(int planes) : planes_(planes) {}

  static std::uint64_t roundedUp(std::uint64_t slots) {
    return (slots + kPageSlots - 1) / kPageSlots * kPageSlots;
  }
  static std::uint64_t bytesPerSlot(int planes) {
    return 2 * (planes * kPlaneWords * sizeof(Word) + sizeof(Occupancy));
  }

  int planes() const { return planes_; }
  std::uint64_t capacity() const { return pages_.size() * kPageSlots; }
  /// Makes room for `slots`, which must be more than the capacity. New tiles are empty.
  void grow(std::uint64_t slots);
  /// Says that most tiles are about to be written.
  void expectFullUse() {
    for (WordBlock& block : blocks_) block.expectFullUse();
  }

  Word* words(int buffer, Slot slot) {
    const Coord tile = buffer * kPageSlots + slot % kPageSlots;
    return &pages_[slot / kPageSlots][tile * planes_ * kPlaneWords];
  }
  const Occupancy& occupied(int buffer, Slot slot) const { return occupied_[buffer][slot]; }
  /// Finds the `Occupancy` of a tile that has changed. All its cells must lie in `rows`.
  void findOccupied(int buffer, Slot slot, RowSpan rows = kTileRows);
  /// The cells that can reach the middle tile of `around` in so many generations.
  NearCells cellsNear(int buffer, const TileDirectory::Around& around, int generations) const;

 private:
  static constexpr Slot kPageSlots = 4;

  int planes_;
  std::vector<WordBlock> blocks_;  ///< One for each time that it grew.
  std::vector<Word*> pages_;
  std::array<std::vector<Occupancy>, 2> occupied_;
};

}  // namespace lifescope
