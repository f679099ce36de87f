#include "life/algebra/run_counts.h"

#include "life/core/text.h"

namespace lifescope {

Task<> runCounting(World& world, Generation generations, Generation every, CountsWatcher onCounts) {
  onCounts(world.summary());
  for (Generation done = 0; done < generations;) {
    const Generation step = std::min(every, generations - done);
    const Progress running("Running", done, generations);
    const double share = static_cast<double>(step) / static_cast<double>(generations);
    // An engine counts births and deaths only after a single step.
    if (step > 1) co_await world.run(step - 1).showing(running, share);
    done += step;
    co_await world.run(1).showing(Progress("Running", done - 1, generations));
    if (step == every) onCounts(world.summary());
  }
}

Task<std::vector<RunCounts>> tableOfCounts(World& world, Generation generations, Generation every) {
  const std::uint64_t steps = generations / every;
  // A caller will make a copy or two in its own form.
  if (steps > hostBudget()->limit() / (4 * sizeof(RunCounts))) {
    throw InputError(Cause::PastMemoryBudget, "a table of {} rows is past the memory budget of {}",
                     withCommas(steps + 1), bytesText(hostBudget()->limit()));
  }
  std::vector<RunCounts> rows;
  rows.reserve(steps + 1);
  const CountsWatcher addRow = [&](const Summary& counts) {
    rows.push_back({counts.generation, counts.population,
                    rows.empty() ? Turnover{} : counts.turnover.value()});
  };
  Task<> run = runCounting(world, generations, every, addRow);
  co_await std::move(run);
  co_return rows;
}

}  // namespace lifescope
