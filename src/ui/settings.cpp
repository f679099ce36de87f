#include "ui/settings.h"

#include <nlohmann/json.hpp>

#include "world/pacer.h"

namespace lifescope {
namespace {

constexpr std::size_t kMostRecentFiles = 8;

constexpr std::array<std::pair<const char*, bool Settings::*>, 6> kSwitches{{
    {"neighbour_counts", &Settings::neighbourCounts},
    {"minimap", &Settings::minimap},
    {"golly_keys", &Settings::gollyKeys},
    {"wheel_pans", &Settings::wheelPans},
    {"log_graph", &Settings::logGraph},
    {"bare_export", &Settings::bareExport},
}};

}  // namespace

void Settings::noteRecentFile(const std::string& path) {
  std::erase(recentFiles, path);
  recentFiles.insert(recentFiles.begin(), path);
  if (recentFiles.size() > kMostRecentFiles) recentFiles.pop_back();
}

std::string viewJson(const Settings& settings, const Camera& camera) {
  nlohmann::json view{{"x", camera.centre.x},
                      {"y", camera.centre.y},
                      {"scale", camera.scale},
                      {"theme", settings.style.theme->name},
                      {"colours", infoOf(settings.style.mode).name},
                      {"grid_lines", settings.style.gridLines},
                      {"speed", settings.speed == Pacer::kUnlimited ? 0 : settings.speed},
                      {"density", settings.density},
                      {"interface_zoom", settings.interfaceZoom},
                      {"recent_files", settings.recentFiles}};
  for (const auto& [key, member] : kSwitches) view[key] = settings.*member;
  // A file's name need not be valid UTF-8.
  return view.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool readViewJson(const std::string& json, Settings& settings, Camera& camera) {
  auto view = nlohmann::json::parse(json, nullptr, false);
  if (!view.is_object()) return false;
  const auto number = [&]<typename Number>(const char* key, Number& target, double least,
                                           double most) {
    const bool usable = view[key].is_number() && view[key] >= least && view[key] <= most;
    if (usable) target = view[key].get<Number>();
    return usable;
  };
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
  if (number("speed", settings.speed, 0, 1e9) && settings.speed == 0)
    settings.speed = Pacer::kUnlimited;
  number("density", settings.density, 0, 1);
  number("interface_zoom", settings.interfaceZoom, 0, 4);
  settings.recentFiles.clear();
  for (const auto& path : view["recent_files"]) {
    if (path.is_string() && settings.recentFiles.size() < kMostRecentFiles)
      settings.recentFiles.push_back(path.get<std::string>());
  }
  constexpr auto kReach = static_cast<double>(kMaxCoordinate);
  return number("x", camera.centre.x, -kReach, kReach) &&
         number("y", camera.centre.y, -kReach, kReach) &&
         number("scale", camera.scale, Camera::kLeastScale, Camera::kMostScale);
}

}  // namespace lifescope
