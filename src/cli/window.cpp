#include "cli/json.h"
#include "cli/setup.h"
#include "platform/platform.h"
#include "ui/app.h"

namespace lifescope {

ExitCode runWindow(const Arguments& arguments) {
  const WorldOptions& world = arguments.world;
  const bool asksForWorld = arguments.pattern || world.size || world.edge || world.rule ||
                            arguments.density || arguments.seed || arguments.engineKind ||
                            arguments.engine.memory;
  Launch launch;
  launch.density = arguments.density;
  if (asksForWorld) {
    const MemoryBudget& budget = arguments.engine.memory ? *arguments.engine.memory : *hostBudget();
    Start start = loadStart(arguments, budget.limit(), consoleProgress());
    launch.start = std::move(start.snapshot);
    launch.seed = start.seed;
    launch.warnings = std::move(start.warnings);
  }
  launch.engine = arguments.engine;
  launch.play = arguments.play;
  launch.verifyWhileRunning = arguments.verifyWhileRunning;
  launch.speed = arguments.speed;
  launch.quitAfter = arguments.quitAfter;
  if (!arguments.fresh) launch.stateFolder = stateFolder();
  launch.report = printNote;

  const WindowReport report = runApp(std::move(launch));
  if (arguments.json) {
    printJson({{"generation", report.generation},
               {"population", report.population},
               {"frames", report.frames},
               {"seconds", report.seconds},
               {"worst_frame_ms", 1000 * report.worstFrameSeconds},
               {"verified_generations", report.verified},
               {"gl_objects", report.glObjects},
               {"gl", jsonOf(report.gl)}});
  }
  if (wasInterrupted()) return kInterrupted;
  return report.foundMismatch ? kDifferent : kDone;
}

}  // namespace lifescope
