#include "cli/outputs.h"
#include "cli/subcommands.h"
#include "cli/world_arguments.h"
#include "life/core/text.h"
#include "life/report/results.h"

namespace lifescope {
namespace {

std::string censusText(const Census& census, const World& world) {
  std::string text = fmt::format("Generation {}, population {}\n", withCommas(world.generation()),
                                 withCommas(world.summary().population));
  for (const CensusEntry& entry : census.objects) {
    text += fmt::format("{:>11}  {:<24} {}\n", withCommas(entry.count), entry.name, entry.apgcode);
  }
  if (census.active.count > 0) {
    text += fmt::format("{:>11}  still active, with {} cells in all\n",
                        withCommas(census.active.count), withCommas(census.activeCells));
  }
  return text;
}

class CensusCommand final : public CliCommand {
 public:
  void declare(Syntax& syntax) override {
    world_.declarePattern(syntax);
    syntax.generations(generations_);
    syntax.count("--max-period", maxPeriod_, 1, 10'000, "The longest period to look for [120]");
    syntax.file("-o,--output", output_, "Write the counts as .csv; - is standard output");
    world_.declare(syntax);
  }

  ExitCode run(bool asJson) override {
    const bool printsTable = checkOutputs({{"-o", &output_}}, asJson);
    const auto file = openCsv("-o", output_);
    const auto [progress, factory, start] = Setup(world_, asJson);
    checkCensusRule(start.snapshot.metadata.rule);
    World world = World::create(start.snapshot, factory).wait(progress);
    world.run(generations_).wait(progress);
    const CensusOptions options{.maxPeriod = static_cast<int>(maxPeriod_),
                                .memoryBudget = factory.memory->limit()};
    const Census census = takeCensus(world.snapshot().wait(progress), options).wait(progress);
    if (file) {
      file->write(censusCsv(census, world.metadata().rule.text(), world.generation()));
      file->commit();
    }
    if (asJson) printJson(censusJson(census, world, start.seed));
    if (printsTable) printResult(censusText(census, world));
    return kDone;
  }

 private:
  WorldArguments world_;
  std::string output_;
  Generation generations_ = 0;
  std::uint64_t maxPeriod_ = CensusOptions().maxPeriod;
};

}  // namespace

Subcommand censusCommand() {
  return {"census", "Count the objects in a pattern or in a soup's ash",
          "  lifescope census r-pentomino -g 1200\n"
          "  lifescope census --size 1024 --seed 1 -g 20000",
          makeCommand<CensusCommand>};
}

}  // namespace lifescope
