#include "window/dialogs/notes_dialog.h"

#include "app/commands/notes.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {

void NotesDialog::fillFrom(const Description& description) {
  if (std::exchange(source_, description) == description) return;
  name_ = description.name;
  author_ = description.author;
  std::string comments;
  for (const std::string& line : description.comments) comments += line + '\n';
  comments_.setText(std::move(comments));
  checkScript();
}

void NotesDialog::checkScript() {
  Description typed;
  for (const std::string_view line : split(comments_.text(), "\n")) {
    typed.comments.emplace_back(line);
  }
  const ViewerScript script = ViewerScript::of(typed);
  problem_ =
      script.problems.empty() ? "" : fmt::format("In the script, {}.", script.problems.front());
}

void NotesDialog::takeReceipt(Layout& layout) {
  if (saving_ && saving_->hasEnded) {
    problem_ = saving_->problem;
    if (!saving_->failure) source_.reset();
    if (!saving_->failure && layout.dialog == Dialog::Notes) layout.dialog = Dialog::None;
    saving_.reset();
  }
}

void NotesDialog::draw(WorkspaceLink workspace, Layout& layout) {
  const bool isOpen = layout.dialog == Dialog::Notes;
  const bool appears = !std::exchange(wasOpen_, isOpen) && isOpen;
  if (appears) fillFrom(workspace->metadata().description);
  if (!beginDialog("notes", "Notes on this pattern", isOpen, em(40))) return;
  fieldName("Name");
  if (appears && !(layout.page && layout.page->isForFingers)) ImGui::SetKeyboardFocusHere();
  bool entered = textBox("##pattern name", "Untitled", name_,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  fieldName("Author");
  entered = textBox("##author", "", author_, ImGuiInputTextFlags_EnterReturnsTrue) || entered;
  const float height = std::clamp(ImGui::GetIO().DisplaySize.y - em(18), em(4), em(16));
  if (comments_.draw("##comments", height)) checkScript();
  if (problem_.empty()) {
    hint(
        "Comments go into every export. LifeViewer's commands and the labels stand between [[ and "
        "]].");
  } else {
    wrappedText(problem_, warningColour());
  }
  if (rowButton(0, 2, "Cancel", "")) {
    layout.dialog = Dialog::None;
    source_.reset();
  }
  if (rowButton(1, 2, "Save", "", {0, true}) || entered) {
    saving_ = workspace.sendForReceipt(cmd::SetNotes{name_, author_, comments_.text()});
  }
  ImGui::EndPopup();
}

}  // namespace lifescope
