#pragma once

#include "life/engine/hashlife/stepper_team.h"
#include "life/engine/hashlife/stream_stepper.h"

namespace lifescope {

/// What an engine holds while it steps with layers.
struct StreamRun {
  StreamRun(QuadStore& store, const Rule& rule, Point drift, unsigned mostThreads)
      : team(
            store,
            [&store, rule, drift, this] {
              return std::make_unique<StreamStepper>(store, rule, memory, drift);
            },
            mostThreads) {}

  StreamMemory memory;
  StepperTeam team;
  /// The exponent of the longest step whose work may fit in the budget.
  int longestStep = 64;
  /// About how much a collection of garbage would make the steppers learn again: the memory in use
  /// after the first step since the last collection, or 0 until that step has ended.
  std::uint64_t learnedBytes = 0;
};

}  // namespace lifescope
