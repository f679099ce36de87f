#pragma once

#include <optional>
#include <string>
#include <vector>

#include "life/core/cells/soup.h"
#include "life/picture/camera.h"
#include "life/picture/theme.h"

namespace lifescope {

/// How fast a tab runs: its `Settings::speed` and `Settings::leapExponent`.
struct Pace {
  double speed = 60;
  int leapExponent = 0;
};

/// Two tabs that are side by side, as they are saved. The left one comes first.
struct SavedPair {
  std::array<std::size_t, 2> tabs{};  ///< Indices into `Session::documents`.
  /// The name of each side's engine, if the two differ. Otherwise both are empty.
  std::array<std::string, 2> engines{};

  friend bool operator==(const SavedPair&, const SavedPair&) = default;
};

/// What the user has chosen, and finds again at the next start.
struct Settings {
  /// The highest speed, in generations a second, short of unlimited.
  static constexpr double kFastestLimited = 10'000;

  static constexpr int kLongestLeap = 48;
  static constexpr int kLongestPreview = 2000;

  Style style{.mode = ColourMode::Activity};
  double speed = Pace().speed;
  /// If above 0, the speed is ignored, and each frame leaps 2^n generations.
  int leapExponent = 0;
  bool keepsDoubling = false;  ///< The leap grows twice a second, if the engine keeps up.
  double density = kDefaultDensity;
  bool neighbourCounts = false;
  bool minimap = true;
  bool rulers = false;
  bool preview = true;  ///< Whether to show what will come of floating cells.
  int previewGenerations = 120;
  bool marksDifferences = true;  ///< Between two tabs side by side.
  bool gollyKeys = false;
  bool wheelPans = false;
  bool logGraph = false;
  bool bareExport = false;
  float interfaceZoom = 0;  ///< The text's size. 0 follows the screen's scale.
  /// How often the user has gone to another tab. Each tab is saved with the settings, so the one
  /// with the highest count was shown last, and has the newest.
  std::uint64_t tabChanges = 0;
  std::optional<SavedPair> sideBySide;
  std::vector<std::string> recentFiles;
  std::vector<std::string> patternFolders;  ///< Added to the browser by the user.
  std::vector<std::string> favouriteRules;  ///< Each as `Rule::text` gives it.

  /// For the title of each lesson that was begun, the step at which it was left. The latest is
  /// first.
  std::vector<std::pair<std::string, std::size_t>> lessonSteps;

  Pace pace() const { return {speed, leapExponent}; }
  void setPace(Pace pace) {
    speed = pace.speed;
    leapExponent = pace.leapExponent;
  }
  /// Doubles or halves the speed, or past unlimited the leap.
  void changeSpeed(bool faster);
  void noteRecentFile(const std::string& path);
  void noteLessonStep(const std::string& title, std::size_t step);

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// The "view" object of a saved state.
std::string viewJson(const Settings& settings, const Camera& camera);
/// Reads the settings from a "view" object. One that is missing or out of range keeps its default.
Settings settingsIn(const std::string& json);
std::optional<Camera> cameraIn(const std::string& json);

}  // namespace lifescope
