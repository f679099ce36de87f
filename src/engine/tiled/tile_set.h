#pragma once

#include <algorithm>
#include <vector>

#include "engine/tiled/backend.h"

namespace lifescope {

/// A set of tiles in which every operation costs by the members, not by the grid.
class TileSet {
 public:
  explicit TileSet(TileIndex tileCount) : isMember_(tileCount) {}

  std::size_t size() const { return members_.size(); }
  bool empty() const { return members_.empty(); }
  bool isFull() const { return members_.size() == isMember_.size(); }

  void insert(TileIndex tile) {
    if (isMember_[tile] != 0) return;
    isMember_[tile] = 1;
    isSorted_ = isSorted_ && (members_.empty() || members_.back() < tile);
    members_.push_back(tile);
  }
  void insert(Tiles tiles) {
    if (isFull()) return;
    for (const TileIndex tile : tiles) insert(tile);
  }
  void clear() {
    for (const TileIndex tile : members_) isMember_[tile] = 0;
    members_.clear();
    isSorted_ = true;
  }

  /// Valid until the set changes.
  Tiles sorted() {
    if (!isSorted_) std::ranges::sort(members_);
    isSorted_ = true;
    return members_;
  }

 private:
  std::vector<std::uint8_t> isMember_;
  std::vector<TileIndex> members_;
  bool isSorted_ = true;
};

}  // namespace lifescope
