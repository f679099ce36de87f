// The neighbour totals of a range rule. Each row of live cells becomes its running sums, so a span
// of any width costs one subtraction.
#include "life/engine/cpu/range_tile.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/cpu/range_totals.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For each byte, how many of its bits are set up to and including each.
template <typename T>
constexpr auto kSumsOfByte = [] {
  std::array<std::array<T, 8>, 256> sums{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      sums[byte][bit] = static_cast<T>(std::popcount(byte & ((2U << bit) - 1)));
    }
  }
  return sums;
}();

/// `sums[i]` counts the cells before the `i`th, in so many bytes of `cells`.
template <typename T>
HWY_INLINE void sumRow(const std::uint8_t* cells, Coord bytes, T* sums) {
  const hn::CappedTag<T, 8> tag;
  T sum = sums[0] = 0;
  HWY_UNROLL(2)
  for (Coord byte = 0; byte < bytes; ++byte) {
    const T* ofByte = kSumsOfByte<T>[cells[byte]].data();
    for (std::size_t bit = 0; bit < 8; bit += hn::Lanes(tag)) {
      hn::StoreU(hn::Add(hn::LoadU(tag, ofByte + bit), hn::Set(tag, sum)), tag,
                 sums + 1 + 8 * byte + bit);
    }
    sum = static_cast<T>(sum + ofByte[7]);
  }
}

/// The columns that are counted together. Their bits in a row are one number.
using Strip = std::uint32_t;
static_assert(8 * sizeof(Strip) == kStripColumns);
template <typename T>
using StripTag = hn::CappedTag<T, kStripColumns>;

template <typename T>
HWY_INLINE Strip cellsWithin(const std::vector<Limits>& list, const T* totals) {
  const StripTag<T> tag;
  const hn::RebindToSigned<StripTag<T>> signedTag;
  const hn::Rebind<std::int8_t, StripTag<T>> byteTag;
  Strip cells = 0;
  for (const Limits limits : list) {
    const auto least = hn::Set(tag, static_cast<T>(limits.least));
    const auto count = hn::Set(tag, static_cast<T>(limits.most - limits.least + 1));
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < kStripColumns; x += hn::Lanes(tag)) {
      const auto isWithin =
          hn::VecFromMask(tag, hn::Lt(hn::Sub(hn::LoadU(tag, totals + x), least), count));
      // The bits of wider lanes would take the instruction pext, which older AMD processors
      // emulate.
      const auto asBytes = hn::DemoteTo(byteTag, hn::BitCast(signedTag, isWithin));
      Word bits = 0;
      hn::StoreMaskBits(byteTag, hn::MaskFromVec(asBytes), reinterpret_cast<std::uint8_t*>(&bits));
      cells |= static_cast<Strip>(bits) << x;
    }
  }
  return cells;
}

template <typename T>
HWY_INLINE Strip livingOf(Strip alive, const std::vector<Limits>& birth,
                          const std::vector<Limits>& survival, const T* totals) {
  return (alive & cellsWithin(survival, totals)) | (~alive & cellsWithin(birth, totals));
}

/// The running sums of the rows of one tile and around it, for each term.
template <typename T>
struct RowSums {
  T* first;  ///< Of the first term, at the tile's first cell.
  Coord pitch;
  Coord termStride;
};

/// Adds to the totals of the strip that starts at `cell`.
template <typename T>
HWY_INLINE void addSpans(const std::vector<WeightSpan>& spans, const RowSums<T>& sums, Point cell,
                         T* HWY_RESTRICT totals) {
  const StripTag<T> tag;
  const T* own = sums.first + cell.y * sums.pitch + cell.x;
  for (const WeightSpan& span : spans) {
    const T* before = own + span.term * sums.termStride + span.y * sums.pitch + span.x;
    const T* after = before + span.width;
    const auto weight = hn::Set(tag, static_cast<T>(span.weight));
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < kStripColumns; x += hn::Lanes(tag)) {
      const auto cells = hn::Sub(hn::LoadU(tag, after + x), hn::LoadU(tag, before + x));
      hn::StoreU(hn::Add(hn::LoadU(tag, totals + x), hn::Mul(cells, weight)), tag, totals + x);
    }
  }
}

template <typename T>
RowSums<T> sumRows(const CpuRange& range, const CountedCells& counted, const Rect& part) {
  const Coord reach = range.kernel->rule.range();
  const Coord bytes = ceilDiv(reach, 8);
  const Coord pitch = kTileSide + 16 * bytes + 8;
  const Coord termStride = (kTileSide + 2 * reach) * pitch;
  thread_local std::vector<T> storage;
  storage.resize(range.terms * termStride + 8);
  // `sumRow` stores vectors of eight sums from the second of a row on, which the 7 aligns.
  const RowSums<T> sums{storage.data() + reach * pitch + 7 + 8 * bytes, pitch, termStride};
  const Coord firstByte = part.x / 8 - bytes;
  for (Coord term = 0; term < range.terms; ++term) {
    for (Coord y = part.y - reach; y < part.bottom() + reach; ++y) {
      sumRow(reinterpret_cast<const std::uint8_t*>(counted.at(term, y)) + firstByte,
             part.width / 8 + 2 * bytes,
             sums.first + term * termStride + y * pitch + 8 * firstByte);
    }
  }
  return sums;
}

/// Sums wrap round, so a negative total is a very large one, and within no limits.
template <typename T>
void findLivingIn(const CpuRange& range, const CountedCells& counted, const Word* own,
                  bool oddGeneration, const Rect& part, Word* living) {
  using Kind = CountingPlan::Kind;
  const RangeRule& rule = range.kernel->rule;
  const RowSums<T> sums = sumRows<T>(range, counted, part);
  const std::vector<Limits>& birth = rule.storedLimits(false, oddGeneration);
  const std::vector<Limits>& survival = rule.storedLimits(true, oddGeneration);
  const auto empty = static_cast<T>(rule.emptyTotal());
  const Kind kind = range.plan.kind;
  HWY_ALIGN std::array<T, kStripColumns> totals{};
  for (Coord x = part.x; x < part.right(); x += kStripColumns) {
    for (Coord y = part.y; y < part.bottom(); ++y) {
      const Coord word = 2 * y + x / kWordBits;
      const auto alive = static_cast<Strip>(own[word] >> x % kWordBits);
      const bool addsToLast = kind == Kind::Incremental && y > part.y;
      if (!addsToLast) totals.fill(empty);
      addSpans(addsToLast ? range.plan.second : range.plan.first, sums, {x, y}, totals.data());
      Strip cells = livingOf(alive, birth, survival, totals.data());
      if (kind == Kind::Triangular) {
        const Strip columns = Strip{0x55555555} << (y % 2);
        totals.fill(empty);
        addSpans(range.plan.second, sums, {x, y}, totals.data());
        cells = (cells & columns) | (livingOf(alive, birth, survival, totals.data()) & ~columns);
      }
      living[word] |= Word{cells} << x % kWordBits;
    }
  }
}

/// False only if too few cells are near `part` for any of its totals to reach a limit.
bool mayReachLimits(const CpuRange& range, const CountedCells& counted, bool oddGeneration,
                    const Rect& part) {
  const RangeRule& rule = range.kernel->rule;
  std::int64_t lacking = rule.mostTotal() + 1;
  for (const bool isAlive : {false, true}) {
    const std::vector<Limits>& limits = rule.storedLimits(isAlive, oddGeneration);
    if (!limits.empty()) lacking = std::min<std::int64_t>(lacking, limits.front().least);
  }
  lacking -= rule.emptyTotal();
  const Rect near = part.grown(rule.range());
  const Rect words = near.inSquares(kWordBits);
  const Word first = ~lowBits(near.x - words.x * kWordBits);
  const Word last = lowBits(near.right() - (words.right() - 1) * kWordBits);
  for (Coord term = 0; term < range.terms; ++term) {
    for (Coord y = near.y; y < near.bottom() && lacking > 0; ++y) {
      const Word* row = counted.at(term, y) + words.x;
      std::size_t cells = 0;
      for (Coord i = 0; i < words.width; ++i) {
        cells += hwy::PopCount(row[i] & (i == 0 ? first : ~Word{0}) &
                               (i == words.width - 1 ? last : ~Word{0}));
      }
      lacking -= static_cast<std::int64_t>(cells) * range.heaviestWeight;
    }
  }
  return lacking <= 0;
}

void findLivingCells(const CpuRange& range, const CountedCells& counted, const Word* own,
                     bool oddGeneration, const Rect& part, Word* living) {
  if (!mayReachLimits(range, counted, oddGeneration, part)) return;
  if (range.fitsIn16Bits) {
    findLivingIn<std::uint16_t>(range, counted, own, oddGeneration, part, living);
  } else {
    findLivingIn<std::uint32_t>(range, counted, own, oddGeneration, part, living);
  }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(findLivingCells);

void findLiving(const CpuRange& range, const CountedCells& counted, const Word* own,
                bool oddGeneration, const Rect& part, Word* living) {
  HWY_DYNAMIC_DISPATCH(findLivingCells)(range, counted, own, oddGeneration, part, living);
}

}  // namespace lifescope
#endif
