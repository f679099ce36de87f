#include "cli/outputs.h"
#include "cli/subcommands.h"
#include "cli/world_arguments.h"
#include "life/algebra/run_counts.h"
#include "life/core/text.h"
#include "life/formats/pattern_io.h"
#include "life/report/results.h"
#include "life/rules/rule.h"
#include "life/world/population_log.h"

namespace lifescope {
namespace {

std::string gridText(const Topology& topology) {
  if (topology.edge == Edge::Grow) return "infinite plane";
  const auto side = [](Coord cells) { return cells > 0 ? std::to_string(cells) : "unbounded"; };
  const std::string size = topology.isBounded()
                               ? sizeText(topology.size)
                               : side(topology.size.width) + " x " + side(topology.size.height);
  return fmt::format("{}, {}", size, edgeName(topology.edge));
}

std::string evolveText(const World& world) {
  const Summary summary = world.summary();
  const Metadata& metadata = world.metadata();
  const Rect& box = summary.bounds;
  return fmt::format(
      "Generation  {}\nPopulation  {}{}\nBounds      {}\nRule        {}\nGrid        {}\n"
      "Engine      {} on {}, {:.3f} s\n",
      world.generation(), summary.population,
      metadata.rule.marks() == Marks::None ? "" : fmt::format("\nMarks       {}", summary.marks),
      box.empty() ? "none" : fmt::format("{} at {},{}", sizeText(box.size()), box.x, box.y),
      printable(metadata.rule.text()), gridText(metadata.topology), world.engineAtWork().name,
      world.factoryAtWork().renderer, world.stepSeconds());
}

std::string settledText(const std::optional<Repeat>& settled) {
  if (!settled) return "Settled     not yet\n";
  return fmt::format("Settled     at generation {}, with period {}\n", settled->generation,
                     settled->period);
}

class EvolveCommand final : public CliCommand {
 public:
  void declare(Syntax& syntax) override {
    world_.declarePattern(syntax);
    syntax.generations(generations_).required();
    syntax.file("-o,--output", output_,
                "Write .rle, .cells or .mc, with .gz to pack it; - is standard output");
    syntax.flag("--bare", isBare_, "Leave out position, generation and grid").needs("--output");
    syntax.flag("--until-settled", untilSettled_, "Stop once the world has settled");
    syntax.file("--stats", stats_, "Write population, births and deaths as CSV");
    syntax.count("--stats-every", statsEvery_, 1, kMaxGeneration, "Generations between rows [1]")
        .needs("--stats");
    world_.declare(syntax);
  }

  ExitCode run(bool asJson) override {
    const bool printsText = checkOutputs({{"-o", &output_}, {"--stats", &stats_}}, asJson);
    if (world_.pattern && isSameFile(*world_.pattern, stats_)) {
      throw InputError("--stats would replace the pattern's own file");
    }
    const std::unique_ptr<ByteSink> stats = openCsv("--stats", stats_);
    auto [progress, factory, start] = Setup(world_, asJson);
    std::optional<PatternWriter> writer;
    if (!output_.empty()) writer.emplace(output_, start.snapshot.metadata.rule);

    World world = World::create(start.snapshot, factory).wait(progress);
    if (!untilSettled_) start.snapshot = Snapshot();
    std::optional<Repeat> settled;
    bool interrupted = false;
    std::exception_ptr limit;
    try {
      settled = advance(world, start.snapshot, stats.get(), progress);
      world.finish();
    } catch (const InputError&) {
      limit = std::current_exception();
    } catch (const Cancelled&) {
      interrupted = true;
      printNote(fmt::format("interrupted at generation {}{}", world.generation(),
                            writer ? "; writing it" : ""));
    }

    if (stats) stats->commit();
    if (world.metadata().rule.marks() == Marks::Walls) {
      world.setRule(withMarks(world.metadata().rule, Marks::None)).wait();
    }
    if (writer) {
      printWarnings(
          writer->write(world.metadata(), world.cells(), isBare_ ? Detail::Bare : Detail::Whole)
              .wait(consoleProgress(!interrupted)));
    }
    if (limit) std::rethrow_exception(limit);
    if (asJson) {
      Json result = evolveJson(world, start.seed);
      if (untilSettled_) result["settled"] = settledJson(settled);
      printJson(result);
    }
    if (printsText) printResult(evolveText(world) + (untilSettled_ ? settledText(settled) : ""));
    return interrupted ? kInterrupted : kDone;
  }

 private:
  /// Runs the world and writes the rows of `stats`, which may be null.
  std::optional<Repeat> advance(World& world, const Snapshot& start, ByteSink* stats,
                                const ProgressWatcher& progress) const {
    CountsWatcher onCounts;
    if (stats != nullptr) {
      stats->write(PopulationLog::kCsvHeader);
      onCounts = [this, stats, first = world.generation()](const Summary& counts) {
        if ((counts.generation - first) % statsEvery_ != 0) return;
        stats->write(
            PopulationLog::csvRow({counts.generation, counts.population,
                                   counts.generation == first ? Turnover{} : counts.turnover}));
      };
    }
    if (untilSettled_) return runUntilSettled(world, start, generations_, onCounts).wait(progress);
    (onCounts ? runCounting(world, generations_, statsEvery_, onCounts) : world.run(generations_))
        .wait(progress);
    return std::nullopt;
  }

  WorldArguments world_;
  Generation generations_ = 0;
  std::string output_;
  bool isBare_ = false;
  bool untilSettled_ = false;
  std::string stats_;
  Generation statsEvery_ = 1;
};

}  // namespace

Subcommand evolveCommand() {
  return {"evolve", "Run a pattern or a soup, and report or export the result",
          "  lifescope evolve r-pentomino -g 1103\n"
          "  lifescope evolve --size 4096 --seed 1 -g 1000 -o soup.rle.gz\n"
          "  lifescope evolve gosper-glider-gun -g 2^40 -o gun.mc\n"
          "  lifescope evolve diehard -g 1000 --until-settled --stats diehard.csv",
          makeCommand<EvolveCommand>};
}

}  // namespace lifescope
