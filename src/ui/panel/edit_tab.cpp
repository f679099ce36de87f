#include <fmt/format.h>

#include "app/commands/editing.h"
#include "app/commands/study.h"
#include "app/commands/time.h"
#include "core/text.h"
#include "ui/dialogs/file_requests.h"
#include "ui/panel/tabs.h"
#include "ui/widgets/widgets.h"

namespace lifescope {
namespace {

void drawSelectionSection(WorkspaceLink workspace, Layout& layout) {
  const Rect& selection = workspace->editor().selection;
  const ButtonLook selected{.enabled = !selection.empty()};
  const ButtonLook turnable{.enabled =
                                !selection.empty() || workspace->editor().floating.has_value()};
  const auto turn = [&](Orientation orientation) { workspace.send(cmd::Orient{orientation}); };
  heading("Selection");
  hint(selection.empty() ? "Choose Select and drag a box over some cells."
                         : fmt::format("{} × {} cells at {}, {}", withCommas(selection.width),
                                       withCommas(selection.height), selection.x, selection.y));
  if (rowButton(0, 3, "Copy", "Copy it as RLE, or everything if nothing is selected (Ctrl+C)")) {
    workspace.send(cmd::Copy{});
  }
  if (rowButton(1, 3, "Cut", "Copy it, then clear it (Ctrl+X)", selected)) {
    workspace.send(cmd::Cut{});
  }
  if (rowButton(2, 3, "Paste",
                "Take a pattern from the clipboard, then click to place it (Ctrl+V)")) {
    workspace.send(cmd::Paste{});
  }
  if (rowButton(0, 3, "Turn", "A quarter turn clockwise (R)", turnable)) turn(kClockwise);
  if (rowButton(1, 3, "Flip ←→", "Left to right (X)", turnable)) turn(kLeftToRight);
  if (rowButton(2, 3, "Flip ↑↓", "Top to bottom (Y)", turnable)) turn(kTopToBottom);
  if (rowButton(0, 3, "Clear it", "Kill the selected cells (Delete)", selected)) {
    workspace.send(cmd::ClearSelection{});
  }
  if (rowButton(1, 3, "Fill it", "With random cells, at the density of the World tab", selected)) {
    workspace.send(cmd::FillSelection{});
  }
  if (rowButton(2, 3, "Export…", "Save only the selection to a file", selected)) {
    layout.fileRequest = requestToExport(workspace->metadata(), selection);
  }
  if (rowButton(0, 3, "Select all", "Ctrl+A")) workspace.send(cmd::SelectAll{});
  if (rowButton(1, 3, "Deselect", "Esc", selected)) workspace.send(cmd::Select{});
  if (rowButton(2, 3, "Identify", "Find out what it is (I)", selected)) {
    layout.tab = Tab::Study;
    workspace.send(cmd::Identify{});
  }
}

}  // namespace

void EditTab::drawTimeSection(WorkspaceLink workspace) {
  heading("Time");
  fieldName("Go to generation");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(3.4F));
  const bool isRight = countBox("##generation", generation_, 0, kMaxGeneration);
  const bool entered = isRight && wasEntered();
  tooltip("Such as 5000, 1e9 or 2^40");
  ImGui::SameLine();
  if (rowButton(0, 1, "Go", "Back along the timeline, or forward as fast as the engine can") ||
      entered) {
    workspace.send(cmd::GoTo{static_cast<Generation>(generation_)});
  }
  if (rowButton(0, 1, "Back to my last edit", "The cells as you left them, before they ran on",
                {.enabled = workspace->simulation().lastEdit().has_value()})) {
    workspace.send(cmd::GoToLastEdit{});
  }
  if (rowButton(0, 1, "Make this generation 0",
                "Start counting from here, so that Home comes back to these cells",
                {.enabled = workspace->world().generation() > 0})) {
    workspace.send(cmd::MakeGenerationZero{});
  }
  const std::string& limit = workspace->simulation().historyLimit();
  hint(limit.empty()
           ? "Every earlier generation can be had again exactly, across edits and changes of rule."
           : limit);
}

void EditTab::draw(WorkspaceLink workspace, Layout& layout) {
  drawSelectionSection(workspace, layout);
  drawTimeSection(workspace);
}

}  // namespace lifescope
