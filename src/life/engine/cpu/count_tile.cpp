#include "life/engine/cpu/count_tile.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/cpu/count_tile.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

/// The sums over one column of words of a tile, within one row of its squares.
struct WordCounts {
  std::uint64_t hash = 0;
  std::uint64_t marks = 0;
  std::uint64_t births = 0;
  std::uint64_t deaths = 0;
  std::array<std::uint64_t, 2> populations{};  ///< Of the two squares.
  std::array<std::uint64_t, 2> hashes{};
  Word differences = 0;
  Word columns = 0;
  Word rows = 0;  ///< A bit for each row of the squares that has cells.
};

template <typename Planes>
HWY_INLINE WordCounts countWords(const Word* tile, const Word* other, Planes planes, bool hasMarks,
                                 Word inside, Coord first, Coord end) {
  WordCounts sums;
  for (Coord word = first; word < end; word += 2) {
    Word occupied = 0;
    Word otherOccupied = 0;
    for (Coord index = word; index < word + planes * 2 * kTileSide; index += 2 * kTileSide) {
      occupied |= tile[index] & inside;
      otherOccupied |= other[index] & inside;
      sums.differences |= (tile[index] ^ other[index]) & inside;
    }
    if ((occupied | otherOccupied) == 0) continue;
    const Word live = hasMarks ? tile[word] & occupied : occupied;
    const Word otherLive = hasMarks ? other[word] & otherOccupied : otherOccupied;
    sums.births += hwy::PopCount(live & ~otherLive);
    sums.deaths += hwy::PopCount(otherLive & ~live);
    sums.marks += hwy::PopCount(occupied & ~live);
    Word hash = static_cast<Word>(word + 1) * 0x9E3779B97F4A7C15;
    for (int plane = 0; plane < planes; ++plane) {
      hash = mixBits(hash + (tile[word + plane * 2 * kTileSide] & inside));
    }
    sums.hash += occupied != 0 ? hash : 0;
    for (const Coord half : {0, 1}) {
      const Word bits = occupied >> (half * kSquareSide) & lowBits(kSquareSide);
      sums.populations[half] += hwy::PopCount(bits);
      sums.hashes[half] += bits * (2 * word + 1);
    }
    sums.columns |= occupied;
    sums.rows |= static_cast<Word>(occupied != 0) << (word / 2 % kSquareSide);
  }
  return sums;
}

// Not vectorised, but compiled here for the processor's own bit count.
void countTileWords(const Word* tile, const Word* other, const TileLayout& layout, const Rect& part,
                    TileCount& count) {
  const std::array inside{lowBits(part.width), lowBits(std::max<Coord>(part.width - kWordBits, 0))};
  const auto add = [](std::uint16_t& sum, std::uint64_t more) {
    sum = static_cast<std::uint16_t>(sum + more);
  };
  Word differences = 0;
  std::array<Word, 2> columns{};
  Coord top = kTileSide;
  Coord bottom = 0;
  for (Coord y = part.y / kSquareSide * kSquareSide; y < part.bottom(); y += kSquareSide) {
    for (const Coord column : {0, 1}) {
      const Coord first = 2 * std::max(y, part.y) + column;
      const Coord end = 2 * std::min(y + kSquareSide, part.bottom());
      const WordCounts sums =
          layout.planes == 1
              ? countWords(tile, other, std::integral_constant<int, 1>(), false, inside[column],
                           first, end)
              : countWords(tile, other, layout.planes, layout.hasMarks, inside[column], first, end);
      differences |= sums.differences;
      add(count.births, sums.births);
      add(count.deaths, sums.deaths);
      if (sums.rows == 0) continue;
      add(count.marks, sums.marks);
      count.hash += sums.hash;
      for (const Coord half : {0, 1}) {
        const Coord square = y / kSquareSide * 4 + 2 * column + half;
        add(count.population, sums.populations[half]);
        add(count.squarePopulations[square], sums.populations[half]);
        count.squareHashes[square] =
            static_cast<std::uint8_t>(sums.hashes[half] * 0x9E3779B97F4A7C15 >> 56);
      }
      columns[column] |= sums.columns;
      top = std::min(top, y + std::countr_zero(sums.rows));
      bottom = std::max(bottom, y + kWordBits - std::countl_zero(sums.rows));
    }
  }
  count.differs = differences != 0;
  if (count.population == 0) return;
  const int left =
      columns[0] != 0 ? std::countr_zero(columns[0]) : 64 + std::countr_zero(columns[1]);
  const int right =
      columns[1] != 0 ? 128 - std::countl_zero(columns[1]) : 64 - std::countl_zero(columns[0]);
  count.box = {static_cast<std::uint8_t>(left), static_cast<std::uint8_t>(top),
               static_cast<std::uint8_t>(right - left), static_cast<std::uint8_t>(bottom - top)};
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(countTileWords);

TileCount countTile(const Word* tile, const Word* other, const TileLayout& layout,
                    const Rect& part) {
  TileCount count;
  HWY_DYNAMIC_DISPATCH(countTileWords)(tile, other, layout, part, count);
  return count;
}

}  // namespace lifescope
#endif
