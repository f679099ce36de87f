#pragma once

#include "life/world/edges.h"
#include "life/world/world.h"

namespace lifescope {

/// Keeps one generation of a world, to tell when the same cells have come back, perhaps elsewhere.
class StartMatcher {
 public:
  static Task<StartMatcher> create(const World& world);

  const Snapshot& start() const { return start_; }
  const Summary& summary() const { return summary_; }

  /// How far the cells of `later` have moved, if they are those of the start. A move counts only if
  /// the grid lets it be made again for ever. `now` is the summary of `later`.
  std::optional<Point> displacementOf(const World& later, const Summary& now) const;

 private:
  StartMatcher(Snapshot start, const Summary& summary)
      : start_(std::move(start)), summary_(summary) {}

  Snapshot start_;
  Summary summary_;
};

}  // namespace lifescope
