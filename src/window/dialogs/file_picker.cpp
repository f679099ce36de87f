#include "window/dialogs/file_picker.h"

#include <cstdlib>

#include "app/commands/files.h"
#include "app/commands/floating.h"
#include "app/commands/notices.h"
#include "app/commands/start.h"
#include "app/commands/tabs.h"
#include "life/core/text.h"
#include "life/formats/golly_folders.h"
#include "life/formats/library.h"
#include "life/io/archive.h"
#include "life/platform/platform.h"
#include "window/dialogs/file_preview.h"
#include "window/widgets/containers.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

Command commandToPlace(const Browser::Entry& entry) {
  if (entry.inLibrary == nullptr) return cmd::PickUpFile{entry.path};
  return cmd::PickUp{entry.inLibrary->pattern};
}

Command commandForNewTab(const Browser::Entry& entry) {
  if (entry.inLibrary == nullptr) return cmd::OpenInNewTab{entry.path};
  return cmd::InTurn{{cmd::NewTab{}, cmd::OpenPattern{entry.inLibrary->pattern}}};
}

}  // namespace

void FilePicker::enter(const Path& folder) {
  browser_.value().enter(folder, Path(suggestedName_).extension().string());
  folder_ = browser_->folder();
  typed_ = suggestedName_;
  row_ = -1;
  problem_.clear();
  wantsKeyboard_ = true;
}

const Browser::Entry* FilePicker::chosenEntry() const {
  const std::vector<const Browser::Entry*>& entries = browser_.value().entries();
  return row_ >= 0 && row_ < std::ssize(entries) ? entries[row_] : nullptr;
}

Browser::Entry FilePicker::meantEntry() const {
  const Path home = homeFolder();
  const Path typed =
      typed_.starts_with("~/") && !home.empty() ? home / typed_.substr(2) : folder_ / typed_;
  std::error_code unknown;
  const Browser::Entry* entry = chosenEntry();
  // The first match of a search is chosen unasked, so a name that was typed in full comes before
  // it.
  const bool isTypedInFull = !isSaving() && row_ <= 0 && !typed_.empty() && exists(typed, unknown);
  if (entry != nullptr && !isTypedInFull) return *entry;
  return {typed_.empty() ? Path() : typed, ""};
}

bool FilePicker::choose(WorkspaceLink workspace, const FileRequest& request,
                        const Browser::Entry& entry) {
  wantsKeyboard_ = true;
  if (entry.inLibrary != nullptr) {
    workspace.send(cmd::OpenPattern{entry.inLibrary->pattern});
    return true;
  }
  Path path = entry.path;
  std::error_code unknown;
  if (path.empty()) return false;
  if (isSaving() ? is_directory(path, unknown) : isBrowsable(path)) {
    enter(path);
    return false;
  }
  if (isSaving() && !path.has_extension()) path += Path(suggestedName_).extension();
  if (isSaving() && !is_directory(path.parent_path(), unknown)) {
    problem_ = fmt::format("There is no folder {}", printable(path.parent_path().string()));
    return false;
  }
  if (!isSaving() && !exists(path, unknown) && !splitAtArchive(path)) {
    problem_ = fmt::format("There is no file {}", printable(path.string()));
    return false;
  }
  Command command = onlySelection_ ? request.commandForSelection(path) : request.commandFor(path);
  if (isSaving() && exists(path, unknown)) {
    command = cmd::Ask{{"Replace the file?",
                        printable(path.string()) + " already exists.",
                        {"Replace it", command}}};
  }
  workspace.send(command);
  return true;
}

std::optional<FilePicker::Path> FilePicker::drawPlaces(WorkspaceLink workspace, float height) {
  std::optional<Path> chosen;
  const auto place = [&](const std::string& name, const Path& path) {
    const std::string shown = shortened(printable(name), ImGui::GetContentRegionAvail().x);
    if (plainSelectable(shown, name + path.string(), path == folder_)) chosen = path;
    tooltip(printable(path.string()));
  };
  ImGui::BeginChild("places", {em(10), height});
  std::error_code unknown;
  place("Working folder", std::filesystem::current_path(unknown));
  if (const Path home = homeFolder(); !home.empty()) place("Home", home);
  if (gollys_ && !isSaving()) place("Golly's collection", *gollys_);
  std::vector<std::string> added = workspace->settings().patternFolders;
  for (const std::string& folder : added) place(Path(folder).filename().string(), folder);
  const bool isAdded = std::ranges::count(added, folder_.string()) > 0;
  if (rowButton(0, 1, isAdded ? "Remove this folder" : "Add this folder",
                "It changes only this list.")) {
    if (std::erase(added, folder_.string()) == 0) added.push_back(folder_.string());
    workspace.set(&Settings::patternFolders, added);
  }
  if (!isSaving() && !workspace->settings().recentFiles.empty()) {
    heading("Recent");
    for (const std::string& file : workspace->settings().recentFiles) {
      place(Path(file).filename().string(), file);
    }
  }
  ImGui::EndChild();
  return chosen;
}

std::optional<Browser::Entry> FilePicker::drawList(ImVec2 size, bool hasMoved) {
  std::optional<Browser::Entry> chosen;
  const Browser& browser = browser_.value();
  const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild(ImGui::GetID(folder_.string().c_str()), size, true);
  if (hasMoved) scrollToShow(static_cast<float>(row_) * rowHeight, rowHeight + em(1.6F));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(browser.entries().size()), rowHeight);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Browser::Entry& entry = *browser.entries()[row];
      if (!plainSelectable(entry.label + (entry.isFolder ? "/" : ""), entry.label, row == row_)) {
        continue;
      }
      // A second click chooses a file.
      if (std::exchange(row_, row) == row || entry.isFolder) chosen = entry;
      wantsKeyboard_ = true;
    }
  }
  if (browser.isListing()) {
    hint("Reading…");
  } else if (!browser.remark().empty()) {
    hint(browser.remark());
  } else if (browser.entries().empty()) {
    hint("No pattern file here or below matches.");
  }
  ImGui::EndChild();
  return chosen;
}

bool FilePicker::drawNameBox() {
  fieldName(isSaving() ? "Name" : "Search");
  const bool wasFocusing = wantsKeyboard_;
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(wantsKeyboard_, false)) {
    ImGui::SetKeyboardFocusHere();
  }
  const std::string before = typed_;
  // A click elsewhere in the dialog takes the keyboard from the box.
  const bool isEnteredElsewhere =
      !ImGui::IsAnyItemActive() && !wasFocusing && compat::wasPressed(ImGuiKey_Enter);
  const bool entered = textBox(
      "##name", isSaving() ? "A name or a whole path" : "Words from a file's name, or a whole path",
      typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (typed_ != before) {
    const bool searches = !isSaving() && !typed_.starts_with('/') && !typed_.starts_with("~/");
    browser_.value().search(searches ? typed_ : "");
    row_ = searches && !typed_.empty() ? 0 : -1;
    problem_.clear();
  }
  return entered || isEnteredElsewhere;
}

void FilePicker::open(const Workspace& workspace, const FileRequest& request) {
  browser_.emplace(workspace.threads(), workspace.ruleFolders());
  suggestedName_ = request.suggestedName;
  onlySelection_ = request.startsOnSelection;
  isEnterPending_ = false;
  std::error_code unknown;
  gollys_ = gollyFolder("Patterns");
  const bool isReadOnly =
      (gollys_ && folder_.string().starts_with(gollys_->string())) || splitAtArchive(folder_);
  enter(folder_.empty() || (isSaving() && isReadOnly) ? std::filesystem::current_path(unknown)
                                                      : folder_);
}

void FilePicker::draw(WorkspaceLink workspace, std::optional<FileRequest>& request) {
  constexpr double kSecondsOfReading = 0.006;
  if (!request) browser_.reset();
  if (request && !browser_) open(*workspace, *request);
  if (!beginDialog("files", request ? request->title : "", request.has_value(),
                   em(isSaving() ? 42 : 62)) ||
      !request || !browser_) {
    return;
  }
  ImGui::SameLine(0, em(1));
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", printable(folder_.string()).c_str());
  isEnterPending_ = drawNameBox() || isEnterPending_;
  browser_->work(deadlineIn(kSecondsOfReading));
  const bool hasMoved = moveWithKeys(row_, browser_->entries().size());
  const Browser::Entry* entry = chosenEntry();
  const bool hasPattern = entry != nullptr && !entry->isFolder && !isSaving();
  const Browser::Entry looked = hasPattern ? *entry : Browser::Entry();
  browser_->look(looked);

  const float height =
      std::clamp(ImGui::GetIO().DisplaySize.y - em(13), em(4), em(isSaving() ? 18 : 30));
  const std::optional<Path> place = drawPlaces(workspace, height);
  ImGui::SameLine();
  const float width = ImGui::GetContentRegionAvail().x;
  std::optional<Browser::Entry> chosen =
      drawList({isSaving() ? width : 0.53F * width, height}, hasMoved);
  if (!isSaving()) {
    ImGui::SameLine();
    drawFilePreview(browser_->preview(), looked.path, height, *workspace->settings().style.theme);
  }

  if (request->commandForSelection) checkbox("Only the selection", onlySelection_, "");
  if (!problem_.empty()) {
    wrappedText(problem_, errorColour());
  } else if (!request->hint.empty()) {
    hint(request->hint);
  }
  const int buttons = isSaving() ? 2 : 4;
  bool isDone = rowButton(0, buttons, "Cancel", "");
  if (!isSaving() &&
      rowButton(1, buttons, "Place", "Add it to the present pattern", {.enabled = hasPattern})) {
    workspace.send(commandToPlace(looked));
    isDone = true;
  }
  if (!isSaving() && rowButton(2, buttons, "Open in a new tab", "", {.enabled = hasPattern})) {
    workspace.send(commandForNewTab(looked));
    isDone = true;
  }
  isEnterPending_ =
      rowButton(buttons - 1, buttons, isSaving() ? "Save" : "Open", "", {.highlighted = true}) ||
      isEnterPending_;
  std::error_code unknown;
  if (isEnterPending_ &&
      (isSaving() || !browser_->isListing() || exists(meantEntry().path, unknown))) {
    isEnterPending_ = false;
    chosen = meantEntry();
  }
  if (place) chosen = {*place, ""};
  if (isDone || (chosen && choose(workspace, *request, *chosen))) request.reset();
  ImGui::EndPopup();
}

}  // namespace lifescope
