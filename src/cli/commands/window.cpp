#include "app/commands/files.h"
#include "app/sources/lesson_reader.h"
#include "cli/bench/bench_frames.h"
#include "cli/subcommands.h"
#include "cli/values.h"
#include "cli/world_arguments.h"
#include "life/platform/platform.h"
#include "life/world/live_cells.h"
#include "window/window_loop.h"

namespace lifescope {
namespace {

Json windowJson(const WindowReport& report) {
  return {{"generation", report.generation},
          {"population", jsonOf(report.population)},
          {"frames", report.frames},
          {"seconds", report.seconds},
          {"worst_frame_ms", 1000 * report.worstFrameSeconds},
          {"verified_generations", report.verified},
          {"gl_objects", report.glObjects},
          {"gl", jsonOf(report.gl)}};
}

class WindowCommand final : public CliCommand {
 public:
  void declare(Syntax& syntax) override {
    syntax.list("PATTERN", "", patterns_, "Files, names, apgcodes or a lesson; each gets a tab");
    syntax.flag("--play", launch_.start.play, "Start running at once");
    syntax.value("--speed", "N|max", launch_.start.speed, parseSpeed, "Generations a second [60]");
    syntax.flag("--fresh", isFresh_, "Neither read nor write the saved state");
    syntax.flag("--verify-while-running", launch_.start.verifyWhileRunning,
                "Keep a second engine checking the first");
    syntax.value("--quit-after", "SECONDS", launch_.quitAfter, parseSeconds,
                 "Close the window after this long");
    world_.declare(syntax);
  }

  ExitCode run(bool asJson) override {
    const EngineArguments& engine = world_.engine;
    launch_.workspace.engine = engine.type ? engine.chosen() : kAutoEngine;
    launch_.workspace.memory = engine.memory;
    launch_.workspace.gpu = engine.gpu;
    if (patterns_.empty() && world_.asksForWorld()) addWorld(asJson);
    for (const std::string& pattern : patterns_) {
      if (isLessonPath(pattern)) {
        addLesson(pattern);
        continue;
      }
      world_.pattern = pattern;
      addWorld(asJson);
    }
    launch_.start.density = world_.density;
    if (isFresh_) {
      launch_.workspace.gpu.kernelFolder.clear();
    } else {
      launch_.workspace.stateFolder = stateFolder();
    }
    launch_.workspace.ruleFolders = world_.allRuleFolders();
    launch_.workspace.logError = printNote;

    const WindowReport report = openWindow(std::move(launch_));
    if (asJson) printJson(windowJson(report));
    if (wasInterrupted()) return kInterrupted;
    return report.foundMismatch ? kDifferent : kDone;
  }

 private:
  /// Checks the lesson now, so that a mistake in it is reported before a window opens.
  void addLesson(const std::string& path) {
    if (launch_.start.lesson) throw InputError("open one lesson at a time");
    readAndCheckLesson(lessonTextOf(path), printable(path)).wait();
    launch_.start.lesson = path;
  }

  /// Loads the pattern or the soup of `world_` for the next tab.
  void addWorld(bool asJson) {
    const MemoryBudget& budget = world_.engine.memory ? *world_.engine.memory : *hostBudget();
    Start start = world_.load(launch_.workspace.engine, budget.limit(), asJson, consoleProgress());
    // Walls that act unseen would be lost on saving, so here they go with the other marks.
    if (world_.opening.dropsMarks) start.snapshot = withoutMarks(start.snapshot).wait();
    if (world_.pattern) nameAfterFile(start.snapshot.metadata.description, *world_.pattern);
    if (launch_.start.world) {
      launch_.start.moreWorlds.push_back(std::move(start.snapshot));
    } else {
      launch_.start.world = std::move(start.snapshot);
    }
    launch_.start.seed = start.seed;
    std::ranges::move(start.warnings, std::back_inserter(launch_.start.warnings));
  }

  std::vector<std::string> patterns_;
  WorldArguments world_;
  Launch launch_;
  bool isFresh_ = false;
};

}  // namespace

Subcommand windowCommand() {
  return {"", "Conway's Game of Life and its kin on the GPU. With no command, it opens the window.",
          "  lifescope                              a soup, or where you left off\n"
          "  lifescope gosper-glider-gun --play     a pattern from the library\n"
          "  lifescope --size 8192 --rule HighLife  a large soup in another rule\n"
          "  lifescope evolve acorn -g 5206 -o acorn.rle\n"
          "  lifescope evolve --help",
          makeCommand<WindowCommand>};
}

}  // namespace lifescope
