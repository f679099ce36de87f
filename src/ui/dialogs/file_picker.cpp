#include "ui/dialogs/file_picker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "app/commands/notices.h"
#include "core/text.h"
#include "ui/widgets/widgets.h"

namespace lifescope {

void FilePicker::enter(const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::directory_iterator at(folder, problem);
  if (problem) {
    problem_ = fmt::format("Cannot open {}: {}", printable(folder.string()), problem.message());
    return;
  }
  folder_ = std::filesystem::weakly_canonical(folder, problem);
  problem_.clear();
  entries_.clear();
  for (; at != std::filesystem::directory_iterator(); at.increment(problem)) {
    const std::string name = at->path().filename().string();
    if (!name.starts_with('.')) entries_.push_back({!at->is_directory(problem), name});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair(entry.isFile, lowerCase(entry.name));
  });
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
}

bool FilePicker::choose(WorkspaceLink workspace, const FileRequest& request,
                        const std::string& typed) {
  wantsKeyboard_ = true;
  if (typed.empty()) return false;
  const char* home = std::getenv("HOME");
  std::filesystem::path path = typed.starts_with("~/") && home != nullptr
                                   ? home + typed.substr(1)
                                   : (folder_ / typed).string();
  std::error_code unknown;
  if (is_directory(path, unknown)) {
    enter(path);
    name_ = request.suggestedName;
    return false;
  }
  const bool isSaving = !request.suggestedName.empty();
  if (isSaving && !path.has_extension()) {
    path += std::filesystem::path(request.suggestedName).extension();
  }
  if (isSaving && !is_directory(path.parent_path(), unknown)) {
    problem_ = fmt::format("There is no folder {}", printable(path.parent_path().string()));
    return false;
  }
  if (!isSaving && !exists(path, unknown)) {
    problem_ = fmt::format("There is no file {}", printable(path.string()));
    return false;
  }
  Command command = request.commandFor(path);
  if (isSaving && exists(path, unknown)) {
    command = cmd::Ask{{"Replace the file?",
                        printable(path.string()) + " already exists.",
                        {"Replace it", command}}};
  }
  workspace.send(command);
  return true;
}

std::optional<std::string> FilePicker::drawList(std::span<const std::string> recentFiles) {
  std::optional<std::string> chosen;
  ImGui::BeginChild("files", {0, std::min(em(20), ImGui::GetIO().DisplaySize.y - em(14))});
  if (!recentFiles.empty()) {
    hint("Recent");
    for (const std::string& path : recentFiles) {
      if (plainSelectable(printable(path), path)) chosen = path;
    }
  }
  hint("In " + printable(folder_.string()));
  for (const Entry& entry : entries_) {
    if (!plainSelectable(printable(entry.name) + (entry.isFile ? "" : "/"), entry.name)) continue;
    if (entry.isFile && name_ != entry.name) {
      name_ = entry.name;  // A second click chooses it.
    } else {
      chosen = entry.name;
    }
  }
  ImGui::EndChild();
  return chosen;
}

void FilePicker::draw(WorkspaceLink workspace, std::optional<FileRequest>& request) {
  if (request && !wasOpen_) {
    std::error_code unknown;
    enter(folder_.empty() ? std::filesystem::current_path(unknown) : folder_);
    name_ = request->suggestedName;
    wantsKeyboard_ = true;
  }
  wasOpen_ = request.has_value();
  if (!beginDialog("files", request ? request->title : "", wasOpen_, em(38)) || !request) return;
  const bool isSaving = !request->suggestedName.empty();
  const std::span<const std::string> recentFiles = workspace->settings().recentFiles;
  std::optional<std::string> chosen = drawList(isSaving ? recentFiles.first(0) : recentFiles);
  ImGui::Separator();
  fieldName("Name");
  if (std::exchange(wantsKeyboard_, false)) ImGui::SetKeyboardFocusHere();
  const bool entered =
      textBox("##name", "A name or a whole path", name_,
              ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (!problem_.empty()) {
    wrappedText(problem_, errorColour());
  } else if (!request->hint.empty()) {
    hint(request->hint);
  }
  const bool cancelled = rowButton(0, 2, "Cancel", "");
  if (rowButton(1, 2, isSaving ? "Save" : "Open", "", {.highlighted = true}) || entered) {
    chosen = name_;
  }
  if (cancelled || (chosen && choose(workspace, *request, *chosen))) request.reset();
  ImGui::EndPopup();
}

}  // namespace lifescope
