#include "life/engine/cpu/tile_pool.h"

#include <cstring>

namespace lifescope {
namespace {

/// A number for each band, or one row of a tile.
using EachBand [[gnu::vector_size(16)]] = std::int16_t;
static_assert(kBands == 8 && std::endian::native == std::endian::little);

EachBand inAllBands(Coord value) { return EachBand{} + static_cast<std::int16_t>(value); }
EachBand leastOf(EachBand a, EachBand b) { return a < b ? a : b; }
EachBand mostOf(EachBand a, EachBand b) { return a > b ? a : b; }
bool isAnySet(EachBand bands) {
  const auto halves = std::bit_cast<std::array<Word, 2>>(bands);
  return (halves[0] | halves[1]) != 0;
}

/// The least of all bands, and the greatest.
std::int16_t leastIn(EachBand bands) {
  bands = leastOf(bands, __builtin_shufflevector(bands, bands, 4, 5, 6, 7, 0, 1, 2, 3));
  bands = leastOf(bands, __builtin_shufflevector(bands, bands, 2, 3, 0, 1, 6, 7, 4, 5));
  return bands[0] < bands[1] ? bands[0] : bands[1];
}
std::int16_t mostIn(EachBand bands) { return static_cast<std::int16_t>(-leastIn(-bands)); }

/// A bit for each band that is set.
unsigned bitsOf(EachBand bands) {
  const auto halves =
      std::bit_cast<std::array<Word, 2>>(bands & EachBand{1, 2, 4, 8, 16, 32, 64, 128});
  return static_cast<unsigned>((halves[0] | halves[1]) * 0x0001000100010001 >> 48);
}

/// For each band, how many of `count` rows are empty before the first that is not. The rows are
/// `step` words apart.
template <typename Planes>
EachBand emptyRowsFrom(const Word* row, Coord step, Coord count, Planes planes) {
  constexpr Coord kRowsPerLook = 8;
  EachBand isEmpty = inAllBands(-1);
  EachBand rows{};
  const auto takeRow = [&] {
    EachBand cells;
    std::memcpy(&cells, row, sizeof cells);
    for (int plane = 1; plane < planes; ++plane) {
      EachBand more;
      std::memcpy(&more, row + plane * TilePool::kPlaneWords, sizeof more);
      cells |= more;
    }
    isEmpty &= cells == 0;
    rows -= isEmpty;
    row += step;
  };
  for (; count >= kRowsPerLook; count -= kRowsPerLook) {
#pragma GCC unroll 8
    for (Coord i = 0; i < kRowsPerLook; ++i) takeRow();
    if (!isAnySet(isEmpty)) return rows;
  }
  for (; count > 0; --count) takeRow();
  return rows;
}

/// The bits of `Occupancy::reaches` for one of the three columns of tiles, shifted to the first.
unsigned reachesOf(RowSpan rows) {
  return (rows.end > kTileSide - kHaloColumns ? 1U : 0U) | (rows.empty() ? 0U : 1U << 3) |
         (rows.first < kHaloColumns ? 1U << 6 : 0U);
}

}  // namespace

void TilePool::grow(std::uint64_t slots) {
  for (std::vector<Occupancy>& rows : occupied_) rows.resize(roundedUp(slots));
  const std::size_t pageWords = 2 * kPlaneWords * kPageSlots * planes_;
  const std::size_t pages = (roundedUp(slots) - capacity()) / kPageSlots;
  Word* const block = blocks_.emplace_back(pages * pageWords, WordBlock::Content::Zero).data();
  for (std::size_t page = 0; page < pages; ++page) pages_.push_back(block + page * pageWords);
}

void TilePool::findOccupied(int buffer, Slot slot, RowSpan rows) {
  Occupancy& found = occupied_[buffer][slot];
  found = {};
  if (rows.empty()) return;
  const Word* top = words(buffer, slot) + 2 * rows.first;
  const auto emptyRows = [&](const Word* row, Coord step) {
    return planes_ == 1 ? emptyRowsFrom(row, step, rows.size(), std::integral_constant<int, 1>())
                        : emptyRowsFrom(row, step, rows.size(), planes_);
  };
  const EachBand above = emptyRows(top, 2);
  const EachBand hasCells = above < inAllBands(rows.size());
  if (!isAnySet(hasCells)) return;
  const EachBand below = emptyRows(top + 2 * (rows.size() - 1), -2);
  const EachBand firsts = hasCells ? rows.first + above : inAllBands(kNoRow);
  const EachBand ends = hasCells ? rows.end - below : inAllBands(-kNoRow);
  found.firsts = std::bit_cast<BandRows>(firsts);
  found.ends = std::bit_cast<BandRows>(ends);
  found.rows = {leastIn(firsts), mostIn(ends)};
  found.reaches =
      static_cast<std::uint16_t>(reachesOf({firsts[kBands - 1], ends[kBands - 1]}) |
                                 reachesOf(found.rows) << 1 | reachesOf({firsts[0], ends[0]}) << 2);
}

NearCells TilePool::cellsNear(int buffer, const TileDirectory::Around& around,
                              int generations) const {
  NearCells near;
  unsigned reaches = 0;
  for (int i = 0; i < 9; ++i) reaches |= occupied(buffer, around[i]).reaches & 1U << i;
  if (reaches == 0) return near;

  const EachBand side = inAllBands(kTileSide);
  const EachBand reach = inAllBands(generations);
  const EachBand none = inAllBands(kNoRow);
  const auto firstsOf = [&](int i) {
    return std::bit_cast<EachBand>(occupied(buffer, around[i]).firsts);
  };
  const auto endsOf = [&](int i) {
    return std::bit_cast<EachBand>(occupied(buffer, around[i]).ends);
  };
  // The bands that count in each of the three columns of tiles.
  constexpr std::array<BandRows, 3> kNearBands{
      {{0, 0, 0, 0, 0, 0, 0, 1}, {1, 1, 1, 1, 1, 1, 1, 1}, {1, 0, 0, 0, 0, 0, 0, 0}}};
  EachBand top = none;
  EachBand bottom = -none;
  unsigned bands = 0;
  for (int column = 0; column < 3; ++column) {
    const EachBand isNearAbove = endsOf(column) > side - reach;
    const EachBand isNearBelow = firstsOf(column + 6) < reach;
    const EachBand firsts =
        leastOf(leastOf(isNearAbove ? mostOf(firstsOf(column) - side, -reach) : none,
                        isNearBelow ? firstsOf(column + 6) + side : none),
                firstsOf(column + 3));
    const EachBand ends =
        mostOf(mostOf(isNearAbove ? endsOf(column) - side : -none,
                      isNearBelow ? leastOf(endsOf(column + 6), reach) + side : -none),
               endsOf(column + 3));
    std::memcpy(&near.firsts[column * kBands], &firsts, sizeof firsts);
    std::memcpy(&near.ends[column * kBands], &ends, sizeof ends);
    const EachBand counts = std::bit_cast<EachBand>(kNearBands[column]) != 0;
    top = leastOf(top, counts ? firsts : none);
    bottom = mostOf(bottom, counts ? ends : -none);
    bands |= bitsOf((firsts < ends) & counts) << column * kBands;
  }
  near.rows = {leastIn(top), mostIn(bottom)};
  near.bands = bands >> (kBands - 1);
  return near;
}

}  // namespace lifescope
