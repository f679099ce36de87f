#pragma once

#include <array>
#include <functional>
#include <queue>
#include <unordered_map>

#include "life/engine/tiled/layout.h"
#include "life/engine/tiled/slots.h"

namespace lifescope {

/// Which slot holds which tile.
///
/// A bounded grid has a slot for every tile, in reading order. With an unbounded axis, tiles take
/// slots and give them back, and `kEmptySlot` stands for every tile that has none.
class TileDirectory {
 public:
  static constexpr Slot kEmptySlot = 0;
  /// What the host keeps for each slot of an unbounded grid, here and in `Activity`.
  static constexpr std::uint64_t kBytesPerSlot = 128;
  /// A tile and the eight around it, in reading order.
  using Around = std::array<Slot, 9>;

  explicit TileDirectory(TileLayout layout);

  const TileLayout& layout() const { return layout_; }
  /// One more than the highest slot that was ever in use.
  Slot slotCount() const { return slotCount_; }
  /// How many slots below `slotCount` are not free. `kEmptySlot` counts as one.
  Slot slotsInUse() const { return slotCount_ - static_cast<Slot>(free_.size()); }
  /// What `slotCount` will be after taking so many more.
  std::uint64_t slotCountWith(std::uint64_t more) const;

  /// The tile's slot, or `kNoSlot` if it has none.
  Slot find(Point tile) const;
  bool isInUse(Slot slot) const { return !layout_.isSparse() || entries_[slot].around[4] != 0; }
  Point tileOf(Slot slot) const {
    if (layout_.isSparse()) return entries_[slot].tile;
    const auto width = static_cast<Slot>(layout_.tiles.width);
    return {slot % width, slot / width};
  }
  Around around(Slot slot) const;

  /// Gives a slot to a tile that has none. The slot's cells are all dead in both buffers when it is
  /// taken, and must be so when it is released.
  Slot take(Point tile);
  void release(Slot slot);
  /// The slots whose tile or neighbours have changed since the last call.
  std::vector<Slot> takeChanges();

 private:
  struct Entry {
    Point tile;
    Around around{};
  };

  TileLayout layout_;
  Slot slotCount_;
  std::vector<Entry> entries_;
  std::unordered_map<Point, Slot, PointHash> slots_;
  /// The lowest comes first, which keeps the slots in use close together.
  std::priority_queue<Slot, std::vector<Slot>, std::greater<>> free_;
  SlotSet changed_;
};

}  // namespace lifescope
