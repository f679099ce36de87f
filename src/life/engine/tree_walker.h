#pragma once

#include <cstring>
#include <span>

#include "life/core/cells/bits.h"
#include "life/rules/rule_tree.h"

namespace lifescope {

/// Runs a rule's tree on cells that are a byte each, for all engines on the processor.
class TreeWalker {
 public:
  /// Rows are `pitch` bytes apart. `tree` must outlive it.
  TreeWalker(const RuleTree& tree, Coord pitch)
      : tree_(&tree), entries_(tree.entries.data()), root_(tree.root), inputs_(tree.inputs.size()) {
    for (std::size_t i = 0; i < inputs_; ++i) {
      const auto place = static_cast<Coord>(tree.inputs[i]);
      offsets_.at(i) = (place / 3 - 1) * pitch + place % 3 - 1;
    }
  }

  /// Calls `work(inputs)` with a `std::integral_constant`: the number of the tree's inputs if that
  /// is a usual one, and otherwise 0. With a known number the walk is unrolled, and those of
  /// several cells overlap.
  template <typename Work>
  auto withInputs(Work work) const {
    if (!tree_->hasMasks && inputs_ == 9) return work(std::integral_constant<std::size_t, 9>());
    if (!tree_->hasMasks && inputs_ == 5) return work(std::integral_constant<std::size_t, 5>());
    return work(std::integral_constant<std::size_t, 0>());
  }

  /// From a cell to each of its inputs. Here and in `nextOf`, `kInputs` comes from `withInputs`.
  template <std::size_t kInputs>
  std::span<const Coord> offsets() const {
    return {offsets_.data(), kInputs > 0 ? kInputs : inputs_};
  }

  template <std::size_t kInputs>
  State nextOf(const State* cell) const {
    if (kInputs == 0 && tree_->hasMasks) {
      return tree_->match([&](std::size_t input) { return cell[offsets_[input]]; });
    }
    std::uint32_t at = root_;
#pragma GCC unroll 9
    for (const Coord offset : offsets<kInputs>()) at = entries_[at + cell[offset]];
    return static_cast<State>(at);
  }

  /// Advances those of 64 cells from `now` on that `wanted` selects, and gives those that changed.
  Word advance(const State* now, State* next, Word wanted) const {
    return withInputs(
        [&](auto inputs) { return advance<decltype(inputs)::value>(now, next, wanted); });
  }

  /// A bit for each of 64 cells that is not dead.
  static Word occupied(const State* cells) {
    Word bits = 0;
    for (int i = 0; i < kWordBits; i += 8) {
      const Word eight = eightAt(cells + i);
      bits |= gathered((((eight & 0x7F * kEachByte) + 0x7F * kEachByte) | eight) >> 7) << i;
    }
    return bits;
  }

  /// Adds one plane of `count` cells, a multiple of 8, to their bytes.
  static void unpack(Word bits, int plane, State* cells, int count) {
    if (bits == 0) return;
#pragma GCC unroll 8
    for (; count > 0; bits >>= 8, cells += 8, count -= 8) {
      // Each byte of the product has one of the eight bits, and the sum carries that to its top.
      const Word spread =
          (((bits & 0xFF) * kEachByte & 0x8040201008040201) + 0x7F * kEachByte) >> 7 & kEachByte;
      const Word eight = eightAt(cells) | spread << plane;
      std::memcpy(cells, &eight, sizeof eight);
    }
  }
  /// The reverse of `unpack`: one plane of `count` cells as bits.
  static Word pack(const State* cells, int plane, int count) {
    Word bits = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i += 8) bits |= gathered(eightAt(cells + i) >> plane) << i;
    return bits;
  }

 private:
  static constexpr Word kEachByte = 0x0101010101010101;

  static Word eightAt(const State* cells) {
    Word eight = 0;
    std::memcpy(&eight, cells, sizeof eight);
    return eight;
  }
  /// The lowest bit of each byte.
  static Word gathered(Word eight) { return (eight & kEachByte) * 0x0102040810204080 >> 56; }

  template <std::size_t kInputs>
  Word advance(const State* now, State* next, Word wanted) const {
    // A local copy stays in registers. A member would be read again after each write of a byte.
    const TreeWalker walker = *this;
    Word changed = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
      const int x = std::countr_zero(wanted);
      const State state = walker.nextOf<kInputs>(now + x);
      changed |= static_cast<Word>(state != now[x]) << x;
      next[x] = state;
    }
    return changed;
  }

  const RuleTree* tree_;
  const std::uint32_t* entries_;
  std::uint32_t root_;
  std::size_t inputs_;
  std::array<Coord, 18> offsets_{};
};

}  // namespace lifescope
