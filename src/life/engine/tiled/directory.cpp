#include "life/engine/tiled/directory.h"

namespace lifescope {

TileDirectory::TileDirectory(TileLayout layout)
    : layout_(std::move(layout)),
      slotCount_(layout_.isSparse() ? 1 : static_cast<Slot>(layout_.tiles.cells())),
      entries_(layout_.isSparse() ? 1 : 0) {}

std::uint64_t TileDirectory::slotCountWith(std::uint64_t more) const {
  return slotCount_ + more - std::min<std::uint64_t>(more, free_.size());
}

Slot TileDirectory::find(Point tile) const {
  if (!layout_.isSparse()) return static_cast<Slot>(tile.y * layout_.tiles.width + tile.x);
  const auto found = slots_.find(tile);
  return found == slots_.end() ? kNoSlot : found->second;
}

TileDirectory::Around TileDirectory::around(Slot slot) const {
  if (layout_.isSparse()) return entries_[slot].around;
  const Point tile = tileOf(slot);
  const Point before = layout_.wrapped(tile - Point{1, 1});
  const Point after = layout_.wrapped(tile + Point{1, 1});
  Around slots{};
  auto* next = slots.data();
  for (const Coord y : {before.y, tile.y, after.y}) {
    for (const Coord x : {before.x, tile.x, after.x}) *next++ = find({x, y});
  }
  return slots;
}

Slot TileDirectory::take(Point tile) {
  Slot slot = slotCount_;
  if (free_.empty()) {
    entries_.emplace_back();
    ++slotCount_;
  } else {
    slot = free_.top();
    free_.pop();
  }
  slots_.emplace(tile, slot);
  entries_[slot].tile = tile;
  int side = 0;
  forEachPoint(kAround, [&](Point offset) {
    if (const Slot neighbour = find(layout_.wrapped(tile + offset)); neighbour != kNoSlot) {
      entries_[slot].around[side] = neighbour;
      entries_[neighbour].around[8 - side] = slot;
      changed_.insert(neighbour);
    }
    ++side;
  });
  return slot;
}

void TileDirectory::release(Slot slot) {
  const Entry entry = entries_[slot];
  for (int side = 0; side < 9; ++side) {
    const Slot neighbour = entry.around[side];
    if (neighbour == kEmptySlot) continue;
    entries_[neighbour].around[8 - side] = kEmptySlot;
    changed_.insert(neighbour);
  }
  entries_[slot] = {};
  slots_.erase(entry.tile);
  free_.push(slot);
}

std::vector<Slot> TileDirectory::takeChanges() {
  std::vector<Slot> slots = changed_.sorted();
  changed_.clear();
  return slots;
}

}  // namespace lifescope
