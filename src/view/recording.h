#pragma once

#include "view/picture_writer.h"

namespace lifescope {

struct RecordingPlan {
  Size imageSize;
  Style style;
  Generation skipped = 0;  ///< Generations before the first picture.
  std::uint64_t frames = 1;
  Generation every = 1;
  /// The camera's place and scale. Without one, `cells` are fitted; without those, all that the
  /// recording will show.
  std::optional<Camera> camera = {};
  std::optional<Rect> cells = {};
};

/// Runs a world from `start`, and writes its pictures to a PNG, GIF or MP4 file.
Task<> record(Snapshot start, EngineFactory factory, RecordingPlan plan,
              std::filesystem::path path);

}  // namespace lifescope
