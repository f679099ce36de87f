#include "window/panel/notes_section.h"

#include "app/commands/notes.h"
#include "app/notes/comment_text.h"
#include "window/actions/buttons.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

void drawLabelList(WorkspaceLink workspace) {
  constexpr std::size_t kMostRows = 8;
  const Presentation& presentation = workspace->document().presentation;
  const std::vector<Label>& labels = presentation.script().labels;
  if (labels.empty() || !fold("Labels")) return;
  const auto rows = static_cast<float>(std::min(labels.size(), kMostRows));
  ImGui::BeginChild("labels", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
  std::optional<std::size_t> clicked;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(labels.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const auto index = static_cast<std::size_t>(row);
      if (plainSelectable(excerpt(labels[index].text), std::to_string(row),
                          presentation.chosenLabel == index)) {
        clicked = index;
      }
    }
  }
  ImGui::EndChild();
  if (clicked) workspace.send(cmd::ChooseLabel{clicked});
}

}  // namespace

void NotesSection::draw(WorkspaceLink workspace, Layout& layout) {
  if (shown_ != workspace->metadata().description) {
    shown_ = workspace->metadata().description;
    comments_ = commentsToRead(shown_);
  }
  heading("This pattern");
  wrappedText(shown_.name.empty() ? "Untitled" : capitalised(shown_.name));
  if (!shown_.author.empty()) hint("By " + shown_.author);
  if (!comments_.empty()) {
    const bool scrolls = comments_.size() > 300 || std::ranges::count(comments_, '\n') > 5;
    if (scrolls) ImGui::BeginChild("comments", {0, em(10)});
    wrappedText(comments_);
    if (scrolls) ImGui::EndChild();
  }
  drawButtons({workspace, layout}, "notes", 2);
  const Presentation& presentation = workspace->document().presentation;
  bool plays = presentation.isPlaying();
  if (presentation.hasDirections() && checkbox("Play its script", plays,
                                               "The view, speed, pauses and captions that the "
                                               "LifeViewer commands in its comments ask for")) {
    workspace.send(cmd::PlayScript{plays});
  }
  drawLabelList(workspace);
}

}  // namespace lifescope
