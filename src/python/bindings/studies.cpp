// Each study gives the JSON of its command, from which the package makes a typed result.
#include "life/report/results.h"
#include "python/bindings/runner.h"

namespace lifescope::python {
namespace {

using Memory = std::optional<std::uint64_t>;

std::string identifyStart(const Snapshot& start, Generation maxPeriod, Generation maxGenerations,
                          const std::string& engine, Memory memory, nb::handle progress) {
  const Runner runner;
  const IdentifyOptions options{.maxPeriod = maxPeriod, .maxGenerations = maxGenerations};
  const EngineFactory factory = runner.factory(engine, memory);
  return jsonText(identifyJson(runner.finish(identify(start, factory, options), progress)));
}

Task<std::string> censusAfter(Snapshot start, Generation generations, CensusOptions options,
                              SoupSeed seed, EngineFactory factory) {
  options.memoryBudget = factory.memory->limit();
  World world = co_await World::create(std::move(start), std::move(factory));
  co_await world.run(generations);
  Snapshot end = co_await world.snapshot();
  const Census census = co_await takeCensus(std::move(end), options);
  co_return jsonText(censusJson(census, world, seed));
}

std::string countObjects(const Snapshot& start, Generation generations, int maxPeriod,
                         SoupSeed seed, const std::string& engine, Memory memory,
                         nb::handle progress) {
  blaming("rule", [&] { checkCensusRule(start.metadata.rule); });
  const Runner runner;
  const EngineFactory factory = runner.factory(engine, memory);
  return runner.finish(censusAfter(start, generations, {maxPeriod}, seed, factory), progress);
}

/// `soup` is any soup with the rule, grid and size to try.
std::string sweepSoups(const Snapshot& soup, std::vector<double> densities, std::uint64_t trials,
                       Generation generations, std::uint64_t seed, bool findsLifespans,
                       const std::string& engine, Memory memory, nb::handle progress) {
  const Runner runner;
  const SweepPlan plan{.metadata = soup.metadata,
                       .soupSize = soup.cells->bounds().size(),
                       .densities = std::move(densities),
                       .trials = trials,
                       .generations = generations,
                       .seed = seed,
                       .findsLifespans = findsLifespans};
  const EngineFactory factory = runner.factory(engine, memory);
  return jsonText(sweepJson(runner.finish(sweep(plan, factory), progress), seed));
}

std::string verifyStart(const Snapshot& start, Generation generations,
                        std::optional<Generation> every, const std::optional<std::string>& against,
                        SoupSeed seed, const std::string& engine, Memory memory,
                        nb::handle progress) {
  const Runner runner;
  const EngineFactory tested = runner.factory(engine, memory, Purpose::Test);
  const EngineFactory judge =
      against ? blaming("against", [&] { return runner.factory(*against, memory, Purpose::Test); })
              : runner.factory(judgeFor(tested.type, start, generations).name, memory);
  const std::optional<Mismatch> mismatch =
      runner.finish(verify(start, tested, judge, {generations, every}), progress);
  return jsonText(verifyJson(tested, judge, generations, mismatch, seed));
}

}  // namespace

void bindStudies(nb::module_& module) {
  module.def("identify", identifyStart)
      .def("census", countObjects)
      .def("sweep", sweepSoups)
      .def("verify", verifyStart);
}

}  // namespace lifescope::python
