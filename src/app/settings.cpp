#include "app/settings.h"

#include <nlohmann/json.hpp>

#include "life/history/pacer.h"

namespace lifescope {
namespace {

constexpr std::size_t kMostRecentFiles = 8;
constexpr std::size_t kMostLessonsBegun = 64;
constexpr Coord kExactInDouble = Coord{1} << 32;

constexpr auto kSwitches = std::to_array<std::pair<const char*, bool Settings::*>>({
    {"neighbour_counts", &Settings::neighbourCounts},
    {"minimap", &Settings::minimap},
    {"rulers", &Settings::rulers},
    {"preview", &Settings::preview},
    {"mark_differences", &Settings::marksDifferences},
    {"golly_keys", &Settings::gollyKeys},
    {"wheel_pans", &Settings::wheelPans},
    {"log_graph", &Settings::logGraph},
    {"bare_export", &Settings::bareExport},
});

/// An empty object if the text is none. Its missing keys read as null.
nlohmann::json viewOf(const std::string& json) {
  auto view = nlohmann::json::parse(json, nullptr, false);
  return view.is_object() ? view : nlohmann::json::object();
}

template <typename Number>
bool takeNumber(const nlohmann::json& value, Number& target, double least, double most) {
  const bool usable = value.is_number() && value >= least && value <= most;
  if (usable) target = value.get<Number>();
  return usable;
}

std::vector<std::pair<std::string, std::size_t>> lessonStepsIn(const nlohmann::json& list) {
  std::vector<std::pair<std::string, std::size_t>> steps;
  for (const auto& entry : list) {
    if (entry.is_array() && entry.size() == 2 && entry[0].is_string() &&
        entry[1].is_number_unsigned()) {
      steps.emplace_back(entry[0].get<std::string>(), entry[1].get<std::size_t>());
    }
  }
  return steps;
}

std::optional<SavedPair> savedPairIn(const nlohmann::json& tabs, const nlohmann::json& engines) {
  if (!tabs.is_array() || tabs.size() != 2) return std::nullopt;
  SavedPair pair;
  for (std::size_t side = 0; side < 2; ++side) {
    if (!tabs[side].is_number_unsigned()) return std::nullopt;
    pair.tabs.at(side) = tabs[side].get<std::size_t>();
    if (engines.is_array() && side < engines.size() && engines[side].is_string()) {
      pair.engines.at(side) = engines[side].get<std::string>();
    }
  }
  return pair;
}

}  // namespace

void Settings::changeSpeed(bool faster) {
  if (speed == Pacer::kUnlimited && (faster || leapExponent > 0)) {
    leapExponent = std::min(leapExponent + (faster ? 1 : -1), kLongestLeap);
    keepsDoubling = keepsDoubling && faster;
    return;
  }
  speed = std::max(std::round(std::min(speed, 1.9 * kFastestLimited) * (faster ? 2 : 0.5)), 1.0);
  if (speed > kFastestLimited) speed = Pacer::kUnlimited;
}

void Settings::noteRecentFile(const std::string& path) {
  std::erase(recentFiles, path);
  recentFiles.insert(recentFiles.begin(), path);
  if (recentFiles.size() > kMostRecentFiles) recentFiles.pop_back();
}

void Settings::noteLessonStep(const std::string& title, std::size_t step) {
  std::erase_if(lessonSteps, [&](const auto& entry) { return entry.first == title; });
  lessonSteps.insert(lessonSteps.begin(), {title, step});
  if (lessonSteps.size() > kMostLessonsBegun) lessonSteps.pop_back();
}

std::string viewJson(const Settings& settings, const Camera& camera) {
  // Far out, a double alone would be off by whole cells.
  const Point cell = camera.centre.cell;
  const Point base{cell.x / kExactInDouble * kExactInDouble,
                   cell.y / kExactInDouble * kExactInDouble};
  const glm::dvec2 offset = camera.centre - Place{base};
  nlohmann::json view{{"x", offset.x},
                      {"y", offset.y},
                      {"base_x", base.x},
                      {"base_y", base.y},
                      {"scale", camera.scale},
                      {"theme", settings.style.theme->name},
                      {"colours", infoOf(settings.style.mode).name},
                      {"grid_lines", settings.style.gridLines},
                      {"speed", settings.speed == Pacer::kUnlimited ? 0 : settings.speed},
                      {"leap", settings.leapExponent},
                      {"density", settings.density},
                      {"tab_changes", settings.tabChanges},
                      {"interface_zoom", settings.interfaceZoom},
                      {"preview_generations", settings.previewGenerations},
                      {"pattern_folders", settings.patternFolders},
                      {"favourite_rules", settings.favouriteRules},
                      {"recent_files", settings.recentFiles}};
  for (const auto& [title, step] : settings.lessonSteps) {
    view["lesson_steps"].push_back(nlohmann::json::array({title, step}));
  }
  if (settings.sideBySide) {
    view["side_by_side"] = settings.sideBySide->tabs;
    view["side_by_side_engines"] = settings.sideBySide->engines;
  }
  for (const auto& [key, member] : kSwitches) view[key] = settings.*member;
  // A file's name need not be valid UTF-8.
  return view.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Settings settingsIn(const std::string& json) {
  nlohmann::json view = viewOf(json);
  Settings settings;
  const auto flag = [&](const char* key, bool& target) {
    if (view[key].is_boolean()) target = view[key].get<bool>();
  };
  for (const auto& [key, member] : kSwitches) flag(key, settings.*member);
  flag("grid_lines", settings.style.gridLines);
  for (const Theme& theme : themes()) {
    if (view["theme"] == std::string(theme.name)) settings.style.theme = &theme;
  }
  for (const ColourModeInfo& info : colourModes()) {
    if (view["colours"] == std::string(info.name)) settings.style.mode = info.mode;
  }
  if (takeNumber(view["speed"], settings.speed, 0, 1e9) && settings.speed == 0) {
    settings.speed = Pacer::kUnlimited;
  }
  if (settings.speed == Pacer::kUnlimited) {
    takeNumber(view["leap"], settings.leapExponent, 0, Settings::kLongestLeap);
  }
  takeNumber(view["tab_changes"], settings.tabChanges, 0, 1e15);
  takeNumber(view["density"], settings.density, 0, 1);
  takeNumber(view["interface_zoom"], settings.interfaceZoom, 0, 4);
  takeNumber(view["preview_generations"], settings.previewGenerations, 1,
             Settings::kLongestPreview);
  for (const auto& path : view["pattern_folders"]) {
    if (path.is_string()) settings.patternFolders.push_back(path.get<std::string>());
  }
  for (const auto& rule : view["favourite_rules"]) {
    if (rule.is_string()) settings.favouriteRules.push_back(rule.get<std::string>());
  }
  for (const auto& path : view["recent_files"]) {
    if (path.is_string() && settings.recentFiles.size() < kMostRecentFiles) {
      settings.recentFiles.push_back(path.get<std::string>());
    }
  }
  settings.lessonSteps = lessonStepsIn(view["lesson_steps"]);
  settings.sideBySide = savedPairIn(view["side_by_side"], view["side_by_side_engines"]);
  return settings;
}

std::optional<Camera> cameraIn(const std::string& json) {
  nlohmann::json view = viewOf(json);
  Camera camera;
  constexpr auto kReach = static_cast<double>(kMaxCoordinate);
  Point base;
  takeNumber(view["base_x"], base.x, -kReach, kReach);
  takeNumber(view["base_y"], base.y, -kReach, kReach);
  glm::dvec2 offset{0, 0};
  const bool usable =
      takeNumber(view["x"], offset.x, -kReach, kReach) &&
      takeNumber(view["y"], offset.y, -kReach, kReach) &&
      takeNumber(view["scale"], camera.scale, Camera::kLeastScale, Camera::kMostScale);
  camera.centre = Place{base} + offset;
  return usable ? std::optional(camera) : std::nullopt;
}

}  // namespace lifescope
