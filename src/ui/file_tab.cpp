#include "core/text.h"
#include "ui/actions.h"
#include "ui/dialogs.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void drawDescription(const Description& description) {
  constexpr std::size_t kMostComments = 300;
  heading("This pattern");
  wrappedText(description.name.empty() ? "Untitled" : capitalised(description.name));
  if (!description.author.empty()) hint("By " + description.author);
  if (description.comments.empty()) return;
  std::string comments;
  for (std::size_t i = 0; i < std::min(description.comments.size(), kMostComments); ++i) {
    comments += description.comments[i].substr(0, 2000) + '\n';
  }
  const bool scrolls = comments.size() > 300 || description.comments.size() > 6;
  if (scrolls) ImGui::BeginChild("comments", {0, em(8)});
  hint(trim(comments));
  if (scrolls) ImGui::EndChild();
}

void drawTextSection(Desk& desk) {
  heading("Text");
  if (rowButton(0, 1, "Paste or copy RLE…",
                "A box to import a pattern from, or to export this one to")) {
    desk.dialog = Dialog::Rle;
  }
  drawExportSwitch(desk.settings);
}

void drawPictureSection(Desk& desk) {
  heading("Pictures and film");
  if (rowButton(0, 3, "PNG…", "Save the view as it is now")) desk.later(askToSavePicture);
  if (rowButton(1, 3, "GIF…", "Record the view from this generation on, as a loop")) {
    askToRecord(desk, ".gif");
  }
  if (rowButton(2, 3, "MP4…", "Record the view from this generation on. It needs ffmpeg.")) {
    askToRecord(desk, ".mp4");
  }
  fieldName("Frames");
  ImGui::SetNextItemWidth(em(4.5F));
  numberBox("##frames", desk.forms.filmFrames, 1, 1'000'000);
  ImGui::SameLine();
  fieldName("one every");
  numberBox("##every", desk.forms.filmEvery, 1, 1'000'000'000);
  tooltip("Generations from one frame to the next");
}

void drawEarlierWork(Desk& desk) {
  heading("Earlier work");
  if (!desk.store) {
    hint("Nothing is saved in this window. Undo brings back what a file replaced.");
    return;
  }
  auto& list = desk.forms.earlierWork;
  if (!list && !desk.store->isWriting()) list = desk.store->earlierWork();
  if (!list || list->empty()) {
    hint("When a pattern takes the place of your work, that work is kept here.");
    return;
  }
  for (const StateStore::EarlierWork& work : *list) {
    if (plainSelectable(work.label, work.path.string())) {
      desk.later([path = work.path](Desk& later) { restoreEarlierWork(later, path); });
    }
    tooltip(work.label + "\nClick to bring it back. What is here now is kept too.");
  }
}

}  // namespace

void drawFileTab(Desk& desk) {
  drawDescription(desk.setting().description);
  drawTextSection(desk);
  drawPictureSection(desk);
  drawEarlierWork(desk);
}

}  // namespace lifescope
