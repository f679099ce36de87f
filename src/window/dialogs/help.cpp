#include "window/dialogs/help.h"

#include "window/actions/keys.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

void drawKeyRow(std::string_view keys, std::string_view meaning) {
  const float left = ImGui::GetCursorPosX();
  ImGui::TextColored(accentColour(), "%s", std::string(keys).c_str());
  nameState(fmt::format("help {}", keys));
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(Gui::isForFingers() ? 6 : 9)));
  wrappedText(meaning);
}

void drawKeyGroup(const Settings& settings, const Layout& layout, std::string_view group) {
  heading(group);
  for (const Action& action : actions()) {
    if (action.group != group) continue;
    std::string shown;
    std::string_view lastModifiers;
    for (const std::string_view key : keysOf(action, settings, layout.page.has_value())) {
      const std::string_view modifiers = key.substr(0, key == "+" ? 0 : key.rfind('+') + 1);
      const bool repeats = std::exchange(lastModifiers, modifiers) == modifiers;
      shown.append(shown.empty() ? "" : "  ")
          .append(keyAsPrinted(key.substr(repeats ? modifiers.size() : 0), layout));
    }
    if (!shown.empty()) drawKeyRow(shown, action.name);
  }
}

void drawKeys(const Settings& settings, const Layout& layout) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.1F)});
  ImGui::Columns(std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / em(21)), 1, 3),
                 nullptr, false);
  for (const std::string_view group : {"Time", "View", "Study"}) {
    drawKeyGroup(settings, layout, group);
  }
  ImGui::NextColumn();
  for (const std::string_view group : {"Tools", "Editing", "Rules"}) {
    drawKeyGroup(settings, layout, group);
  }
  ImGui::NextColumn();
  for (const std::string_view group : {"Placing", "Files"}) drawKeyGroup(settings, layout, group);
  heading("Pointer");
  drawKeyRow("Wheel", "Zoom; with Shift, pan");
  drawKeyRow("Right or Shift+drag", "Pan with any tool");
  drawKeyRow("Double click", "Select one object");
  if (layout.page) drawKeyRow("Two fingers", "Pan and zoom, by touch");
  ImGui::Columns(1);
  ImGui::PopStyleVar();
}

}  // namespace

void drawTouchHelp() {
  drawKeyRow("One finger", "Uses the tool: Move, Draw, Select…");
  drawKeyRow("Two fingers", "Pan and zoom, with any tool");
  drawKeyRow("Double tap", "Selects one object, with Move or Select");
  drawKeyRow("Hold", "Tells what a button does");
  drawKeyRow("To place", "Tap a pattern in Patterns, drag it, and press Drop");
}

void drawHelpDialog(const Settings& settings, Layout& layout) {
  const bool isForFingers = Gui::isForFingers();
  if (!beginDialog("keys", isForFingers ? "Help" : "Keys", layout.dialog == Dialog::Keys,
                   em(isForFingers ? 30 : 68))) {
    return;
  }
  if (isForFingers) drawTouchHelp();
  if (!isForFingers || fold("With a keyboard")) drawKeys(settings, layout);
  ImGui::Dummy({0, em(0.2F)});
  if (rowButton(0, 1, "Close", "")) layout.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lifescope
