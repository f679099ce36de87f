#include "life/engine/cpu/count_tile.h"

#include <cstring>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/cpu/count_tile.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

// The vectors are the compiler's own, since their size is fixed by the tile and not by the
// processor. They are passed by reference, which is the same for every instruction set.

/// Two rows of one plane of a tile.
using RowPair [[gnu::vector_size(32)]] = Word;
/// The same bits, with a lane for each row of each of the four squares that they cross.
using SquareRows [[gnu::vector_size(32)]] = std::uint32_t;

/// Counts set bits, for each byte apart. So it holds the counts of up to 31 vectors.
struct BitCounter {
  HWY_INLINE void add(const RowPair& bits) {
    const RowPair twos = bits - (bits >> 1 & 0x5555555555555555);
    const RowPair fours = (twos & 0x3333333333333333) + (twos >> 2 & 0x3333333333333333);
    bytes += (fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F;
  }
  HWY_INLINE void addTo(SquareRows& sums) const {
    const auto lanes = reinterpret_cast<SquareRows>(bytes);
    const SquareRows halves = (lanes & 0x00FF00FF) + (lanes >> 8 & 0x00FF00FF);
    sums += (halves & 0xFFFF) + (halves >> 16);
  }

  RowPair bytes{};
};

/// `mixBits` in each lane.
HWY_INLINE void mixLanes(RowPair& values) {
  values = (values ^ values >> 30) * 0xBF58476D1CE4E5B9;
  values = (values ^ values >> 27) * 0x94D049BB133111EB;
  values ^= values >> 31;
}

HWY_INLINE std::uint16_t sumOfLanes(const SquareRows& lanes) {
  return static_cast<std::uint16_t>(lanes[0] + lanes[1] + lanes[2] + lanes[3] + lanes[4] +
                                    lanes[5] + lanes[6] + lanes[7]);
}

/// Counts a tile, one row of its squares after another. `Planes` is a number or a constant.
template <typename Planes>
class TileCounter {
 public:
  HWY_INLINE TileCounter(const Word* tile, const Word* other, Planes planes, bool hasMarks,
                         const Rect& part)
      : tile_(tile), other_(other), planes_(planes), hasMarks_(hasMarks), part_(part) {
    const Word west = lowBits(part.width);
    const Word east = lowBits(std::max<Coord>(part.width - kWordBits, 0));
    inside_ = RowPair{west, east, west, east};
  }

  HWY_INLINE void count(TileCount& count) {
    for (Coord y = part_.y / kSquareSide * kSquareSide; y < part_.bottom(); y += kSquareSide) {
      countSquares(y, count);
    }
    count.hash = hash_[0] + hash_[1] + hash_[2] + hash_[3];
    count.marks = sumOfLanes(marks_);
    count.births = sumOfLanes(births_);
    count.deaths = sumOfLanes(deaths_);
    count.differs = (differences_[0] | differences_[1] | differences_[2] | differences_[3]) != 0;
    if (count.population > 0) findBox(count);
  }

 private:
  /// Counts the four squares whose first row is `top`.
  HWY_INLINE void countSquares(Coord top, TileCount& count) {
    constexpr Word kGolden = 0x9E3779B97F4A7C15;
    BitCounter population;
    BitCounter marks;
    BitCounter births;
    BitCounter deaths;
    SquareRows signatures{};
    const Coord first = std::max(top, part_.y) / 2 * 2;
    const Coord end = std::min(top + kSquareSide, part_.bottom());
    // A number for each word's place in the tile, so that equal words hash differently.
    RowPair places = (RowPair{1, 2, 3, 4} + static_cast<Word>(2 * first)) * kGolden;
    for (Coord y = first; y < end; y += 2, places += 4 * kGolden) {
      const RowPair inside = y + 1 < end ? inside_ : RowPair{inside_[0], inside_[1], 0, 0};
      RowPair occupied{};
      RowPair otherOccupied{};
      RowPair now{};
      RowPair before{};
      RowPair hash = places;
      for (int plane = planes_ - 1; plane >= 0; --plane) {
        std::memcpy(&now, tile_ + 2 * (plane * kTileSide + y), sizeof now);
        std::memcpy(&before, other_ + 2 * (plane * kTileSide + y), sizeof before);
        now &= inside;
        before &= inside;
        occupied |= now;
        otherOccupied |= before;
        differences_ |= now ^ before;
        hash += now;
        mixLanes(hash);
      }
      // `now` and `before` are left with the lowest plane, which has the odd states.
      const RowPair live = hasMarks_ ? now : occupied;
      const RowPair otherLive = hasMarks_ ? before : otherOccupied;
      population.add(occupied);
      births.add(live & ~otherLive);
      deaths.add(otherLive & ~live);
      if (hasMarks_) marks.add(occupied & ~live);
      hash_ += hash & -((occupied | -occupied) >> 63);  // Empty words add nothing.
      columns_ |= occupied;
      const auto rows = reinterpret_cast<SquareRows>(occupied);
      signatures += (rows ^ rows >> 16) * (reinterpret_cast<SquareRows>(places) | 1);
    }
    marks.addTo(marks_);
    births.addTo(births_);
    deaths.addTo(deaths_);
    SquareRows populations{};
    population.addTo(populations);
    for (Coord column = 0; column < 4; ++column) {
      const Coord square = top / kSquareSide * 4 + column;
      const std::uint32_t cells = populations[column] + populations[column + 4];
      count.population = static_cast<std::uint16_t>(count.population + cells);
      count.squarePopulations[square] = static_cast<std::uint16_t>(cells);
      count.squareHashes[square] =
          static_cast<std::uint8_t>((signatures[column] + signatures[column + 4]) * kGolden >> 56);
    }
  }

  HWY_INLINE bool isEmptyRow(Coord y) const {
    Word cells = 0;
    for (int plane = 0; plane < planes_; ++plane) {
      const Word* row = tile_ + 2 * (plane * kTileSide + y);
      cells |= (row[0] & inside_[0]) | (row[1] & inside_[1]);
    }
    return cells == 0;
  }

  HWY_INLINE void findBox(TileCount& count) const {
    Coord top = part_.y;
    Coord bottom = part_.bottom();
    while (isEmptyRow(top)) ++top;
    while (isEmptyRow(bottom - 1)) --bottom;
    const Word west = columns_[0] | columns_[2];
    const Word east = columns_[1] | columns_[3];
    const int left = west != 0 ? std::countr_zero(west) : 64 + std::countr_zero(east);
    const int right = east != 0 ? 128 - std::countl_zero(east) : 64 - std::countl_zero(west);
    count.box = {static_cast<std::uint8_t>(left), static_cast<std::uint8_t>(top),
                 static_cast<std::uint8_t>(right - left), static_cast<std::uint8_t>(bottom - top)};
  }

  RowPair inside_{};  ///< The columns of `part_`.
  RowPair hash_{};
  RowPair differences_{};
  RowPair columns_{};
  SquareRows marks_{};
  SquareRows births_{};
  SquareRows deaths_{};
  const Word* tile_;
  const Word* other_;
  Planes planes_;
  bool hasMarks_;
  Rect part_;
};

void countTileWords(const Word* tile, const Word* other, const TileLayout& layout, const Rect& part,
                    TileCount& count) {
  if (layout.planes == 1) {
    TileCounter(tile, other, std::integral_constant<int, 1>(), false, part).count(count);
  } else {
    TileCounter(tile, other, layout.planes, layout.hasMarks, part).count(count);
  }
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
