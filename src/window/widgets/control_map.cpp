#include "window/widgets/control_map.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "window/widgets/imgui_compat.h"
#include "window/widgets/spotlight.h"

namespace lifescope {
namespace {

/// The controls of this frame and the last. It is global, as ImGui's context is.
struct ControlMap {
  const char* path = std::getenv("LIFESCOPE_CONTROL_MAP");
  nlohmann::json controls = nlohmann::json::object();
  nlohmann::json published;
  ImVec2 lastText{-1, -1};
};

ControlMap& controlMap() {
  static ControlMap map;
  return map;
}

}  // namespace

void nameControl(std::string_view label, bool isEnabled, bool isChosen) {
  if (const std::size_t mark = label.rfind("##"); mark != std::string_view::npos) {
    label.remove_prefix(mark + 2);
  }
  lightControl(label);
  if (controlMap().path == nullptr || !ImGui::IsItemVisible()) return;
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  const ImVec2 clipFrom = ImGui::GetWindowDrawList()->GetClipRectMin();
  const ImVec2 clipTo = ImGui::GetWindowDrawList()->GetClipRectMax();
  const ImVec2 text = controlMap().lastText;
  controlMap().controls[std::string(label)] = {
      {"clip", {clipFrom.x, clipFrom.y, clipTo.x - clipFrom.x, clipTo.y - clipFrom.y}},
      {"font", ImGui::GetFontSize()},
      {"isText", text.x == from.x && text.y == from.y},
      {"box", {from.x, from.y, size.x, size.y}},
      {"enabled", isEnabled && ImGui::GetStyle().Alpha == 1},
      {"chosen", isChosen || ImGui::IsItemActive()}};
}

void noteText() { controlMap().lastText = ImGui::GetItemRectMin(); }

void nameArea(std::string_view name, ImVec2 from, ImVec2 to) {
  if (controlMap().path == nullptr) return;
  controlMap().controls[std::string(name)] = {
      {"box", {from.x, from.y, to.x - from.x, to.y - from.y}}, {"enabled", true}};
}

void nameState(std::string_view name) {
  if (controlMap().path != nullptr) controlMap().controls[std::string(name)] = {{"chosen", true}};
}

void publishControlMap() {
  ControlMap& map = controlMap();
  if (map.path == nullptr) return;
  nlohmann::json controls = std::exchange(map.controls, nlohmann::json::object());
  if (controls == map.published) return;
  // A reader sees the old map or the new, never half of one.
  const std::string draft = std::string(map.path) + ".draft";
  std::ofstream(draft) << controls.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::filesystem::rename(draft, map.path);
  map.published = std::move(controls);
}

}  // namespace lifescope
