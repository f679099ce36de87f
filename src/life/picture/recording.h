// Runs a world and makes a picture or a film of it, with no OpenGL.
#pragma once

#include "life/picture/camera.h"
#include "life/picture/picture_writer.h"
#include "life/picture/theme.h"
#include "life/world/world.h"

namespace lifescope {

struct RecordingPlan {
  static constexpr Coord kLongestSide = 16384;

  Size imageSize;
  Style style = {};
  Generation skipped = 0;  ///< Generations before the first frame.
  std::uint64_t frames = 1;
  Generation every = 1;  ///< Generations from one frame to the next.
  /// The first view, as a camera's place and scale or as cells to fit. With neither, the view holds
  /// the grid, or on the plane all that happens in the film apart from escaping ships.
  std::optional<Camera> camera = {};
  std::optional<Rect> cells = {};
  /// The last view, in either form. The camera travels there from the first.
  std::optional<Camera> lastCamera = {};
  std::optional<Rect> lastCells = {};
  /// Fits each frame to its own cells. The first and the last view are then not used.
  bool fitsEachFrame = false;
  /// Moves the camera by so many cells a generation, on top of its way to any last view.
  std::optional<glm::dvec2> velocity = {};
  /// Takes the velocity from the spaceship or puffer that `cells` hold, or that the whole pattern
  /// is. It is an `InputError` if they hold anything else.
  bool followsShip = false;
  int framesPerSecond = PictureWriter::kUsualFramesPerSecond;
  bool showsCounter = false;  ///< Whether each frame has its generation written on it.
  /// If set, it draws on each frame, which has that camera and generation.
  std::function<void(Picture&, const Camera&, Generation)> overlay = {};
  /// Set by `withLoop`: the generations after which the cells in view come back.
  std::optional<Generation> loopPeriod = {};
};

/// A camera whose picture of `imageSize` just holds `cells`, with the tiling of `metadata`.
Camera cameraShowing(const Rect& cells, Size imageSize, const Metadata& metadata);

/// Does what `followsShip` asks, and clears it: sets the plan's velocity, and its first view if it
/// has none.
Task<> aimAtShip(RecordingPlan& plan, const Snapshot& start, const EngineFactory& factory);
/// The camera of the plan's first frame. `followsShip` must not be set.
Task<Camera> firstViewOf(Snapshot start, EngineFactory factory, RecordingPlan plan);
/// How many steps before its first frame a recording watches, if they are among those skipped, so
/// that the colours have a past. A step is a frame in a loop, and otherwise a generation.
std::uint64_t framesWatched(const RecordingPlan& plan);

/// Runs a world from `start`, gives each frame to `writer`, and finishes that.
Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan, PictureWriter& writer);
/// The same, into a PNG, GIF or MP4 file.
Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan,
              std::filesystem::path path);

}  // namespace lifescope
