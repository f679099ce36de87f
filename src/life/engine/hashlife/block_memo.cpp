#include "life/engine/hashlife/block_memo.h"

#include "life/engine/tree_walker.h"
#include "life/quadtree/id_table.h"

namespace lifescope {
namespace {

constexpr Coord kBlockSide = 8;
constexpr Word kLowBytes = 0x00FF00FF00FF00FF;
constexpr Word kLowHalf = 0xFFFFFFFF;

/// One plane of a leaf, or of its four blocks. The code that moves one is inlined and unrolled, so
/// that its words stay in registers.
using FourWords = std::array<Word, 4>;

/// Exchanges the bits of `low` that `mask << shift` selects with those of `high` that `mask`
/// selects. It is the step from which transpositions are made.
void exchangeBits(Word& low, Word& high, int shift, Word mask) {
  const Word differences = (low >> shift ^ high) & mask;
  low ^= differences << shift;
  high ^= differences;
}

/// Exchanges rows 2 and 3 of a block with rows 4 and 5.
void exchangeMiddleRows(Word& word) {
  const Word differences = (word >> 16 ^ word) & 0xFFFF0000;
  word ^= differences | differences << 16;
}

/// Turns a plane of a leaf into that plane of its four blocks, in reading order. There a row is a
/// byte, with the leftmost cell lowest.
[[gnu::always_inline]] inline FourWords blocksOfLeaf(const Word* leaf) {
  FourWords words{leaf[0], leaf[1], leaf[2], leaf[3]};
  exchangeBits(words[0], words[1], 8, kLowBytes);
  exchangeBits(words[2], words[3], 8, kLowBytes);
  exchangeBits(words[0], words[2], 32, kLowHalf);
  exchangeBits(words[1], words[3], 32, kLowHalf);
#pragma GCC unroll 4
  for (Word& word : words) exchangeMiddleRows(word);
  return words;
}

[[gnu::always_inline]] inline FourWords leafOfBlocks(FourWords words) {
#pragma GCC unroll 4
  for (Word& word : words) exchangeMiddleRows(word);
  exchangeBits(words[0], words[2], 32, kLowHalf);
  exchangeBits(words[1], words[3], 32, kLowHalf);
  exchangeBits(words[0], words[1], 8, kLowBytes);
  exchangeBits(words[2], words[3], 8, kLowBytes);
  return words;
}

/// `kGroups` is the number of planes over four, rounded up.
template <std::size_t kGroups>
class BlockMemoOf final : public BlockMemo {
 public:
  BlockMemoOf(const RuleTree& tree, std::size_t mostBlocks)
      : walker_(tree, kBlockSide), planes_(planesFor(tree.states)), mostBlocks_(mostBlocks) {}

  std::size_t advance(std::span<const FourLeaves> squares, int generations,
                      LeafWords* middles) override {
    std::size_t added = 0;
    for (std::size_t done = 0; done < squares.size();) {
      if (count_ + kMostNewBlocks > capacity_) startAfresh();
      const std::size_t before = count_;
      const std::size_t count =
          std::min({squares.size() - done, kMostAtOnce, (capacity_ - count_) / kMostNewBlocks});
      advanceAtOnce(squares.subspan(done, count), generations, middles + done);
      added += count_ - before;
      done += count;
    }
    return added;
  }

 private:
  static constexpr std::size_t kWords = 4 * kGroups;
  /// 4 x 4 cells. A word has four planes of them, each where a block's plane has a quarter.
  using Quarter = std::array<Word, kGroups>;
  /// North-west, north-east, south-west, south-east.
  using Block = std::array<Quarter, 4>;
  /// The number of a block. The empty block has 0.
  using Id = std::uint32_t;
  using FourIds = std::array<Id, 4>;
  /// The blocks of four leaves, in four rows of four.
  using Sixteen = std::array<Id, 16>;

  struct Entry {
    Block block;
    std::array<Quarter, 2> middles;  ///< After one generation, and after two.
  };
  /// Four blocks and a number of generations, and the block that they leave in their middle.
  struct Square {
    Word three;
    std::uint32_t fourth;  ///< With the generations plus one, so that a used square is not zero.
    Id result;
  };

  /// A leaf that was lately taken apart or put together. Most are needed several times in a row.
  struct RecentLeaf {
    FourIds ids;
    std::array<Word, kWords * kLeafPlaneWords> words;
  };

  struct KnownQuarter {
    Quarter cells;
    Quarter corner;  ///< What `walkTree` gives.
  };

  /// The top-left 2 x 2 cells of a quarter, in each of its planes.
  static constexpr Word kCorner = 0x0000333300003333;
  static constexpr int kIdBits = 21;
  static constexpr Id kIdMask = (Id{1} << kIdBits) - 1;
  static_assert(kMostBlocks <= kIdMask);
  static constexpr std::size_t kFirstBlocks = 1 << 12;
  /// Those of the leaves, and for each of 13 squares five seams, four results and the middle.
  static constexpr std::size_t kMostNewBlocks = 16 + 13 * 10;
  static constexpr int kRecentBits = 10;
  /// So many squares of leaves, and of blocks, go through each stage together.
  static constexpr std::size_t kMostAtOnce = 16;
  /// Marks a result that is being worked out. The rest of it is a place in the list of those.
  static constexpr Id kPending = Id{1} << 31;

  /// Turns four planes into four quarters, or back.
  static void transpose(Word& a, Word& b, Word& c, Word& d) {
    exchangeBits(a, b, 4, 0x0F0F0F0F0F0F0F0F);
    exchangeBits(c, d, 4, 0x0F0F0F0F0F0F0F0F);
    exchangeBits(a, c, 32, kLowHalf);
    exchangeBits(b, d, 32, kLowHalf);
  }

  static Block blockOf(const Word* planes) {
    Block block;
    for (std::size_t g = 0; g < kGroups; ++g, planes += 4) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) block[i][g] = planes[i];
      transpose(block[0][g], block[1][g], block[2][g], block[3][g]);
    }
    return block;
  }

  static void putBlock(Block block, Word* planes) {
    for (std::size_t g = 0; g < kGroups; ++g, planes += 4) {
      transpose(block[0][g], block[1][g], block[2][g], block[3][g]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) planes[i] = block[i][g];
    }
  }

  /// The quarter whose own four corners are these. Each is given at the top left of a quarter.
  static Quarter joined(const Block& corners) {
    Quarter whole;
    for (std::size_t g = 0; g < kGroups; ++g) {
      whole[g] = corners[0][g] | corners[1][g] << 2 | corners[2][g] << 16 | corners[3][g] << 18;
    }
    return whole;
  }

  /// The 4 x 4 cells in the middle of a block, as they are.
  static Quarter middleOf(Block block) {
    for (std::size_t i = 0; i < 4; ++i) {
      for (Word& word : block[i]) word = word >> (18 - i % 2 * 2 - i / 2 * 16) & kCorner;
    }
    return joined(block);
  }

  /// Forgets all that has a number, and enlarges the tables if it may.
  void startAfresh() {
    const std::size_t capacity = std::min(std::max(4 * capacity_, kFirstBlocks), mostBlocks_);
    if (capacity == capacity_) {
      std::fill_n(&index_[0], 2 * capacity, Id{});
      std::fill_n(&squares_[0], 2 * capacity, Square{});
      std::fill_n(&recent_[0], 1 << kRecentBits, RecentLeaf{});
    } else {
      capacity_ = 0;  // In case memory runs out.
      entries_ = LargeArray<Entry>(capacity);
      index_ = LargeArray<Id>(2 * capacity);
      squares_ = LargeArray<Square>(2 * capacity);
      recent_ = LargeArray<RecentLeaf>(1 << kRecentBits);
      quarters_ = LargeArray<KnownQuarter>(capacity);
      capacity_ = capacity;
    }
    count_ = 1;
  }

  RecentLeaf& placeOfLeaf(const Word* leaf) {
    Word hash = 0;
    for (const Word* words = leaf; words < leaf + planes_ * kLeafPlaneWords; words += 4) {
      hash = std::rotl(hash, 7) + mixed(words[0], words[1]) - mixed(words[2], words[3]);
    }
    return recent_[static_cast<std::size_t>(hash * 0x9E3779B97F4A7C15 >> (64 - kRecentBits))];
  }

  void remember(RecentLeaf& recent, const Word* leaf, const FourIds& ids) const {
    recent.ids = ids;
    std::copy_n(leaf, planes_ * kLeafPlaneWords, recent.words.begin());
  }

  FourIds idsOfLeaf(const Word* leaf) {
    RecentLeaf& recent = placeOfLeaf(leaf);
    if (areSameLeaves(leaf, recent.words.data(), planes_)) return recent.ids;
    std::array<std::array<Word, kWords>, 4> planes{};
    for (int plane = 0; plane < planes_; ++plane) {
      const FourWords four = blocksOfLeaf(leaf + plane * kLeafPlaneWords);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) planes[i][plane] = four[i];
    }
    std::array<Block, 4> blocks;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) blocks[i] = blockOf(planes[i].data());
    FourIds ids;
    findOrAdd(blocks, ids.data());
    remember(recent, leaf, ids);
    return recent.ids;
  }

  void putLeaf(const FourIds& ids, Word* leaf) {
    std::array<std::array<Word, kWords>, 4> planes;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) putBlock(entries_[ids[i]].block, planes[i].data());
    for (int plane = 0; plane < planes_; ++plane) {
      const FourWords words =
          leafOfBlocks({planes[0][plane], planes[1][plane], planes[2][plane], planes[3][plane]});
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) leaf[plane * kLeafPlaneWords + i] = words[i];
    }
    remember(placeOfLeaf(leaf), leaf, ids);
  }

  /// Zero for the empty block, and for no other.
  static Word hashOf(const Block& block) {
    Word bits = 0;
    Word hash = 0;
    for (std::size_t g = 0; g < kGroups; ++g) {
      bits |= block[0][g] | block[1][g] | block[2][g] | block[3][g];
      hash = mixed(hash + mixed(block[0][g], block[1][g]), mixed(block[2][g], block[3][g]));
    }
    return bits == 0 ? 0 : hash | Word{1} << 32;
  }

  Id& slotAt(Word place) { return index_[static_cast<std::size_t>(place) & (2 * capacity_ - 1)]; }

  void findOrAdd(std::span<const Block> blocks, Id* ids) {
    std::array<Word, 5 * kMostAtOnce> hashes;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      hashes[i] = hashOf(blocks[i]);
      __builtin_prefetch(&slotAt(hashes[i]));
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) prefetchEntry(slotAt(hashes[i]) & kIdMask);
    for (std::size_t i = 0; i < blocks.size(); ++i) ids[i] = idOf(blocks[i], hashes[i]);
  }

  void prefetchEntry(Id id) const {
    __builtin_prefetch(&entries_[id]);
    __builtin_prefetch(&entries_[id].middles.back());
  }

  Id idOf(const Block& block, Word hash) {
    if (hash == 0) return 0;
    // A place in the index has part of the hash above the number, which spares most comparisons.
    const Id tag = static_cast<Id>(hash >> 32) & ~kIdMask;
    for (Word place = hash;; ++place) {
      Id& slot = slotAt(place);
      if (slot == 0) return (slot = tag | add(block)) & kIdMask;
      if ((slot & ~kIdMask) == tag && isSame(entries_[slot & kIdMask].block, block)) {
        return slot & kIdMask;
      }
    }
  }

  static bool isSame(const Block& a, const Block& b) {
    Word differences = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWords; ++i) differences |= a[i % 4][i / 4] ^ b[i % 4][i / 4];
    return differences == 0;
  }

  /// The 2 x 2 cells in the middle of a quarter after one generation, moved to its top-left corner.
  [[gnu::noinline]] Quarter walkTree(const Quarter& quarter) const {
    constexpr int kCells = 4 * kBlockSide;
    const auto shiftOf = [](int plane) { return plane % 2 * 4 + plane % 4 / 2 * 32; };
    std::array<State, kCells> cells{};
    for (int plane = 0; plane < planes_; ++plane) {
      TreeWalker::unpack(quarter[plane / 4] >> shiftOf(plane) & 0x0F0F0F0F, plane, cells.data(),
                         kCells);
    }
    const Word next = walker_.withInputs([&](auto inputs) {
      Word states = 0;
#pragma GCC unroll 4
      for (const int at : {0, 1, 8, 9}) {
        const State state = walker_.nextOf<decltype(inputs)::value>(&cells[kBlockSide + 1 + at]);
        states |= Word{state} << (at % 2 * 8 + at / 8 * 16);
      }
      return states;
    });
    Quarter corner{};
    for (int plane = 0; plane < planes_; ++plane) {
      const Word bits = next >> plane & 0x01010101;
      corner[plane / 4] |= (((bits | bits >> 7) & 3) | ((bits >> 8 | bits >> 15) & 0x300))
                           << shiftOf(plane);
    }
    return corner;
  }

  /// Replaces each quarter with what `walkTree` gives for it.
  template <std::size_t kCount>
  void advanceQuarters(std::array<Quarter, kCount>& quarters) {
    std::array<KnownQuarter*, kCount> places;
    for (std::size_t i = 0; i < kCount; ++i) {
      const Word hash = mixed(quarters[i].front(), kGroups > 1 ? quarters[i].back() : 0) >> 24;
      places[i] = &quarters_[static_cast<std::size_t>(hash) & (capacity_ - 1)];
      __builtin_prefetch(places[i]);
    }
    for (std::size_t i = 0; i < kCount; ++i) {
      const Quarter& known = places[i]->cells;
      if (known.front() != quarters[i].front() || known.back() != quarters[i].back()) {
        *places[i] = {quarters[i], walkTree(quarters[i])};
      }
      quarters[i] = places[i]->corner;
    }
  }

  /// HashLife's step on the smallest scale: nine overlapping quarters, and then four.
  [[gnu::noinline]] Id add(const Block& block) {
    std::array<Quarter, 9> nine;
    for (std::size_t g = 0; g < kGroups; ++g) {
      constexpr Word kLeft = 0x3333333333333333;
      constexpr Word kTop = 0x0000FFFF0000FFFF;
      for (const std::size_t row : {0, 1}) {
        const Word west = nine[6 * row][g] = block[2 * row][g];
        const Word east = nine[6 * row + 2][g] = block[2 * row + 1][g];
        nine[6 * row + 1][g] = (west >> 2 & kLeft) | (east & kLeft) << 2;
      }
      for (std::size_t i = 0; i < 3; ++i) {
        nine[3 + i][g] = (nine[i][g] >> 16 & kTop) | (nine[6 + i][g] & kTop) << 16;
      }
    }
    advanceQuarters(nine);
    Block four{
        joined({nine[0], nine[1], nine[3], nine[4]}), joined({nine[1], nine[2], nine[4], nine[5]}),
        joined({nine[3], nine[4], nine[6], nine[7]}), joined({nine[4], nine[5], nine[7], nine[8]})};
    Block inner = four;
    for (Quarter& quarter : inner) {
      for (Word& word : quarter) word = word >> (kBlockSide + 1) & kCorner;
    }
    advanceQuarters(four);
    entries_[count_] = {block, {joined(inner), joined(four)}};
    return static_cast<Id>(count_++);
  }

  static FourIds cornersOf(const Square& square) {
    const auto idAt = [&](int i) { return static_cast<Id>(square.three >> i * kIdBits) & kIdMask; };
    return {idAt(0), idAt(1), idAt(2), square.fourth & kIdMask};
  }

  /// Fills in the results by HashLife's step: nine overlapping blocks, and then the four that
  /// their middles make.
  [[gnu::noinline]] void advanceSquares(std::span<Square> squares, int generations) {
    const std::size_t count = squares.size();
    std::array<Block, 5 * kMostAtOnce> blocks;
    std::array<Id, 5 * kMostAtOnce> ids;
    for (std::size_t i = 0; i < count; ++i) {
      const FourIds corners = cornersOf(squares[i]);
      const Block& nw = entries_[corners[0]].block;
      const Block& ne = entries_[corners[1]].block;
      const Block& sw = entries_[corners[2]].block;
      const Block& se = entries_[corners[3]].block;
      blocks[i] = {nw[3], ne[2], sw[1], se[0]};
      Block* sides = &blocks[count + 4 * i];
      sides[0] = {nw[1], ne[0], nw[3], ne[2]};
      sides[1] = {nw[2], nw[3], sw[0], sw[1]};
      sides[2] = {ne[2], ne[3], se[0], se[1]};
      sides[3] = {sw[1], se[0], sw[3], se[2]};
    }
    const int first = std::min(generations, 2);
    const int second = generations - first;
    if (first > 0) {
      findOrAdd(std::span(blocks).first(5 * count), ids.data());
      const auto after = [&](Id id) { return entries_[id].middles[first - 1]; };
      for (std::size_t i = 0; i < count; ++i) {
        const FourIds corners = cornersOf(squares[i]);
        const Id* sides = &ids[count + 4 * i];
        const Quarter middle = after(ids[i]);
        blocks[4 * i] = {after(corners[0]), after(sides[0]), after(sides[1]), middle};
        blocks[4 * i + 1] = {after(sides[0]), after(corners[1]), middle, after(sides[2])};
        blocks[4 * i + 2] = {after(sides[1]), middle, after(corners[2]), after(sides[3])};
        blocks[4 * i + 3] = {middle, after(sides[2]), after(sides[3]), after(corners[3])};
      }
      if (second > 0) findOrAdd(std::span(blocks).first(4 * count), ids.data());
      for (std::size_t i = 0; i < 4 * count; ++i) {
        blocks[i / 4][i % 4] =
            second > 0 ? entries_[ids[i]].middles[second - 1] : middleOf(blocks[i]);
      }
    }
    findOrAdd(std::span(blocks).first(count), ids.data());
    for (std::size_t i = 0; i < count; ++i) squares[i].result = ids[i];
  }

  Square& placeOf(const Square& key) {
    const Word hash = mixed(key.three, key.fourth) >> 24;
    return squares_[static_cast<std::size_t>(hash) & (2 * capacity_ - 1)];
  }

  /// In each of `grids`, replaces each of `kSide` x `kSide` blocks with the result of the square
  /// whose top-left block it is.
  template <std::size_t kSide>
  void advanceRound(std::span<Sixteen> grids, int generations) {
    constexpr std::size_t kEach = kSide * kSide;
    std::array<Square, kEach * kMostAtOnce> keys;
    std::array<Square*, kEach * kMostAtOnce> places;
    std::array<Id*, kEach * kMostAtOnce> targets;
    std::size_t count = 0;
    for (Sixteen& grid : grids) {
#pragma GCC unroll 9
      for (std::size_t i = 0; i < kEach; ++i, ++count) {
        const Id* own = targets[count] = &grid[i / kSide * 4 + i % kSide];
        keys[count] = {own[0] | Word{own[1]} << kIdBits | Word{own[4]} << 2 * kIdBits,
                       own[5] | static_cast<Id>(generations + 1) << kIdBits, 0};
        __builtin_prefetch(places[count] = &placeOf(keys[count]));
      }
    }
    // Keys that have been looked up are no longer needed, so the unknown ones move to the front.
    std::size_t unknown = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Square& known = *places[i];
      if (known.three != keys[i].three || known.fourth != keys[i].fourth) {
        known = {keys[i].three, keys[i].fourth, kPending | static_cast<Id>(unknown)};
        for (const Id corner : cornersOf(known)) prefetchEntry(corner);
        places[unknown] = &known;
        keys[unknown++] = keys[i];
      }
      *targets[i] = known.result;
    }
    if (unknown == 0) return;
    for (std::size_t first = 0; first < unknown; first += kMostAtOnce) {
      advanceSquares({&keys[first], std::min(unknown - first, kMostAtOnce)}, generations);
    }
    for (std::size_t i = 0; i < unknown; ++i) *places[i] = keys[i];
    for (Id* id : std::span(targets).first(count)) {
      if (*id >= kPending) *id = keys[*id - kPending].result;
    }
  }

  // Each stage is done for all squares before the next, so that their waits for memory overlap.
  void advanceAtOnce(std::span<const FourLeaves> squares, int generations, LeafWords* middles) {
    std::array<Sixteen, kMostAtOnce> room;
    const std::span<Sixteen> grids(room.data(), squares.size());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      for (std::size_t leaf = 0; leaf < 4; ++leaf) {
        const FourIds four = idsOfLeaf(squares[i][leaf]);
        Id* corner = &grids[i][leaf / 2 * 8 + leaf % 2 * 2];
        for (std::size_t j = 0; j < 4; ++j) corner[j / 2 * 4 + j % 2] = four[j];
      }
    }
    // Each round drops half a block on every side.
    const int first = std::min(generations, 4);
    advanceRound<3>(grids, first);
    advanceRound<2>(grids, generations - first);
    for (const Sixteen& grid : grids) {
      for (const Id id : {grid[0], grid[1], grid[4], grid[5]}) prefetchEntry(id);
    }
    for (const Sixteen& grid : grids) {
      putLeaf({grid[0], grid[1], grid[4], grid[5]}, (middles++)->data());
    }
  }

  TreeWalker walker_;
  int planes_;
  std::size_t mostBlocks_;
  std::size_t capacity_ = 0;  ///< In blocks. It is a power of two.
  std::size_t count_ = 1;
  LargeArray<Entry> entries_;
  LargeArray<Id> index_;
  // In these three caches, a new item replaces any other that has its place.
  LargeArray<Square> squares_;
  LargeArray<RecentLeaf> recent_;
  LargeArray<KnownQuarter> quarters_;
};

}  // namespace

std::unique_ptr<BlockMemo> BlockMemo::make(const RuleTree& tree, std::size_t mostBlocks) {
  if (planesFor(tree.states) <= 4) return std::make_unique<BlockMemoOf<1>>(tree, mostBlocks);
  return std::make_unique<BlockMemoOf<2>>(tree, mostBlocks);
}

}  // namespace lifescope
