#include "app/commands/files.h"
#include "core/text.h"
#include "ui/dialogs/file_requests.h"
#include "ui/dialogs/rle_dialog.h"
#include "ui/panel/tabs.h"
#include "ui/widgets/lists.h"
#include "ui/widgets/widgets.h"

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

void drawTextSection(WorkspaceLink workspace, Layout& layout) {
  heading("Text");
  if (rowButton(0, 1, "Paste or copy RLE…",
                "A box to import a pattern from, or to export this one to")) {
    layout.dialog = Dialog::Rle;
  }
  drawExportSwitch(workspace);
}

}  // namespace

void FileTab::drawPictureSection(const Metadata& metadata, Layout& layout, Renderer& renderer) {
  heading("Pictures and film");
  if (rowButton(0, 3, "PNG…", "Save the view as it is now")) {
    layout.fileRequest = requestToSavePicture(metadata, renderer.drawPicture());
  }
  if (rowButton(1, 3, "GIF…", "Record the view from this generation on, as a loop")) {
    layout.fileRequest = requestToRecord(metadata, ".gif", filmFrames_, filmEvery_);
  }
  if (rowButton(2, 3, "MP4…", "Record the view from this generation on. It needs ffmpeg.")) {
    layout.fileRequest = requestToRecord(metadata, ".mp4", filmFrames_, filmEvery_);
  }
  fieldName("Frames");
  ImGui::SetNextItemWidth(em(4.5F));
  numberBox("##frames", filmFrames_, 1, 1'000'000);
  ImGui::SameLine();
  fieldName("one every");
  countBox("##every", filmEvery_, 1, kMaxGeneration);
  tooltip("Generations from one frame to the next");
}

void FileTab::drawEarlierWork(WorkspaceLink workspace) {
  heading("Earlier work");
  const StateStore* store = workspace->store();
  if (store == nullptr) {
    hint("Nothing is saved in this window. Undo brings back what a file replaced.");
    return;
  }
  const int frame = ImGui::GetFrameCount();
  const bool wasHidden = std::exchange(lastFrameShown_, frame) != frame - 1;
  const std::uint64_t changes = store->earlierChanges();
  if (std::exchange(changesListed_, changes) != changes || wasHidden) {
    earlierWork_ = store->earlierWork();
  }
  if (earlierWork_.empty()) {
    hint("What you draw and run, and work that a pattern takes the place of, is kept here.");
    return;
  }
  for (const StateStore::EarlierWork& work : earlierWork_) {
    if (plainSelectable(work.label, work.path.string())) {
      workspace.send(cmd::RestoreEarlierWork{work.path});
    }
    tooltip(work.label + "\nClick to bring it back. What is here now is kept too.");
  }
}

void FileTab::draw(WorkspaceLink workspace, Layout& layout, Renderer& renderer) {
  drawDescription(workspace->metadata().description);
  drawTextSection(workspace, layout);
  drawPictureSection(workspace->metadata(), layout, renderer);
  drawEarlierWork(workspace);
}

}  // namespace lifescope
