#include "window/widgets/spotlight.h"

#include <algorithm>

#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// The controls that a lesson points at. It is global, as ImGui's context is.
struct Spotlight {
  std::vector<std::string> ringed;
  std::string scrollTo;
  std::string foldToOpen;
};

Spotlight& spotlight() {
  static Spotlight light;
  return light;
}

}  // namespace

void ringControls(std::vector<std::string> names) {
  if (names.empty()) spotlight() = {};
  spotlight().ringed = std::move(names);
}

void revealControl(std::string_view name, std::string_view fold) {
  spotlight().scrollTo = name;
  spotlight().foldToOpen = fold;
}

void lightControl(std::string_view name) {
  Spotlight& light = spotlight();
  if (std::ranges::count(light.ringed, name) == 0) return;
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  const float top = ImGui::GetWindowPos().y;
  const bool isWhole = from.y >= top && to.y <= top + ImGui::GetWindowHeight();
  // A tab that has just appeared does not know its height yet, so this may take a few frames.
  if (light.scrollTo == name && isWhole) light.scrollTo.clear();
  if (light.scrollTo == name) ImGui::SetScrollHereY(0.4F);
  if (!ImGui::IsItemVisible()) return;
  nameState("ring around " + std::string(name));
  const ImU32 colour = ImGui::GetColorU32(warningColour());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float width = std::max(em(0.12F), 1.0F);
  // A button has room inside its edge. The words of a checkbox or a field's name have none.
  const bool isBare = to.y - from.y < ImGui::GetFrameHeight();
  const ImVec2 out = isBare ? ImVec2{em(0.3F), em(0.2F)} : ImVec2{-width / 2, -width / 2};
  const ImVec2 clipFrom = list.GetClipRectMin();
  list.PushClipRect({clipFrom.x - em(0.5F), clipFrom.y}, list.GetClipRectMax());
  list.AddRect({from.x - out.x, from.y - out.y}, {to.x + out.x, to.y + out.y}, colour,
               ImGui::GetStyle().FrameRounding, 0, width);
  list.PopClipRect();
}

bool takeFoldToOpen(std::string_view label) {
  if (spotlight().foldToOpen != label) return false;
  spotlight().foldToOpen.clear();
  return true;
}

}  // namespace lifescope
