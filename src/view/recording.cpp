#include "view/recording.h"

#include "core/error.h"
#include "core/text.h"
#include "gl/driver.h"

namespace lifescope {
namespace {

/// Colour modes show the past, so so many generations are watched before the first picture.
constexpr Generation kWarmUp = 48;

/// All that is alive in any picture. It costs a run of its own.
Rect cellsToShow(const Snapshot& start, const EngineFactory& factory, const RecordingPlan& plan,
                 const Progress& progress) {
  if (start.setting.topology.isBounded()) return start.setting.topology.extent();
  World world(start, factory, progress);
  Rect box;
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    world.run(frame == 0 ? plan.skipped : plan.every, progress);
    box = box | world.summary().bounds;
  }
  return framed(box);
}

}  // namespace

void record(const Snapshot& start, const EngineFactory& factory, const RecordingPlan& plan,
            const std::filesystem::path& path, const Progress& progress) {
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
  camera.hexagonal = start.setting.rule.neighbourhood == Neighbourhood::Hexagonal;
  if (!plan.camera) {
    const Rect cells = plan.cells ? *plan.cells : cellsToShow(start, factory, plan, progress);
    camera.centre = middleOf(cells);
    camera.scale = camera.scaleToFit(cells);
  }

  World world(start, factory, progress);
  Renderer renderer;
  const Generation watched =
      plan.style.mode == ColourMode::Plain ? 0 : std::min(plan.skipped, kWarmUp);
  world.run(plan.skipped - watched, progress);
  for (Generation i = 0; i < watched; ++i) {
    renderer.update(world, camera, plan.style);
    world.run(1, progress.showing("Recording", 0));
  }
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const double done = static_cast<double>(frame) / static_cast<double>(plan.frames);
    if (frame > 0) world.run(plan.every, progress.showing("Recording", done));
    renderer.update(world, camera, plan.style);
    writer->add(renderer.drawPicture());
  }
  writer->finish();
}

}  // namespace lifescope
