#include "life/picture/recording.h"

#include "life/analysis/identify.h"
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/picture/counter.h"
#include "life/picture/film_camera.h"
#include "life/picture/paint/painter.h"
#include "life/quadtree/cell_tree.h"

namespace lifescope {
namespace {

/// The box around all but the spaceships, or around everything if those cannot be told apart.
Task<Rect> boxOfAction(const World& world) {
  constexpr Population kMostCounted = 50'000;
  const Summary summary = world.summary();
  if (!hasObjects(world.metadata().rule) || summary.population > kMostCounted) {
    co_return summary.bounds;
  }
  std::vector<Sighting> objects;
  const CensusOptions options{32, &objects};
  Snapshot snapshot = co_await world.snapshot();
  co_await takeCensus(std::move(snapshot), options);
  Rect box;
  for (const Sighting& object : objects) {
    // Of a large active place, the census knows only a part.
    if (object.period == 0 && object.envelope.size().cells() > 2000) co_return summary.bounds;
    if (object.displacement == Point{}) box = box | object.envelope;
  }
  co_return box;
}

/// What a first run, which draws nothing, shows of the frames to come.
struct Rehearsal {
  std::vector<Rect> boxes;  ///< Around the cells of each frame.
  Rect action;              ///< Around all but the spaceships, over the whole film.
};

Task<Rehearsal> rehearse(World& world, const RecordingPlan& plan) {
  constexpr std::uint64_t kLooksAtAction = 12;
  Rehearsal rehearsal;
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const Generation gap = frame == 0 ? plan.skipped : plan.every;
    co_await world.run(gap);
    rehearsal.boxes.push_back(world.summary().bounds);
    const bool isLookedAt =
        frame % (plan.frames / kLooksAtAction + 1) == 0 || frame + 1 == plan.frames;
    if (plan.frames == 1 || plan.fitsEachFrame || !isLookedAt) continue;
    const Rect box = co_await boxOfAction(world);
    rehearsal.action = rehearsal.action | box;
  }
  co_return rehearsal;
}

/// All that is alive in any picture, except that a film lets escaping ships fly out of view.
Rect cellsToShow(const Rehearsal& rehearsal) {
  constexpr Coord kLeastMargin = 24;
  Rect all;
  for (const Rect& box : rehearsal.boxes) all = all | box;
  const Rect& action = rehearsal.action;
  if (action.empty()) return framed(all);
  return framed(all &
                action.grown(std::max(kLeastMargin, std::max(action.width, action.height) / 10)));
}

bool leavesViewOpen(const RecordingPlan& plan, const Metadata& metadata) {
  return plan.fitsEachFrame || (!plan.camera && !plan.cells && !metadata.topology.isBounded());
}

/// One camera for each frame. There is a `rehearsal` if the plan and the grid leave the view open.
std::vector<Camera> camerasFor(const Metadata& metadata, const RecordingPlan& plan,
                               const std::optional<Rehearsal>& rehearsal) {
  const Topology& topology = metadata.topology;
  const auto viewOf = [&](const std::optional<Camera>& given, const Rect& cells) {
    Camera camera = cameraShowing(cells, plan.imageSize, metadata);
    if (given) camera = {given->centre, given->scale, camera.viewport, camera.tiling};
    return camera;
  };
  const Camera first = viewOf(
      plan.camera, rehearsal ? cellsToShow(*rehearsal) : plan.cells.value_or(topology.extent()));
  if (plan.fitsEachFrame) return camerasToFit(first, rehearsal->boxes);
  const auto driftAt = [&](std::uint64_t frame) {
    return plan.velocity.value_or(glm::dvec2(0)) * static_cast<double>(frame) *
           static_cast<double>(plan.every);
  };
  std::optional<Camera> last;
  if (plan.lastCamera || plan.lastCells) {
    last = viewOf(plan.lastCamera, plan.lastCells.value_or(Rect{}));
  }
  if (last) last->centre = last->centre - driftAt(plan.frames - 1);
  std::vector<Camera> cameras;
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const double share =
        plan.frames == 1 ? 1 : static_cast<double>(frame) / static_cast<double>(plan.frames - 1);
    cameras.push_back(last ? cameraBetween(first, *last, share) : first);
    if (plan.velocity) {
      cameras.back().centre = roundTorus(cameras.back().centre + driftAt(frame), topology);
    }
  }
  return cameras;
}

void checkImageSize(Size size) {
  if (std::max(size.width, size.height) <= RecordingPlan::kLongestSide) return;
  throw InputError("a picture of {} is too large: a side is at most {} pixels", sizeText(size),
                   withCommas(RecordingPlan::kLongestSide));
}

}  // namespace

Camera cameraShowing(const Rect& cells, Size imageSize, const Metadata& metadata) {
  Camera camera{.centre = middleOf(cells), .viewport = imageSize, .tiling = Tiling::of(metadata)};
  camera.scale = camera.scaleToFit(cells);
  return camera;
}

Task<> aimAtShip(RecordingPlan& plan, const Snapshot& start, const EngineFactory& factory) {
  constexpr Coord kRoom = 8;
  World world = co_await World::create(start, factory);
  co_await world.run(plan.skipped);
  const ClippedCells inView(world.cells(), plan.cells.value_or(kPlane));
  const FrozenCells cells = co_await frozenCopyOf(inView);
  Snapshot alone{world.metadata(), cells.cells, cells.bytes};
  if (plan.cells) alone.metadata.topology = {};
  const IdentifyOptions options{.listsProducts = false};
  const Identity identity = co_await identify(alone, factory, options);
  if (identity.speed().empty() || !identity.displacement || !identity.period) {
    throw InputError(
        "a camera that follows needs a spaceship or a puffer, alone in the world or in the first "
        "view; this is \"{}\"",
        identity.kindName());
  }
  plan.velocity = vectorOf(*identity.displacement) / static_cast<double>(*identity.period);
  plan.followsShip = false;
  if (!plan.cells) plan.cells = framed(cells.cells->bounds().grown(kRoom));
}

Task<Camera> firstViewOf(Snapshot start, EngineFactory factory, RecordingPlan plan) {
  std::optional<Rehearsal> rehearsal;
  if (leavesViewOpen(plan, start.metadata)) {
    World world = co_await World::create(start, factory);
    rehearsal = co_await rehearse(world, plan);
  }
  co_return camerasFor(start.metadata, plan, rehearsal).front();
}

std::uint64_t framesWatched(const RecordingPlan& plan) {
  constexpr std::uint64_t kUntilFaded = 48;
  constexpr std::uint64_t kOldestAge = 256;
  const ColourMode mode = plan.style.mode;
  if (mode == ColourMode::Plain || (mode == ColourMode::Activity && !plan.loopPeriod)) return 0;
  if (!plan.loopPeriod) return kUntilFaded;
  return mode == ColourMode::Age || mode == ColourMode::Trails ? kOldestAge : kUntilFaded;
}

Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan, PictureWriter& writer) {
  checkImageSize(plan.imageSize);
  if (plan.followsShip) co_await aimAtShip(plan, start, factory);
  const Generation stride = plan.loopPeriod ? plan.every : 1;
  const Generation watched = stride * std::min(plan.skipped / stride, framesWatched(plan));
  const Generation firstSeen = start.metadata.generation + plan.skipped - watched;

  std::optional<World> world = co_await World::create(start, factory);
  std::optional<Rehearsal> rehearsal;
  if (leavesViewOpen(plan, start.metadata)) {
    rehearsal = co_await rehearse(*world, plan);
  }
  const std::vector<Camera> cameras = camerasFor(start.metadata, plan, rehearsal);
  // The rehearsal of a single picture may have stopped at the very generation to draw.
  if (world->generation() > firstSeen) {
    world.reset();
    world = co_await World::create(start, factory);
  }
  co_await world->run(firstSeen - world->generation());

  Painter painter;
  for (Generation left = watched; left > 0; left -= stride) {
    Camera camera = cameras[0];
    camera.centre =
        camera.centre - plan.velocity.value_or(glm::dvec2(0)) * static_cast<double>(left);
    co_await painter.prepare(*world, camera);
    painter.watch(*world, camera, plan.style, Patience::Full);
    co_await world->run(stride).showing(Progress("Recording", 0.0));
  }
  for (std::uint64_t frame = 0; frame < plan.frames; ++frame) {
    const Progress progress("Recording", frame, plan.frames);
    if (frame > 0) co_await world->run(plan.every).showing(progress);
    const bool isWanted = writer.wants(frame);
    if (!isWanted && plan.style.mode == ColourMode::Plain) continue;
    co_await painter.prepare(*world, cameras[frame]);
    if (!isWanted) {
      painter.watch(*world, cameras[frame], plan.style, Patience::Full);
      continue;
    }
    Picture picture = painter.paint(*world, cameras[frame], plan.style);
    if (plan.overlay) plan.overlay(picture, cameras[frame], world->generation());
    if (plan.showsCounter) stampGeneration(picture, world->generation(), *plan.style.theme);
    writer.add(picture);
  }
  writer.finish();
}

Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan,
              std::filesystem::path path) {
  checkImageSize(plan.imageSize);
  const std::unique_ptr<PictureWriter> writer =
      PictureWriter::open(path, plan.imageSize, plan.framesPerSecond);
  if (plan.frames > 1 && !PictureWriter::isFilm(path)) {
    throw InputError("a PNG holds one picture; for {} frames use .gif or .mp4", plan.frames);
  }
  co_await record(std::move(start), std::move(factory), plan, *writer);
}

}  // namespace lifescope
