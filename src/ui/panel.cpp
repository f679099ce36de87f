#include "ui/panel.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void drawTitle(Desk& desk) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  {
    const UsingFace face(Face::Large);
    text("lifescope");
  }
  const float width = ImGui::GetFrameHeight() + em(0.2F);
  ImGui::SameLine(right - 3 * width - 2 * ImGui::GetStyle().ItemSpacing.x);
  if (iconButton(Icon::Undo, "", "Undo (Ctrl+Z)", {.enabled = desk.workbench.canUndo()})) {
    desk.later(undo);
  }
  ImGui::SameLine();
  if (iconButton(Icon::Redo, "", "Redo (Ctrl+Y)", {.enabled = desk.workbench.canRedo()})) {
    desk.later(redo);
  }
  ImGui::SameLine();
  if (button("?", "All the keys (F1)", {.width = width})) desk.dialog = Dialog::Keys;
}

void drawTools(Desk& desk) {
  constexpr std::array<std::array<const char*, 2>, 4> kTools{
      {{"Move", "Drag to pan (M). The right button pans with every tool."},
       {"Draw", "Click to toggle a cell, drag to draw (D)"},
       {"Eraser", "Drag to kill cells (E)"},
       {"Select", "Drag a box to copy, turn, fill or identify it (S)"}}};
  for (int i = 0; i < 4; ++i) {
    const auto tool = static_cast<Tool>(i);
    if (!rowButton(i, 4, kTools.at(i)[0], kTools.at(i)[1],
                   {.highlighted = desk.tool == tool && !desk.ghost})) {
      continue;
    }
    chooseTool(desk, tool);
    if (tool == Tool::Select) desk.tab = Tab::Edit;
  }
}

void drawTabs(Desk& desk) {
  constexpr std::array kNames{"World", "Patterns", "Edit", "View", "Study", "File"};
  float spare = ImGui::GetContentRegionAvail().x;
  for (const char* name : kNames) spare -= ImGui::CalcTextSize(name).x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const float margin = spare / kNames.size() / 2;
    const ImVec2 size{ImGui::CalcTextSize(kNames.at(i)).x + 2 * margin, em(1.9F)};
    if (ImGui::InvisibleButton(kNames.at(i), size)) {
      desk.tab = static_cast<Tab>(i);
      desk.forms.earlierWork.reset();
    }
    const bool chosen = desk.tab == static_cast<Tab>(i);
    list.AddText({from.x + margin, from.y + em(0.4F)},
                 ImGui::GetColorU32(chosen || ImGui::IsItemHovered() ? ImGuiCol_Text
                                                                     : ImGuiCol_TextDisabled),
                 kNames.at(i));
    list.AddRectFilled({from.x, from.y + size.y - (chosen ? em(0.15F) : 1)},
                       {from.x + size.x, from.y + size.y},
                       ImGui::GetColorU32(chosen ? ImGuiCol_CheckMark : ImGuiCol_Separator));
  }
}

void drawFooter(Desk& desk) {
  if (rowButton(0, 3, "Open…", "Open a pattern file (Ctrl+O), or drop one on the window")) {
    desk.later(askToOpen);
  }
  if (rowButton(1, 3, "Export RLE…", "Save the pattern to a file (Ctrl+S)")) {
    desk.later([](Desk& later) { askToExport(later, {}); });
  }
  if (rowButton(2, 3, "Verify",
                fmt::format("Run the next {} generations in two engines, and compare every cell",
                            desk.forms.verifyGenerations))) {
    desk.later(verifyNow);
  }
  const EngineFactory& factory = desk.world().factory();
  const UsingFace face(Face::Small);
  if (factory.isSoftware) {
    ImGui::TextColored(warningColour(), "Software");
    tooltip(
        "No graphics card is in use: the shaders run on the processor. The CPU engine, in the "
        "World tab, is faster here.");
    ImGui::SameLine();
  }
  ImGui::TextDisabled("%s", factory.renderer.c_str());
}

}  // namespace

void drawPanel(Desk& desk, bool isBusy) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panelWidth(), ImGui::GetIO().DisplaySize.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  ImGui::BeginDisabled(isBusy);
  drawTitle(desk);
  drawTimeControls(desk);
  drawTools(desk);
  drawTabs(desk);

  // In the order of `Tab`.
  constexpr std::array kTabs{drawWorldTab, drawPatternsTab, drawEditTab,
                             drawViewTab,  drawStudyTab,    drawFileTab};
  const ImGuiStyle& style = ImGui::GetStyle();
  const float footer = ImGui::GetFrameHeightWithSpacing() + em(1.3F);
  ImGui::PushID(static_cast<int>(desk.tab));
  ImGui::BeginChild("tab", {ImGui::GetContentRegionAvail().x, -footer - style.ItemSpacing.y});
  kTabs.at(static_cast<std::size_t>(desk.tab))(desk);
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::Separator();
  drawFooter(desk);
  ImGui::EndDisabled();
  ImGui::End();
}

}  // namespace lifescope
