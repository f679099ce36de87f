#include "ui/dialogs.h"

#include <GLFW/glfw3.h>

#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "ui/actions.h"
#include "ui/keymap.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void drawKeyRow(std::string_view keys, std::string_view meaning) {
  const float left = ImGui::GetCursorPosX();
  ImGui::TextColored(accentColour(), "%s", std::string(keys).c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(9)));
  text(meaning);
}

void drawKeyGroup(const Desk& desk, std::string_view group) {
  std::vector<std::pair<std::string, std::string_view>> rows;
  int modifiers = 0;
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.group != group || !shortcut.appliesTo(desk.settings)) continue;
    Shortcut shown = shortcut;
    if (!shortcut.meaning.empty()) {
      rows.emplace_back(shown.name(), shortcut.meaning);
    } else {
      if (shortcut.modifiers == modifiers) shown.modifiers = 0;
      rows.back().first += "  " + shown.name();
    }
    modifiers = shortcut.modifiers;
  }
  heading(group);
  for (const auto& [keys, meaning] : rows) drawKeyRow(keys, meaning);
}

void drawKeysDialog(Desk& desk) {
  if (!beginDialog("keys", "Keys", desk.dialog == Dialog::Keys, em(47))) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.1F)});
  ImGui::Columns(2, nullptr, false);
  for (const std::string_view group : {"Time", "View", "Files"}) drawKeyGroup(desk, group);
  ImGui::NextColumn();
  for (const std::string_view group : {"Tools", "Editing"}) drawKeyGroup(desk, group);
  heading("Pointer");
  drawKeyRow("Wheel", "Zoom; with Shift, pan");
  drawKeyRow("Right or Shift+drag", "Pan with any tool");
  ImGui::Columns(1);
  ImGui::PopStyleVar();
  ImGui::Dummy({0, em(0.2F)});
  if (rowButton(0, 1, "Close", "")) desk.dialog = Dialog::None;
  ImGui::EndPopup();
}

/// Shows its errors in the dialog, next to the text that caused them.
void runInRleDialog(Desk& desk, const Action& action) {
  desk.later([action](Desk& later) {
    try {
      later.forms.rleProblem.clear();
      action(later);
    } catch (const Error& error) {
      later.forms.rleProblem = asSentence(error.what());
    }
  });
}

void drawRleDialog(Desk& desk) {
  if (!beginDialog("rle", "Pattern as text", desk.dialog == Dialog::Rle, em(44))) return;
  Forms& forms = desk.forms;
  hint("Paste RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode.");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::InputTextMultiline("##text", &forms.rle,
                            {-FLT_MIN, std::min(em(20), ImGui::GetIO().DisplaySize.y - em(14))});
  if (!forms.rleProblem.empty()) wrappedText(forms.rleProblem, errorColour());
  const bool toggled = drawExportSwitch(desk.settings);
  const ButtonLook filled{.enabled = !forms.rle.empty()};
  if (rowButton(0, 5, "Import", "Centre it on a cleared grid, and use its rule",
                {0, true, filled.enabled})) {
    runInRleDialog(desk, [](Desk& later) {
      importText(later, later.forms.rle);
      later.dialog = Dialog::None;
    });
  }
  if (rowButton(1, 5, "Export", "Put the pattern in the box") ||
      (toggled && forms.rle == forms.exportedRle && filled.enabled)) {
    runInRleDialog(desk, [](Desk& later) {
      later.forms.rle = later.forms.exportedRle = exportText(later, {});
    });
  }
  if (rowButton(2, 5, "Copy", "Copy the box to the clipboard", filled)) {
    glfwSetClipboardString(desk.window->handle(), forms.rle.c_str());
  }
  if (rowButton(3, 5, "Save…", "Save the box to a file", filled)) {
    askToSaveText(desk, "Save the text", "pattern.rle", forms.rle);
  }
  if (rowButton(4, 5, "Close", "") || desk.fileRequest) desk.dialog = Dialog::None;
  ImGui::EndPopup();
}

void drawQuestion(Desk& desk) {
  const std::optional<Question> question = desk.question;
  if (!beginDialog("question", question ? question->title : "", question.has_value(), em(26)) ||
      !question) {
    return;
  }
  wrappedText(question->text);
  ImGui::Dummy({0, em(0.2F)});
  const bool refused = rowButton(0, 2, "Cancel", "");
  const bool accepted = rowButton(1, 2, question->yes, "", {.highlighted = true});
  if (accepted) desk.later(question->accept);
  if (accepted || refused) desk.question.reset();
  ImGui::EndPopup();
}

}  // namespace

bool drawExportSwitch(Settings& settings) {
  bool whole = !settings.bareExport;
  const bool toggled = checkbox("Export with position and grid", whole,
                                "Without them, only the cells and the rule are written.");
  settings.bareExport = !whole;
  return toggled;
}

void drawDialogs(Desk& desk) {
  drawKeysDialog(desk);
  drawRleDialog(desk);
  drawQuestion(desk);
}

bool drawProgress(const std::string& id, std::string_view task, double done, ImVec2 place) {
  beginFloating(id, place, {0.5F, 1});
  ImGui::AlignTextToFramePadding();
  text(task);
  ImGui::SameLine();
  const auto sweeping = static_cast<float>(std::fmod(ImGui::GetTime() / 2, 1.0));
  ImGui::ProgressBar(done < 0 ? sweeping : static_cast<float>(done), {em(10), 0},
                     done < 0 ? "" : nullptr);
  ImGui::SameLine();
  const bool cancelled = button("Cancel", "");
  ImGui::End();
  return cancelled;
}

}  // namespace lifescope
