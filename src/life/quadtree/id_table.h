#pragma once

#include <algorithm>
#include <functional>

#include "life/core/population.h"
#include "life/quadtree/large_array.h"
#include "life/quadtree/quad.h"

namespace lifescope {

/// Calls `work(i)` for each i below `count`, perhaps on several threads.
using ForEachIndex = void (*)(std::size_t count, const std::function<void(std::size_t)>& work);
void forEachInTurn(std::size_t count, const std::function<void(std::size_t)>& work);

/// A hash of two words.
inline std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const Population product = Population{a ^ 0x9E3779B97F4A7C15} * (b ^ 0xD1B54A32D192ED03);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// Finds a square's number from its hash. It is open-addressed, and each slot has the hash beside
/// the number: a search that fails reads no square, and nor does growing.
class IdTable {
 public:
  using Hash = std::uint32_t;

  /// Makes a table with room for the numbers below `capacity`.
  explicit IdTable(std::size_t capacity) : size_(slotsFor(capacity)), slots_(size_) {}
  static std::uint64_t bytesFor(std::size_t capacity) { return slotsFor(capacity) * sizeof(Slot); }

  void prefetch(Hash hash) const { __builtin_prefetch(&slots_[homeOf(hash)]); }

  /// The first number with that hash for which `matches` holds, or else what `offer` gives, which
  /// is then entered. With `isShared`, other threads may do the same meanwhile. If one of them
  /// enters a match first, that is given, and the offer is left unused.
  template <typename Matches, typename Offer>
  QuadId findOrAdd(Hash hash, Matches matches, Offer offer, bool isShared = false) {
    for (std::size_t at = homeOf(hash);; at = after(at)) {
      // Emscripten's library has no std::atomic_ref.
      Slot slot = __atomic_load_n(&slots_[at], __ATOMIC_ACQUIRE);
      if (slot == 0) {
        const Slot offered = Slot{offer()} << 32 | hash;
        if (!isShared) return idIn(slots_[at] = offered);
        if (__atomic_compare_exchange_n(&slots_[at], &slot, offered, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE)) {
          return idIn(offered);
        }
      }
      if (hashIn(slot) == hash && matches(idIn(slot))) return idIn(slot);
    }
  }
  /// Gives for a hash the number that `findOrAdd` will most likely find, and else 0 or any other.
  /// It looks only into the hash's own bucket, and takes no branch.
  struct Guesser {
    const std::uint64_t* slots;
    std::size_t size;

    QuadId operator()(Hash hash) const {
      const Slot* bucket = &slots[homeOf(hash, size)];
      Slot found = 0;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kBucketSlots; ++i) {
        const Slot slot = __atomic_load_n(bucket + i, __ATOMIC_ACQUIRE);
        // Told that the odds are even, the compiler takes a conditional move.
        const auto isMatch = static_cast<long>(hashIn(slot) == hash);
        found = __builtin_expect_with_probability(isMatch, 1, 0.5) != 0 ? slot : found;
      }
      return idIn(found);
    }
  };
  /// It is valid until the table grows.
  Guesser guesser() const { return {&slots_[0], size_}; }
  void add(Hash hash, QuadId id) {
    findOrAdd(
        hash, [](QuadId) { return false; }, [id] { return id; });
  }

  void enlarge(std::size_t capacity, ForEachIndex forEach);
  void clear() { std::fill_n(&slots_[0], size_, Slot{}); }
  /// A spare number for each square, in the table's own memory. The table must be cleared before
  /// and after such use.
  std::uint64_t& scratch(QuadId id) { return slots_[id]; }

 private:
  /// A number above its hash; 0 if it is free.
  using Slot = std::uint64_t;
  /// A search begins at a multiple of so many slots, which lie in one cache line.
  static constexpr std::size_t kBucketSlots = 4;

  static Hash hashIn(Slot slot) { return static_cast<Hash>(slot); }
  static QuadId idIn(Slot slot) { return static_cast<QuadId>(slot >> 32); }
  static std::size_t slotsFor(std::size_t capacity) {
    return (capacity + capacity / 2 + kBucketSlots - 1) / kBucketSlots * kBucketSlots;
  }
  /// Slots are in the order of their hashes, so growing writes to memory in order.
  static std::size_t homeOf(Hash hash, std::size_t size) {
    return static_cast<std::size_t>(std::uint64_t{hash} * size >> 32) & ~(kBucketSlots - 1);
  }
  std::size_t homeOf(Hash hash) const { return homeOf(hash, size_); }
  std::size_t after(std::size_t at) const { return at + 1 == size_ ? 0 : at + 1; }

  std::size_t size_;
  LargeArray<Slot> slots_;
};

}  // namespace lifescope
