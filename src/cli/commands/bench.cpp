#include "cli/bench/bench_frames.h"
#include "cli/bench/bench_rows.h"
#include "cli/bench/driver_report.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "cli/world_arguments.h"

namespace lifescope {
namespace {

FrameCosts benchFrames(std::optional<Size> size, const EngineFactory& gpu) {
  constexpr Coord kHeadlineSide = 65536;
  constexpr Coord kSoftwareSide = 8192;
  const Coord side = std::clamp(gpu.largestSquare(Rule::life()), kTileSide,
                                gpu.isSoftware ? kSoftwareSide : kHeadlineSide);
  const Snapshot soup = makeSoup({.size = size.value_or(Size{side, side})}, kDefaultDensity, 1);
  return measureFrames(soup, gpu, 2, 8, consoleProgress());
}

class BenchCommand final : public CliCommand {
 public:
  void declare(Syntax& syntax) override {
    syntax.value("--size", "N", size_, parseSize,
                 "The side of the main soup; the others follow from it [8192]");
    syntax.flag("--full", isFull_, "Add a soup with 8 times that side, and run patterns longer");
    syntax.flag("--frames", onlyFrames_,
                "Measure only whole frames of the window, with no display");
    syntax.flag("--report", asReport_,
                "Verify and time the graphics driver, briefly, for a bug report");
    engine_.declareLimits(syntax);
  }

  ExitCode run(bool asJson) override {
    engine_.useForTrial();
    if (int{isFull_} + int{onlyFrames_} + int{asReport_} > 1) {
      throw InputError("--full, --frames and --report exclude each other");
    }
    if (onlyFrames_) {
      const FrameCosts costs = benchFrames(size_, engine_.engines().factory(kGpuEngine));
      asJson ? printJson(framesJson(costs))
             : printResult(fmt::format("gpu: {}, kernel {}\n\n{}", costs.renderer, costs.kernel,
                                       framesText(costs)));
      return kDone;
    }
    const Size size = size_.value_or(Size{8192, 8192});
    if (size.width != size.height) {
      throw InputError("--size: the soups are square, so give one side");
    }
    if (asReport_) return reportOnDriver(asJson);
    const BenchReport report = measureEngines(size.width, engine_.engines(), isFull_);
    asJson ? printJson(benchJson(report)) : printResult(benchTable(report));
    return kDone;
  }

 private:
  ExitCode reportOnDriver(bool asJson) {
    std::vector<std::string> failures;
    engine_.gpu.onFailedShader = [&](const std::string& why) { failures.push_back(why); };
    const Engines engines = engine_.engines();
    const EngineFactory gpu = engines.factory(kGpuEngine);
    DriverReport report = checkDriver(engines, consoleProgress());
    std::optional<BenchReport> speed;
    std::optional<FrameCosts> frames;
    try {
      const Coord side = std::min<Coord>(gpu.isSoftware ? 2048 : 16384,
                                         std::max(gpu.largestSquare(Rule::life()), kTileSide));
      speed = measureYoungSoup(size_ ? size_->width : side, engines);
      frames = benchFrames(size_, gpu);
    } catch (const InputError&) {
      if (failures.empty()) throw;  // Otherwise the report says why nothing could be timed.
    }
    report.failedShaders = failures;
    if (asJson) {
      Json all = driverJson(report);
      all["bench"] = speed ? benchJson(*speed) : Json();
      all["frames"] = frames ? framesJson(*frames) : Json();
      printJson(all);
    } else {
      printResult(fmt::format("{}\n{}\n{}", driverText(report),
                              speed ? benchTable(*speed) : "gpu: " + gpu.renderer,
                              frames ? framesText(*frames) : ""));
    }
    return report.isSound() ? kDone : kDifferent;
  }

  std::optional<Size> size_;
  bool asReport_ = false;
  bool isFull_ = false;
  bool onlyFrames_ = false;
  EngineArguments engine_;
};

}  // namespace

Subcommand benchCommand() {
  return {"bench", "Measure the engines against each other and against baselines",
          "  lifescope bench\n  lifescope bench --size 1024\n  lifescope bench --report",
          makeCommand<BenchCommand>};
}

}  // namespace lifescope
