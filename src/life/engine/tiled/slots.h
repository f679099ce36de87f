#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace lifescope {

/// The number of a tile's place in a backend's memory.
using Slot = std::int32_t;
inline constexpr Slot kNoSlot = -1;
/// The shaders pass a slot through a float, which is exact up to here.
inline constexpr Slot kMostSlots = (1 << 24) - 1;

/// Slots in ascending order. A list never changes, so a backend may keep what it derives from one
/// for as long as it is given the same pointer.
using SlotList = std::shared_ptr<const std::vector<Slot>>;

inline SlotList listOf(std::vector<Slot> slots) {
  return std::make_shared<const std::vector<Slot>>(std::move(slots));
}

/// The positions from `first` to before `end` of a list. A backend may put the list in an order of
/// its own first, as long as the slices of one list cover it.
struct Slice {
  SlotList list;
  std::size_t first = 0;
  std::size_t end = 0;

  static Slice whole(const SlotList& list) { return {list, 0, list->size()}; }
  std::size_t size() const { return end - first; }
};

/// A set of slots. The time of each operation follows the number of members, and not the highest
/// slot.
class SlotSet {
 public:
  std::size_t size() const { return members_.size(); }
  bool empty() const { return members_.empty(); }
  bool contains(Slot slot) const { return slot < std::ssize(isMember_) && isMember_[slot] != 0; }

  void insert(Slot slot) {
    if (slot >= std::ssize(isMember_)) isMember_.resize(slot + slot / 2 + 1);
    if (isMember_[slot] != 0) return;
    members_.push_back(slot);  // First, since it may throw.
    isMember_[slot] = 1;
  }
  void insert(std::span<const Slot> slots) {
    for (const Slot slot : slots) insert(slot);
  }
  void clear() {
    for (const Slot slot : members_) isMember_[slot] = 0;
    members_.clear();
  }

  /// The members in no order. The span is valid until the set changes.
  std::span<const Slot> members() const { return members_; }

  std::vector<Slot> sorted() const {
    std::vector<Slot> slots;
    if (16 * members_.size() < isMember_.size()) {
      slots = members_;
      std::ranges::sort(slots);
      return slots;
    }
    slots.reserve(members_.size());
    for (Slot slot = 0; slot < std::ssize(isMember_); ++slot) {
      if (isMember_[slot] != 0) slots.push_back(slot);
    }
    return slots;
  }

 private:
  std::vector<std::uint8_t> isMember_;
  std::vector<Slot> members_;
};

}  // namespace lifescope
