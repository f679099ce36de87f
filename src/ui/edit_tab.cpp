#include <fmt/format.h>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void drawSelectionSection(Desk& desk) {
  const Rect& selection = desk.selection;
  const ButtonLook selected{.enabled = !selection.empty()};
  const ButtonLook turnable{.enabled = !selection.empty() || desk.ghost.has_value()};
  const auto turn = [&](Orientation orientation) {
    desk.later([orientation](Desk& later) { orient(later, orientation); });
  };
  heading("Selection");
  hint(selection.empty() ? "Choose Select and drag a box over some cells."
                         : fmt::format("{} × {} cells at {}, {}", withCommas(selection.width),
                                       withCommas(selection.height), selection.x, selection.y));
  if (rowButton(0, 3, "Copy", "Copy it as RLE, or everything if nothing is selected (Ctrl+C)")) {
    desk.later(copySelection);
  }
  if (rowButton(1, 3, "Cut", "Copy it, then clear it (Ctrl+X)", selected)) desk.later(cutSelection);
  if (rowButton(2, 3, "Paste",
                "Take a pattern from the clipboard, then click to place it (Ctrl+V)")) {
    desk.later(pasteClipboard);
  }
  if (rowButton(0, 3, "Turn", "A quarter turn clockwise (R)", turnable)) turn(kClockwise);
  if (rowButton(1, 3, "Flip ←→", "Left to right (X)", turnable)) turn(kLeftToRight);
  if (rowButton(2, 3, "Flip ↑↓", "Top to bottom (Y)", turnable)) turn(kTopToBottom);
  if (rowButton(0, 3, "Clear", "Kill the selected cells (Delete)", selected)) {
    desk.later(clearSelection);
  }
  if (rowButton(1, 3, "Random fill", "Fill it at the density of the World tab", selected)) {
    desk.later(fillSelection);
  }
  if (rowButton(2, 3, "Export…", "Save only the selection to a file", selected)) {
    desk.later([](Desk& later) { askToExport(later, later.selection); });
  }
  if (rowButton(0, 3, "Select all", "Ctrl+A")) desk.later(selectAll);
  if (rowButton(1, 3, "Deselect", "Esc", selected)) desk.selection = {};
  if (rowButton(2, 3, "Identify", "Find out what it is (I)", selected)) {
    desk.later(identifySelection);
  }
}

void drawTimeSection(Desk& desk) {
  heading("Time");
  fieldName("Go to generation");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(3.4F));
  numberBox("##generation", desk.forms.generation, 0, kMaxGeneration);
  const bool entered = wasEntered();
  ImGui::SameLine();
  if (rowButton(0, 1, "Go", "Back along the timeline, or forward as fast as the engine can") ||
      entered) {
    desk.later([](Desk& later) { later.workbench.goTo(later.forms.generation, later.progress); });
  }
  const std::string& limit = desk.workbench.historyLimit();
  hint(limit.empty()
           ? "Every earlier generation can be had again exactly, across edits and changes of rule."
           : limit);
}

}  // namespace

void drawEditTab(Desk& desk) {
  drawSelectionSection(desk);
  drawTimeSection(desk);
}

}  // namespace lifescope
