#include "window/widgets/containers.h"

#include <algorithm>

#include "window/widgets/widgets.h"

namespace lifescope {

bool beginDialog(const char* id, std::string_view title, bool isOpen, float width) {
  if (isOpen && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  width = std::min(width, display.x - em(Gui::isForFingers() ? 0.5F : 2));
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - em(1)});
  if (!ImGui::BeginPopupModal(id, nullptr,
                              ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                  ImGuiWindowFlags_AlwaysAutoResize)) {
    return false;
  }
  if (!isOpen) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
  }
  const UsingFace face(Face::Large);
  text(title);
  nameControl(title);
  return true;
}

void beginBand(const char* id, ImVec2 from, ImVec2 to, ImVec2 padding) {
  constexpr ImGuiWindowFlags kFixed =
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  const bool isLine = to.y - from.y < std::max(em(4), 2.5F * Gui::leastTarget());
  ImGui::SetNextWindowPos(from);
  ImGui::SetNextWindowSize({to.x - from.x, to.y - from.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | (isLine ? kFixed : 0) |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
}

void beginFloating(const std::string& id, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags more) {
  ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.45F)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(id.c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing | more);
  ImGui::PopStyleVar(2);
}

}  // namespace lifescope
