#include "life/engine/cpu/tree_tile.h"

#include "life/engine/tree_walker.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/cpu/tree_tile.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<State, 32>;
using IndexTag = hn::CappedTag<std::uint16_t, 32>;

/// A row is three words, with the tile in their middle.
constexpr Coord kRowWords = 3;
constexpr Coord kPitch = kRowWords * kWordBits;
constexpr Coord kSideCells = (kPitch - kTileSide) / 2;
/// The halo, and a row to spare for loads that start before a row or end after it.
constexpr Coord kRowsAbove = kHaloColumns + 1;
constexpr Coord kByteRows = kTileSide + 2 * kRowsAbove;

/// A bit for each cell of a row. The fourth word is always zero, and parts the row from the next.
constexpr Coord kBitsPitch = 4;
using RowBits = std::array<Word, kBitsPitch>;
using BitsTag = hn::CappedTag<Word, kBitsPitch>;

/// The columns that are at most `reach` from the tile.
HWY_INLINE RowBits columnsWithin(Coord reach) {
  return {~lowBits(kSideCells - reach), ~Word{0}, lowBits(kSideCells + reach), 0};
}

/// Where the bits of a row start.
constexpr Coord bitsOfRow(Coord y) { return (kRowsAbove + y) * kBitsPitch; }
/// The first cell of a word of bits, counted from the tile's first row.
constexpr Coord cellOfWord(Coord word) {
  return (word - word / kBitsPitch - kRowsAbove * kRowWords) * kWordBits;
}

/// A bit for each of 64 cells, from the lanes that `test(x)` selects among those from x on.
template <typename Test>
HWY_INLINE Word bitsWhere(Test test) {
  Word bits = 0;
  for (Coord x = 0; x < kWordBits; x += static_cast<Coord>(hn::Lanes(ByteTag()))) {
    Word part = 0;
    hn::StoreMaskBits(ByteTag(), test(x), reinterpret_cast<std::uint8_t*>(&part));
    bits |= part << x;
  }
  return bits;
}

/// A tile and its halo as a byte for each cell, for the length of one pass.
class ByteTile {
 public:
  ByteTile(const CpuTree& rule, int planes)
      : rule_(&rule), planes_(planes), walker_(*rule.tree, kPitch) {
    thread_local WordBuffer memory;
    constexpr Coord kBytes = kByteRows * kPitch;
    now_ = reinterpret_cast<State*>(memory.reserve(2 * kBytes / 8)) + kRowsAbove * kPitch;
    next_ = now_ + kBytes;
  }

  /// Takes the cells of `rows` that are within `reach` of the tile and inside `area`, which counts
  /// from the tile's corner. Nothing outside `area` ever changes.
  void load(TilePool& pool, int buffer, const TileDirectory::Around& around, RowSpan rows,
            const Rect& area, Coord reach) {
    const RowSpan cleared = rows.grown(reach + 1) & kTileRows.grown(reach);
    for (State* cells : {now_, next_}) {
      std::fill_n(cells + cleared.first * kPitch, cleared.size() * kPitch, State{0});
    }
    const Rect inside = area & Rect{0, 0, kTileSide, kTileSide}.grown(reach);
    insideRows_ = RowSpan::of(inside.y, inside.bottom());
    for (Coord i = 0; i < kRowWords; ++i) {
      const auto before = [&](Coord x) {
        return lowBits(std::max<Coord>(x + kSideCells - i * kWordBits, 0));
      };
      insideColumns_[i] = before(inside.right()) & ~before(inside.x);
    }
    changedRows_ = rows & insideRows_;
    for (Coord y = changedRows_.first; y < changedRows_.end; ++y) loadRow(pool, buffer, around, y);
    mayChange_ = changed_;
  }

  /// One generation, after which `left` more will follow.
  void advance(Coord left) {
    const RowSpan rows = changedRows_.grown(1) & kTileRows.grown(left) & insideRows_;
    if (rows.empty()) {
      changedRows_ = {};
      return;
    }
    RowBits columns = columnsWithin(left);
    for (Coord i = 0; i < kRowWords; ++i) columns[i] &= insideColumns_[i];
    findWanted(rows, columns);
    // The words that have a wanted cell are listed with no branch, which would be mispredicted.
    std::array<std::uint16_t, kByteRows * kRowWords> list;
    std::size_t count = 0;
    for (Coord row = bitsOfRow(rows.first); row < bitsOfRow(rows.end); row += kBitsPitch) {
      for (Coord word = row; word < row + kRowWords; ++word) {
        list[count] = static_cast<std::uint16_t>(word);
        count += wanted_[word] != 0 ? 1 : 0;
      }
    }
    const std::span words(list.data(), count);
    if (rule_->flat.empty()) {
      for (const Coord word : words) {
        walker_.advance(now_ + cellOfWord(word), next_ + cellOfWord(word), wanted_[word]);
      }
    } else {
      for (const Coord word : words) lookUp(cellOfWord(word), wanted_[word]);
    }
    findChanges(words);
    // A cell that was not looked up has not changed for two generations, so both copies have it.
    std::swap(now_, next_);
  }

  bool isStill() const { return changedRows_.empty(); }

  void store(RowSpan rows, const Rows& to) const {
    const ByteTag tag;
    for (int plane = 0; plane < planes_; ++plane) {
      const auto bit = hn::Set(tag, static_cast<State>(1 << plane));
      for (Coord y = rows.first; y < rows.end; ++y) {
        for (Coord i = 0; i < 2; ++i) {
          const State* cells = now_ + y * kPitch + kSideCells + i * kWordBits;
          to.at(plane, y)[i] = bitsWhere(
              [&](Coord x) HWY_ATTR { return hn::TestBit(hn::LoadU(tag, cells + x), bit); });
        }
      }
    }
  }

 private:
  using EachWord = std::array<Word, kByteRows * kBitsPitch>;

  /// Unpacks one row into bytes. Every cell that is not dead counts as changed.
  void loadRow(TilePool& pool, int buffer, const TileDirectory::Around& around, Coord y) {
    const ByteTag tag;
    const auto rowOf = [&](Coord column) {
      return pool.words(buffer, around[3 + 3 * (y >> kTileLevel) + column]) +
             2 * (y & (kTileSide - 1));
    };
    const Word* own = rowOf(1);
    const std::array<const Word*, 4> words{rowOf(0) + 1, own, own + 1, rowOf(2)};
    for (Coord i = 0; i < kRowWords; ++i) {
      std::array<Word, 8> bits;
      Word& occupied = changed_[bitsOfRow(y) + i];
      for (int plane = 0; plane < planes_; ++plane) {
        const Coord at = plane * TilePool::kPlaneWords;
        bits[plane] =
            (words[i][at] >> kSideCells | words[i + 1][at] << kSideCells) & insideColumns_[i];
        occupied |= bits[plane];
      }
      for (Coord x = 0; x < kWordBits && occupied != 0; x += static_cast<Coord>(hn::Lanes(tag))) {
        auto cells = hn::Zero(tag);
        for (int plane = planes_ - 1; plane >= 0; --plane) {
          const Word part = bits[plane] >> x;
          const auto isSet = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&part));
          cells = hn::Sub(hn::Add(cells, cells), hn::VecFromMask(tag, isSet));
        }
        hn::StoreU(cells, tag, now_ + y * kPitch + i * kWordBits + x);
        hn::StoreU(cells, tag, next_ + y * kPitch + i * kWordBits + x);
      }
    }
  }

  /// Finds the cells of `rows` and `columns` that have changed, or have a neighbour that has.
  void findWanted(RowSpan rows, const RowBits& columns) {
    const BitsTag tag;
    const auto all = [&](bool isSet) HWY_ATTR { return hn::Set(tag, isSet ? ~Word{0} : 0); };
    const auto corners = all(rule_->seesCorners);
    const auto births = all(rule_->tree->hasBirths);
    const auto besideAt = [&](Coord word) HWY_ATTR {
      const auto own = hn::LoadU(tag, &changed_[word]);
      return hn::Or(hn::Or(hn::ShiftLeft<1>(own), hn::ShiftRight<1>(own)),
                    hn::Or(hn::ShiftRight<63>(hn::LoadU(tag, &changed_[word - 1])),
                           hn::ShiftLeft<63>(hn::LoadU(tag, &changed_[word + 1]))));
    };
    for (Coord i = 0; i < kBitsPitch; i += static_cast<Coord>(hn::Lanes(tag))) {
      const auto inside = hn::LoadU(tag, &columns[i]);
      auto above = besideAt(bitsOfRow(rows.first - 1) + i);
      auto here = besideAt(bitsOfRow(rows.first) + i);
      for (Coord word = bitsOfRow(rows.first) + i; word < bitsOfRow(rows.end); word += kBitsPitch) {
        const auto below = besideAt(word + kBitsPitch);
        auto near = hn::OrAnd(here, corners, hn::Or(above, below));
        for (const Coord offset : {-kBitsPitch, Coord{0}, kBitsPitch}) {
          near = hn::Or(near, hn::LoadU(tag, &changed_[word + offset]));
        }
        const auto mayChange = hn::Or(births, hn::LoadU(tag, &mayChange_[word]));
        hn::StoreU(hn::And(hn::And(near, inside), mayChange), tag, &wanted_[word]);
        above = here;
        here = below;
      }
    }
  }

  /// Advances the cells that `wanted` selects among the 64 from `at` on, by the flat table.
  HWY_INLINE void lookUp(Coord at, Word wanted) const {
    const State* const now = now_ + at;
    State* const next = next_ + at;
    const IndexTag tag;
    const auto states = hn::Set(tag, std::uint16_t{CpuTree::kFlatStates});
    HWY_ALIGN std::array<std::uint16_t, kWordBits> indices;
    for (Coord x = 0; x < kWordBits; x += static_cast<Coord>(hn::Lanes(tag))) {
      auto index = hn::Zero(tag);
      HWY_UNROLL(5)
      for (const Coord offset : {-kPitch, Coord{-1}, kPitch, Coord{1}, Coord{0}}) {
        const auto cells = hn::LoadU(hn::Rebind<State, IndexTag>(), now + x + offset);
        index = hn::Add(hn::Mul(index, states), hn::PromoteTo(tag, cells));
      }
      hn::Store(index, tag, &indices[x]);
    }
    const State* const flat = rule_->flat.data();
    for (; wanted != 0; wanted &= wanted - 1) {
      const auto x = hwy::Num0BitsBelowLS1Bit_Nonzero64(wanted);
      next[x] = flat[indices[x]];
    }
  }

  /// Finds the cells of `words` that have changed. It is a loop apart from the lookups, since
  /// loading a vector stalls on bytes that were only just stored.
  void findChanges(std::span<const std::uint16_t> words) {
    const ByteTag tag;
    std::fill_n(&changed_[bitsOfRow(changedRows_.first)], changedRows_.size() * kBitsPitch,
                Word{0});
    for (const Coord word : words) {
      const Coord at = cellOfWord(word);
      const Word same = bitsWhere([&](Coord x) HWY_ATTR {
        return hn::Eq(hn::LoadU(tag, now_ + at + x), hn::LoadU(tag, next_ + at + x));
      });
      changed_[word] = wanted_[word] & ~same;
    }
    while (!words.empty() && changed_[words.front()] == 0) words = words.subspan(1);
    while (!words.empty() && changed_[words.back()] == 0) words = words.first(words.size() - 1);
    const auto rowOf = [](Coord word) { return word / kBitsPitch - kRowsAbove; };
    changedRows_ =
        words.empty() ? RowSpan{} : RowSpan::of(rowOf(words.front()), rowOf(words.back()) + 1);
  }

  const CpuTree* rule_;
  int planes_;
  TreeWalker walker_;
  State* now_;  ///< Its row 0 is the tile's first.
  State* next_;
  RowSpan insideRows_;
  RowBits insideColumns_{};
  RowSpan changedRows_;
  EachWord changed_{};  ///< In the last generation.
  EachWord mayChange_;  ///< The cells that were not dead at the start.
  EachWord wanted_;
};

RowSpan advanceByteTile(const CpuTree& rule, TilePool& pool, const TileDirectory& directory,
                        int buffer, Slot slot, int generations, const Rows& next) {
  const TileDirectory::Around around = directory.around(slot);
  const RowSpan near = pool.cellsNear(buffer, around, generations).rows;
  if (near.empty()) return {};
  const TileLayout& layout = directory.layout();
  const Rect area = layout.deadEdges ? layout.area.moved(-directory.tileOf(slot) * kTileSide)
                                     : cellsOfTile({}).grown(kTileSide);
  ByteTile tile(rule, pool.planes());
  tile.load(pool, buffer, around, near, area, generations);
  for (int left = generations - 1; left >= 0 && !tile.isStill(); --left) tile.advance(left);
  const RowSpan rows = near.grown(generations) & kTileRows;
  tile.store(rows, next);
  return rows;
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(advanceByteTile);

CpuTree::CpuTree(const RuleTree& given)
    : tree(&given), seesCorners(std::ranges::any_of(given.inputs, [](std::size_t place) {
        return place % 2 == 0 && place != kCentrePlace;
      })) {
  if (seesCorners || given.states > kFlatStates) return;
  // The places in the order of `lookUp`, from the lowest digit up.
  constexpr std::array<std::size_t, 5> kDigits{kCentrePlace, 5, 7, 3, 1};
  flat.resize(kFlatStates * kFlatStates * kFlatStates * kFlatStates * kFlatStates);
  Surroundings cells{};
  for (bool carries = false; !carries;) {
    std::size_t index = 0;
    for (std::size_t i = kDigits.size(); i-- > 0;) index = index * kFlatStates + cells[kDigits[i]];
    flat[index] = given.nextState(cells);
    carries = std::ranges::all_of(kDigits, [&](std::size_t place) {
      cells[place] = static_cast<State>((cells[place] + 1) % given.states);
      return cells[place] == 0;
    });
  }
}

RowSpan advanceTreeTile(const CpuTree& rule, TilePool& pool, const TileDirectory& directory,
                        int buffer, Slot slot, int generations, const Rows& next) {
  return HWY_DYNAMIC_DISPATCH(advanceByteTile)(rule, pool, directory, buffer, slot, generations,
                                               next);
}

}  // namespace lifescope
#endif
