#include "life/quadtree/id_table.h"

#include <vector>

namespace lifescope {

void forEachInTurn(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

// Each part of the old table fills the same part of the new one. The few slots that belong across a
// border are entered afterwards.
void IdTable::enlarge(std::size_t capacity, ForEachIndex forEach) {
  constexpr std::size_t kSlotsInPart = 1 << 17;
  IdTable larger(capacity);
  const std::size_t parts = size_ / kSlotsInPart + 1;
  const auto borderOf = [&](std::uint64_t size, std::size_t part) {
    return static_cast<std::size_t>(size * part / parts);
  };
  std::vector<std::vector<Slot>> strays(parts);
  forEach(parts, [&](std::size_t turn) {
    // Parts that are filled at the same time lie far apart, and so on different pages.
    const std::size_t part = turn / 2 + turn % 2 * ((parts + 1) / 2);
    const std::size_t first = borderOf(larger.size_, part);
    const std::size_t end = borderOf(larger.size_, part + 1);
    const std::size_t oldEnd = borderOf(size_, part + 1);
    for (std::size_t i = borderOf(size_, part); i < oldEnd; ++i) {
      const Slot slot = slots_[i];
      if (slot == 0) continue;
      std::size_t at = larger.homeOf(hashIn(slot));
      while (at >= first && at < end && larger.slots_[at] != 0) ++at;
      if (at >= first && at < end) {
        larger.slots_[at] = slot;
      } else {
        strays[part].push_back(slot);
      }
    }
  });
  for (const std::vector<Slot>& ofPart : strays) {
    for (const Slot slot : ofPart) larger.add(hashIn(slot), idIn(slot));
  }
  *this = std::move(larger);
}

}  // namespace lifescope
