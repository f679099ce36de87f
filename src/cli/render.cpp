#include "cli/json.h"
#include "cli/setup.h"
#include "view/recording.h"

namespace lifescope {

ExitCode runRender(const Arguments& arguments) {
  constexpr std::uint64_t kDefaultFilmFrames = 100;
  const auto [progress, machine, start] = Setup(arguments, true);
  const RecordingPlan plan{.imageSize = arguments.image,
                           .style = arguments.style,
                           .skipped = arguments.generations,
                           .frames = arguments.frames.value_or(
                               PictureWriter::isFilm(arguments.output) ? kDefaultFilmFrames : 1),
                           .every = arguments.every.value_or(1),
                           .cells = arguments.view};
  record(start.snapshot, machine.factory(), plan, arguments.output).wait(progress);
  if (arguments.json) printJson({{"frames", plan.frames}, {"seed", jsonOrNull(start.seed)}});
  return kDone;
}

}  // namespace lifescope
