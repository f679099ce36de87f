#pragma once

#include <deque>

#include "life/quadtree/quad_store.h"

namespace lifescope {

struct QuadCount {
  Population population = 0;  ///< The cells in any state but 0.
  /// The cells in odd states, which are the live ones under a rule with marks.
  Population odd = 0;
  std::uint64_t hash = 0;  ///< A hash of the cells, and so the same in any store.
  /// The tiles that hold cells, up to 2^48. A smaller square counts as one.
  std::uint64_t tiles = 0;
  Rect box;  ///< Around the cells, from the square's corner.
  State lowestState = 0;
};

/// Counts squares, and remembers the larger ones, so that counting a tree again costs only as much
/// as it has changed. The store must outlive it.
class QuadCounts {
 public:
  explicit QuadCounts(const QuadStore& store) : store_(&store) {}

  QuadCount of(Quad quad);
  /// The count of a root, with `box` in the world's coordinates.
  QuadCount ofRoot(Quad root);

  /// Drops all counts. Call it when the store has numbered its squares anew.
  void forget() { *this = QuadCounts(*store_); }
  std::uint64_t bytes() const {
    return places_.capacity() * sizeof(QuadId) + counts_.size() * sizeof(QuadCount);
  }

 private:
  QuadCount ofLeaf(QuadId id) const;

  const QuadStore* store_;
  /// For each node, 0 or one more than its place in `counts_`.
  std::vector<std::uint32_t> places_;
  std::deque<QuadCount> counts_;
};

/// The cells that are 0 in the first root and not in the second, in the lowest `planes` bits of
/// their states.
Population cellsGained(const QuadStore& store, Quad before, Quad after, int planes);

}  // namespace lifescope
