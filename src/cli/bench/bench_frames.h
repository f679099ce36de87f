#pragma once

#include "gpu/gl/counters.h"
#include "life/report/json.h"
#include "life/world/world.h"

namespace lifescope {

/// What one frame of the window costs, on average: a generation, its counts, and a fitted picture.
struct FrameCosts {
  std::string renderer;
  std::string kernel;
  Size grid;
  Size picture;
  std::uint64_t frames = 0;
  double seconds = 0;      ///< By the clock, with frames in flight as in the window.
  double gpuSeconds = 0;   ///< By the GPU's own timer.
  double hostSeconds = 0;  ///< Of the thread that draws, with the driver and without waits.
  gl::Counters totals;     ///< Summed over all frames, not averaged.
};

/// Draws frames as fast as it can, with no window, until both `seconds` and `leastFrames` have
/// passed.
FrameCosts measureFrames(const Snapshot& start, const EngineFactory& factory, double seconds,
                         std::uint64_t leastFrames, const ProgressWatcher& progress = {});

std::string framesText(const FrameCosts& costs);
Json framesJson(const FrameCosts& costs);
/// The key `gl`, which the window reports too.
Json jsonOf(const gl::Counters& counters);

}  // namespace lifescope
