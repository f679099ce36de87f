// Commands that film the view.
#pragma once

#include "app/command.h"
#include "life/picture/label_stamps.h"
#include "life/picture/recording.h"

namespace lifescope {

/// A film that is ready to record, in a world of its own.
struct PlannedFilm {
  /// Such as "A loop of 30 frames, 956 × 808 pixels, about 85 KiB."
  std::string text() const;

  Snapshot start;
  RecordingPlan plan{.imageSize = {}};
  std::optional<std::uint64_t> bytes = {};  ///< An estimate, for a GIF.
};

namespace cmd {

/// Works out a film of the view from this generation on, and leaves it in `film`.
struct PlanFilm {
  std::shared_ptr<PlannedFilm> film;
  bool isGif = true;
  bool seeksLoop = true;  ///< If what is in view repeats, one period takes the place of `frames`.
  std::uint64_t frames = 100;
  Generation every = 1;
  std::optional<int> framesPerSecond = {};  ///< Without it, a short loop is slowed down.
  bool showsCounter = false;
  /// The first and the last view. Without the first, it is the present one, which may be kept
  /// fitted or follow a ship.
  std::optional<Camera> from = {};
  std::optional<Camera> to = {};
  std::vector<LabelStamp> labels = {};
  Task<> run(const Document& document, const Settings& settings) const;
};

struct Record {
  std::filesystem::path path;
  PlannedFilm film;
  Task<> run(const World& world, Notices& notices) const;
};

}  // namespace cmd
}  // namespace lifescope
