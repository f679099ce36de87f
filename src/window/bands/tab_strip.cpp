#include "window/bands/tab_strip.h"

#include "app/commands/tabs.h"
#include "window/actions/buttons.h"
#include "window/canvas/panes.h"
#include "window/widgets/containers.h"
#include "window/widgets/lists.h"

namespace lifescope {
namespace {

/// Returns whether the tab was clicked. `margin` at its right end is kept free of the name.
bool drawWorldTab(const Document& document, std::size_t index, bool isShown, bool isBeside,
                  float width, float margin) {
  const std::string name = tabTitle(document);
  const ImVec2 from = ImGui::GetCursorScreenPos();
  const ImVec2 to{from.x + width, from.y + ImGui::GetFrameHeight()};
  const std::string id = fmt::format("tab {}", index + 1);
  const bool clicked =
      ImGui::InvisibleButton(id.c_str(), {std::max(width - margin, 1.0F), to.y - from.y});
  nameControl(id, true, isShown);
  const bool isLit = isShown || isBeside || ImGui::IsItemHovered();
  Gui::requireGlyphs(name);
  // The number tells tabs of one name apart. A narrow tab has only its name, and one with no room
  // for words only its number.
  const std::string number = std::to_string(index + 1);
  const float numberWidth = ImGui::CalcTextSize(number.c_str()).x;
  const bool isSliver = !isShown && width < em(2.6F);
  const bool hasNumber = isSliver || width >= em(7);
  const float indent = std::floor(isSliver ? (width - numberWidth) / 2 : em(0.6F));
  const float nameIndent = hasNumber ? std::floor(indent + numberWidth + em(0.45F)) : indent;
  const std::string shown =
      isSliver ? "" : shortened(name, width - std::max(margin, em(0.2F)) - nameIndent);
  if (shown != name) tooltip(name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (isLit) {
    list.AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_Button), em(0.3F),
                       ImDrawFlags_RoundCornersTop);
  }
  list.AddRectFilled({from.x, to.y - (isShown ? em(0.15F) : 1)}, to,
                     ImGui::GetColorU32(isShown ? ImGuiCol_CheckMark : ImGuiCol_Separator));
  const float top = from.y + ImGui::GetStyle().FramePadding.y;
  if (hasNumber) {
    list.AddText({from.x + indent, top}, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.7F),
                 number.c_str());
  }
  list.AddText({from.x + nameIndent, top},
               ImGui::GetColorU32(isLit ? ImGuiCol_Text : ImGuiCol_TextDisabled), shown.c_str());
  return clicked;
}

/// A menu of all tabs, for when the strip has no room for their names.
void drawListOfTabs(WorkspaceLink workspace, float width) {
  const Session& session = workspace->session();
  if (beginMenuButton("All##all tabs", "The tabs by name", width)) {
    for (std::size_t i = 0; i < session.documents.size(); ++i) {
      if (listItem(fmt::format("{}  {}", i + 1, tabTitle(*session.documents[i])),
                   i == session.shown)) {
        workspace.send(cmd::ShowTab{i});
      }
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 0);
}

}  // namespace

std::string tabTitle(const Document& document) {
  return document.name().empty() ? "Untitled" : capitalised(excerpt(document.name()));
}

float tabStripHeight(const Workspace& workspace) {
  return workspace.session().documents.size() > 1 ? ImGui::GetFrameHeight() + em(0.4F) : 0;
}

void drawTabStrip(const ActionTarget& target, ImVec2 from, ImVec2 to) {
  if (to.y <= from.y) return;
  const Session& session = target.workspace->session();
  beginBand("tabs", from, to, {0, em(0.4F)});
  const float side = ImGui::GetFrameHeight();
  const float menu = to.x - from.x > em(36) ? em(8) : 0;
  const auto count = static_cast<float>(session.documents.size());
  const bool isCrowded = to.x - from.x - 2 * side - menu < count * em(7);
  const float list = isCrowded ? std::max(em(2.6F), side) : 0;
  const float room = to.x - from.x - 2 * side - menu - list;
  // Among many tabs, the one that is shown keeps room for its name.
  const float shownWidth =
      std::floor(std::clamp(std::min(em(10), room / 3), std::min(room / count, em(12)), em(12)));
  const float width =
      std::floor(std::min((room - shownWidth) / std::max(count - 1, 1.0F), shownWidth));
  const auto signButton = [&](const char* label, std::string_view action) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (button(label, tipOf(target, action), {.width = side})) actionNamed(action).perform(target);
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 0);
  };
  for (std::size_t i = 0; i < session.documents.size(); ++i) {
    const bool isShown = i == session.shown;
    const float margin = isShown ? side : 0;
    const bool isBeside =
        session.comparison() != nullptr && session.pair->holds(*session.documents[i]);
    if (drawWorldTab(*session.documents[i], i, isShown, isBeside,
                     isShown ? std::max(shownWidth, 2 * margin) : width, margin)) {
      target.workspace.send(cmd::ShowTab{i});
    }
    ImGui::SameLine(0, 0);
    if (isShown) signButton("×##close tab", "Close the tab");
  }
  signButton("+##new tab", "New tab");
  if (isCrowded) drawListOfTabs(target.workspace, list);
  if (menu > 0) {
    ImGui::SetCursorPosX(to.x - from.x - menu);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    drawCompareMenu(target, "Side by side…##compare tabs", menu);
    ImGui::PopStyleColor();
  }
  ImGui::End();
}

}  // namespace lifescope
