#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/cells/soup.h"
#include "view/camera.h"
#include "view/theme.h"

namespace lifescope {

/// What the user has chosen, and finds again at the next start.
struct Settings {
  /// The next speed up is unlimited.
  static constexpr double kFastestLimited = 10'000;

  Style style{.mode = ColourMode::Activity};
  double speed = 60;
  double density = kDefaultDensity;
  bool neighbourCounts = false;
  bool minimap = true;
  bool gollyKeys = false;
  bool wheelPans = false;
  bool logGraph = false;
  bool bareExport = false;
  float interfaceZoom = 0;  ///< 0 follows the screen.
  std::vector<std::string> recentFiles;

  void noteRecentFile(const std::string& path);

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// The "view" object of a saved state.
std::string viewJson(const Settings& settings, const Camera& camera);
/// Whatever is missing or out of range keeps its default.
Settings settingsIn(const std::string& json);
std::optional<Camera> cameraIn(const std::string& json);

}  // namespace lifescope
