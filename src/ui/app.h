#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine_factory.h"
#include "gl/counters.h"
#include "world/snapshot.h"

namespace lifescope {

struct Launch {
  /// Without one, the saved state comes back, or else a soup starts.
  std::optional<Snapshot> start;
  std::optional<std::uint64_t> seed;  ///< Set if `start` is a soup.
  std::optional<double> density;
  std::vector<std::string> warnings;
  EngineOptions engine;
  FactoryMaker makeFactory = EngineFactory::make;
  bool play = false;
  bool verifyWhileRunning = false;
  std::optional<double> speed;
  std::optional<double> quitAfter;
  /// Without one, nothing is read or saved.
  std::optional<std::filesystem::path> stateFolder;
  /// Also receives each error that the window shows.
  std::function<void(std::string_view)> report = [](std::string_view) {};
};

struct WindowReport {
  Generation generation = 0;
  std::uint64_t population = 0;
  std::uint64_t frames = 0;
  double seconds = 0;  ///< Since the first frame.
  /// The longest that the window worked between two frames. Waiting for input does not count.
  double worstFrameSeconds = 0;
  Generation verified = 0;
  int glObjects = 0;
  gl::Counters gl = {};  ///< Since the first frame, without the panel's own drawing.
  bool foundMismatch = false;
};

/// Opens the window, and returns when it is closed.
WindowReport runApp(Launch launch);

}  // namespace lifescope
