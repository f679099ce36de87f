#include "window/dialogs/rle_dialog.h"

#include "app/commands/editing.h"
#include "app/commands/files.h"
#include "window/dialogs/file_requests.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {

namespace {

/// Called after each edit of the box, with the text before it as user data. A pattern that is
/// pasted into or beside a whole one takes its place.
int keepOnlyPastedPattern(ImGuiInputTextCallbackData* box) {
  const std::string_view before = *static_cast<const std::string*>(box->UserData);
  const std::string_view now(box->Buf, box->BufTextLen);
  const auto caret = static_cast<std::size_t>(box->CursorPos);
  const std::size_t length = now.size() - std::min(before.size(), now.size());
  if (length < 2 || length > caret || !now.ends_with(before.substr(caret - length)) ||
      !now.starts_with(before.substr(0, caret - length))) {
    return 0;
  }
  const std::string_view pasted = trim(now.substr(caret - length, length));
  const bool isUnfinishedRle = before.find("x =") != std::string_view::npos && !holds(before, '!');
  if (isUnfinishedRle || !holdsAnyOf(pasted, "!\n_")) return 0;
  box->DeleteChars(box->CursorPos, box->BufTextLen - box->CursorPos);
  box->DeleteChars(0, static_cast<int>(caret - length));
  return 0;
}

}  // namespace

bool drawExportSwitch(WorkspaceLink workspace) {
  bool whole = !workspace->settings().bareExport;
  const bool toggled = checkbox("Export with position and grid", whole,
                                "Without them, only the cells and the rule are written.");
  if (toggled) workspace.set(&Settings::bareExport, !whole);
  return toggled;
}

void RleDialog::takeReceipts(Layout& layout) {
  if (import_ && import_->hasEnded) {
    problem_ = import_->problem;
    if (!import_->failure && layout.dialog == Dialog::Rle) layout.dialog = Dialog::None;
    import_.reset();
  }
  if (export_ && export_->hasEnded) {
    problem_ = export_->problem;
    holdsExport_ = !export_->failure;
    if (holdsExport_) text_ = std::move(*exported_);
    export_.reset();
  }
  // With the dialog closed, a failure becomes a notice.
  if (layout.dialog != Dialog::Rle) import_ = export_ = nullptr;
}

void RleDialog::draw(WorkspaceLink workspace, Layout& layout) {
  if (!beginDialog("rle", "Pattern as text", layout.dialog == Dialog::Rle, em(44))) return;
  hint("Paste RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode.");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  // In a slow frame, several typed characters arrive together, as those of a paste do.
  const bool mayPaste = ImGui::GetIO().InputQueueCharacters.empty();
  // ImGui writes to `text_` only after the callback.
  if (ImGui::InputTextMultiline(
          "##text", &text_,
          {-FLT_MIN, std::clamp(ImGui::GetIO().DisplaySize.y - em(15), em(4), em(20))},
          mayPaste ? ImGuiInputTextFlags_CallbackEdit : 0, keepOnlyPastedPattern, &text_)) {
    holdsExport_ = false;
  }
  nameControl("text");
  Gui::requireGlyphs(std::string_view(text_).substr(0, 4000));
  if (!problem_.empty()) {
    wrappedText(problem_, errorColour());
    nameControl(problem_);
  }
  const bool toggled = drawExportSwitch(workspace);

  const ButtonLook filled{.enabled = !text_.empty()};
  if (rowButton(0, 5, "Import", "Centre it on a cleared grid, and use its rule",
                {0, true, filled.enabled})) {
    import_ = workspace.sendForReceipt(cmd::ImportText{text_});
  }
  if (rowButton(1, 5, "Export", "Put the pattern in the box") || (toggled && holdsExport_)) {
    exported_ = std::make_shared<std::string>();
    export_ = workspace.sendForReceipt(cmd::ExportText{exported_});
  }
  if (rowButton(2, 5, "Copy", "Copy the box to the clipboard", filled)) {
    workspace.send(cmd::CopyText{text_});
  }
  if (rowButton(3, 5, "Save…", "Save the box to a file", filled)) {
    layout.fileRequest = requestToSaveText("Save the text", "pattern.rle", text_);
  }
  if (rowButton(4, 5, "Close", "") || layout.fileRequest) layout.dialog = Dialog::None;
  ImGui::EndPopup();
}

}  // namespace lifescope
