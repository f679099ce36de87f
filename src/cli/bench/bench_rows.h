// Times the work behind each row of `bench`.
#pragma once

#include "cli/bench/bench_report.h"
#include "life/engine/engines.h"

namespace lifescope {

/// Measures every row. The main soup has this `side`, and the other sizes follow from it. `isFull`
/// adds a soup with 8 times that side, and runs patterns for longer.
BenchReport measureEngines(Coord side, const Engines& engines, bool isFull);
/// Measures only a young soup: in the textbook shader, the GPU engine and the CPU engine.
BenchReport measureYoungSoup(Coord side, const Engines& engines);

}  // namespace lifescope
