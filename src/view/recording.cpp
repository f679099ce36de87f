#include "view/recording.h"

#include "core/error.h"
#include "core/text.h"
#include "gl/driver.h"

namespace lifescope {
namespace {

/// Colour modes show the past, so so many generations are watched before the first picture.
constexpr Generation kWarmUp = 48;

/// All that is alive in any picture. It costs a run of its own.
Task<Rect> cellsToShow(const Snapshot& start, const EngineFactory& factory,
                       const RecordingPlan& plan) {
  if (start.metadata.topology.isBounded()) co_return start.metadata.topology.extent();
  World world = co_await World::create(start, factory);
  Rect box;
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const Generation gap = frame == 0 ? plan.skipped : plan.every;
    co_await world.run(gap);
    box = box | world.summary().bounds;
  }
  co_return framed(box);
}

}  // namespace

Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan,
              std::filesystem::path path) {
  const Coord longestSide = gl::queryDriver().maxTextureSize / 2;
  if (std::max(plan.imageSize.width, plan.imageSize.height) > longestSide) {
    throw InputError("a picture of {} is too large: a side is at most {} pixels here",
                     sizeText(plan.imageSize), longestSide);
  }
  const std::unique_ptr<PictureWriter> writer = PictureWriter::open(path, plan.imageSize);
  if (plan.frames > 1 && !PictureWriter::isFilm(path)) {
    throw InputError("a PNG holds one picture; for {} frames use .gif or .mp4", plan.frames);
  }
  Camera camera = plan.camera.value_or(Camera{});
  camera.viewport = plan.imageSize;
  camera.hexagonal = start.metadata.rule.neighbourhood == Neighbourhood::Hexagonal;
  if (!plan.camera) {
    if (!plan.cells) {
      plan.cells = co_await cellsToShow(start, factory, plan);
    }
    const Rect cells = plan.cells.value();
    camera.centre = middleOf(cells);
    camera.scale = camera.scaleToFit(cells);
  }

  World world = co_await World::create(start, factory);
  Renderer renderer;
  const Generation watched =
      plan.style.mode == ColourMode::Plain ? 0 : std::min(plan.skipped, kWarmUp);
  co_await world.run(plan.skipped - watched);
  for (Generation i = 0; i < watched; ++i) {
    renderer.update(world, camera, plan.style);
    co_await world.run(1).showing(Progress("Recording", 0.0));
  }
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const Progress progress("Recording", frame, plan.frames);
    if (frame > 0) {
      co_await world.run(plan.every).showing(progress);
    }
    renderer.update(world, camera, plan.style);
    writer->add(renderer.drawPicture());
  }
  writer->finish();
}

}  // namespace lifescope
