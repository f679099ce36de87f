// The population, births and deaths of a run, generation by generation.
#pragma once

#include "life/analysis/settling.h"

namespace lifescope {

/// Runs `world` for so many `generations`. `onCounts` is given the counts of the present
/// generation, and then those after each `every`.
Task<> runCounting(World& world, Generation generations, Generation every, CountsWatcher onCounts);

struct RunCounts {
  Generation generation = 0;
  Population population = 0;
  Turnover turnover = {};  ///< Since the generation before. The first row has none.
};

/// The counts of `runCounting` as a table. Throws an `InputError` at once if the rows would pass
/// the default memory budget.
Task<std::vector<RunCounts>> tableOfCounts(World& world, Generation generations, Generation every);

}  // namespace lifescope
