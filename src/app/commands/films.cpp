#include "app/commands/films.h"

#include "app/session.h"
#include "life/core/count_text.h"
#include "life/picture/film_camera.h"
#include "life/picture/film_loop.h"
#include "life/picture/film_size.h"

namespace lifescope {
namespace {

/// A loop shows the labels as they are in `view`, since one that moved would jump back at the seam.
void addLabelsTo(RecordingPlan& plan, const std::vector<LabelStamp>& labels, const Camera& view,
                 const Document& document) {
  const Presentation& presentation = document.presentation;
  const Generation now = document.world().generation();
  plan.overlay = [labels, view, now, isLoop = plan.loopPeriod.has_value(), theme = plan.style.theme,
                  frame = presentation.script().frame, pixelSize = presentation.pixelSize(),
                  origin = now - presentation.generationOf(document.world())](
                     Picture& picture, const Camera& camera, Generation generation) {
    for (const LabelStamp& stamp : labels) {
      const ShownLabel shown = showLabel(stamp.label, frame, isLoop ? view : camera,
                                         (isLoop ? now : generation) - origin, pixelSize);
      stampLabel(picture, stamp, shown, *theme);
    }
  };
}

}  // namespace

std::string PlannedFilm::text() const {
  return fmt::format("{} of {}, {} × {} pixels{}.", plan.loopPeriod ? "A seamless loop" : "A film",
                     countOf(plan.frames, "frame"), plan.imageSize.width, plan.imageSize.height,
                     bytes ? ", about " + bytesText(*bytes) : "");
}

Task<> cmd::PlanFilm::run(const Document& document, const Settings& settings) const {
  const Navigator& navigator = document.navigator;
  const Camera& camera = navigator.camera();
  const bool fitsEachFrame = !from && !to && navigator.keepsFitted();
  const std::optional<glm::dvec2> velocity =
      navigator.isFollowing() ? navigator.velocity() : document.presentation.velocity();
  Camera view = from.value_or(camera);
  view.viewport = camera.viewport;
  if (isGif && !to && !fitsEachFrame && !velocity) {
    view = withWholePixels(view, document.world());
  }
  PlannedFilm planned;
  planned.plan = {.imageSize = view.viewport,
                  .style = document.presentation.styled(settings.style),
                  .frames = frames,
                  .every = every,
                  .camera = view,
                  .lastCamera = to,
                  .fitsEachFrame = fitsEachFrame,
                  .velocity = velocity,
                  .showsCounter = showsCounter};
  const EngineFactory factory = document.world().factory();
  planned.start = co_await document.world().snapshot();
  if (seeksLoop) planned.plan = co_await withLoop(planned.start, factory, planned.plan);
  planned.plan.framesPerSecond = framesPerSecond.value_or(planned.plan.framesPerSecond);
  if (!labels.empty()) addLabelsTo(planned.plan, labels, view, document);
  if (isGif) {
    Task<std::uint64_t> estimate = estimateGifBytes(planned.start, factory, planned.plan);
    planned.bytes = co_await std::move(estimate).showing(Progress("Estimating the size", 0.0), 1);
  }
  *film = std::move(planned);
}

Task<> cmd::Record::run(const World& world, Notices& notices) const {
  co_await record(film.start, world.factory(), film.plan, path);
  std::error_code problem;  // A pipe has no size.
  const std::uintmax_t bytes = std::filesystem::file_size(path, problem);
  notices.add({Notice::Tone::Good, fmt::format("Saved {}{}", printable(path.string()),
                                               problem ? "" : ", " + bytesText(bytes))});
}

}  // namespace lifescope
