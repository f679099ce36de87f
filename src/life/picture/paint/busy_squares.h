// Which parts of a view do more than stand or blink, found from the cells alone.
#pragma once

#include <optional>
#include <vector>

#include "life/engine/deferrable_target.h"
#include "life/world/world.h"

namespace lifescope {

/// Keeps the samples that an engine gives it.
class SampleList final : public DeferrableTarget {
 public:
  using DeferrableTarget::DeferrableTarget;

  void take(Size /*squares*/, const std::vector<Sample>& taken) override { samples = taken; }

  std::vector<Sample> samples;
};

/// A byte for each square of a window: 255 where it is busy, 170 beside that, and 0 elsewhere.
using BusySquares = std::vector<std::uint8_t>;

/// The cost of `lookAhead`, as the number of cells that it would copy. A tree's cost is estimated.
std::uint64_t workToLookAhead(const World& world, const SampleWindow& window);
/// Runs a copy of the cells in view for two generations, and finds the squares that differ. It
/// waits for the GPU. Returns nothing if there is no memory for the copy.
std::optional<BusySquares> lookAhead(const World& world, const SampleWindow& window);
/// A cheap and coarse answer, from the places where the engine last found restless cells. Until the
/// engine has looked, every square counts as busy.
BusySquares busyAsLastProbed(const World& world, const SampleWindow& window);

}  // namespace lifescope
