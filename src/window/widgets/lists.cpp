#include "window/widgets/lists.h"

#include <algorithm>
#include <utility>

#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// The keyboard's place in the open list. It is global, since only one list can be open.
struct OpenList {
  int row = -1;  ///< The one that Enter accepts.
  int rows = 0;  ///< Drawn so far in this frame.
  bool hasMoved = false;
} openList;

/// The height of a list's row. The spacing around it takes presses too, and so counts for a finger.
float rowHeight() {
  return std::max(ImGui::GetTextLineHeight(), Gui::leastTarget() - ImGui::GetStyle().ItemSpacing.y);
}

void takeKeysForOpenList() {
  nameState("open list");
  if (compat::isEscapeDown()) ImGui::CloseCurrentPopup();
  if (ImGui::IsWindowAppearing()) openList = {};
  openList.hasMoved = moveWithKeys(openList.row, std::exchange(openList.rows, 0));
}

}  // namespace

bool beginList(const char* id, std::string_view shown, ImGuiComboFlags flags) {
  if (!ImGui::BeginCombo(id, std::string(shown).c_str(), flags | ImGuiComboFlags_HeightLarge)) {
    nameControl(id);
    return false;
  }
  takeKeysForOpenList();
  return true;
}

bool beginMenuButton(const char* label, std::string_view tip, float width) {
  if (button(label, tip, {.width = width})) ImGui::OpenPopup(label);
  if (!ImGui::IsPopupOpen(label)) return false;
  // It opens towards the middle of the window, where there is room.
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  const bool isRight = from.x + to.x > ImGui::GetIO().DisplaySize.x;
  const bool isLow = from.y > 0.7F * ImGui::GetIO().DisplaySize.y;
  ImGui::SetNextWindowPos({isRight ? to.x : from.x, isLow ? from.y : to.y}, ImGuiCond_Always,
                          {isRight ? 1.0F : 0.0F, isLow ? 1.0F : 0.0F});
  if (!ImGui::BeginPopup(label)) return false;
  takeKeysForOpenList();
  return true;
}

bool listItem(std::string_view words, bool isCurrent) {
  const int row = openList.rows++;
  if (isCurrent && openList.row < 0) openList.row = row;
  const bool isAt = row == openList.row;
  if (isAt && openList.hasMoved) {
    scrollToShow(ImGui::GetCursorPosY(), rowHeight() + ImGui::GetStyle().ItemSpacing.y);
  }
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_HeaderActive));
  Gui::requireGlyphs(words);
  const bool clicked = ImGui::Selectable(std::string(words).c_str(), isAt, 0, {0, rowHeight()});
  ImGui::PopStyleColor();
  nameControl(words, true, isAt);
  if (!isAt || !compat::isEnterDown()) return clicked;
  ImGui::CloseCurrentPopup();
  return true;
}

bool chooseFrom(const char* id, std::span<const char* const> names, std::size_t& chosen) {
  if (!beginList(id, chosen < names.size() ? names[chosen] : "")) return false;
  const std::size_t before = chosen;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (listItem(names[i], i == before)) chosen = i;
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool plainSelectable(const std::string& words, const std::string& id, bool isChosen) {
  ImVec2 corner = ImGui::GetCursorScreenPos();
  corner.y += (rowHeight() - ImGui::GetTextLineHeight()) / 2;
  ImGui::PushID(static_cast<int>(std::hash<std::string>{}(id)));
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_HeaderActive));
  const bool clicked = ImGui::Selectable("##line", isChosen, 0, {0, rowHeight()});
  ImGui::PopStyleColor();
  ImGui::PopID();
  nameControl(words, true, isChosen);
  if (ImGui::IsItemVisible()) {
    Gui::requireGlyphs(words);
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
  }
  return clicked;
}

bool moveWithKeys(int& row, std::size_t rows) {
  constexpr int kPage = 10;
  const int before = row;
  for (const auto& [key, step] : {std::pair{ImGuiKey_UpArrow, -1},
                                  {ImGuiKey_DownArrow, 1},
                                  {ImGuiKey_PageUp, -kPage},
                                  {ImGuiKey_PageDown, kPage}}) {
    if (rows > 0 && compat::wasPressed(key)) {
      row = std::clamp(row + step, 0, static_cast<int>(rows) - 1);
    }
  }
  return row != before;
}

void scrollToShow(float top, float height) {
  ImGui::SetScrollY(
      std::min(std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight()), top));
}

}  // namespace lifescope
