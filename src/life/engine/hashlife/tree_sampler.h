#pragma once

#include "life/engine/samples.h"
#include "life/quadtree/quad_counts.h"

namespace lifescope {

/// One sample for each square of the window, which are numbered from (0, 0) as in any engine on the
/// plane. The cost follows the screen, and the distinct nodes that have cells in a square's top
/// row.
std::vector<Sample> sampleTree(const QuadStore& store, Quad root, QuadCounts& counts,
                               const SampleWindow& window);

}  // namespace lifescope
