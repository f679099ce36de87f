#include "ui/file_picker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/text.h"
#include "ui/widgets.h"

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

void FilePicker::choose(Desk& desk, const std::string& typed) {
  wantsKeyboard_ = true;
  if (typed.empty() || !desk.fileRequest) return;
  const char* home = std::getenv("HOME");
  std::filesystem::path path = typed.starts_with("~/") && home != nullptr
                                   ? home + typed.substr(1)
                                   : (folder_ / typed).string();
  std::error_code unknown;
  if (is_directory(path, unknown)) {
    enter(path);
    name_ = desk.fileRequest->suggestedName;
    return;
  }
  const FileRequest request = *desk.fileRequest;
  const bool isSaving = !request.suggestedName.empty();
  if (isSaving && !path.has_extension()) {
    path += std::filesystem::path(request.suggestedName).extension();
  }
  if (isSaving && !is_directory(path.parent_path(), unknown)) {
    problem_ = fmt::format("There is no folder {}", printable(path.parent_path().string()));
    return;
  }
  if (!isSaving && !exists(path, unknown)) {
    problem_ = fmt::format("There is no file {}", printable(path.string()));
    return;
  }
  desk.fileRequest.reset();
  const Action accept = [request, path](Desk& later) { request.accept(later, path); };
  if (isSaving && exists(path, unknown)) {
    desk.question = {"Replace the file?", printable(path.string()) + " already exists.",
                     "Replace it", accept};
  } else {
    desk.later(accept);
  }
}

void FilePicker::drawList(Desk& desk, bool isSaving) {
  std::optional<std::string> chosen;
  ImGui::BeginChild("files", {0, std::min(em(20), ImGui::GetIO().DisplaySize.y - em(14))});
  if (!isSaving && !desk.settings.recentFiles.empty()) {
    hint("Recent");
    for (const std::string& path : desk.settings.recentFiles) {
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
  if (chosen) choose(desk, *chosen);
}

void FilePicker::draw(Desk& desk) {
  const std::optional<FileRequest> request = desk.fileRequest;
  if (request && !wasOpen_) {
    std::error_code unknown;
    enter(folder_.empty() ? std::filesystem::current_path(unknown) : folder_);
    name_ = request->suggestedName;
    wantsKeyboard_ = true;
  }
  wasOpen_ = request.has_value();
  if (!beginDialog("files", request ? request->title : "", wasOpen_, em(38)) || !request) return;
  const bool isSaving = !request->suggestedName.empty();
  drawList(desk, isSaving);
  ImGui::Separator();
  fieldName("Name");
  if (std::exchange(wantsKeyboard_, false)) ImGui::SetKeyboardFocusHere();
  const bool entered = ImGui::InputTextWithHint(
      "##name", "A name or a whole path", &name_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (!problem_.empty()) {
    wrappedText(problem_, errorColour());
  } else if (!request->hint.empty()) {
    hint(request->hint);
  }
  if (rowButton(0, 2, "Cancel", "")) desk.fileRequest.reset();
  if (rowButton(1, 2, isSaving ? "Save" : "Open", "", {.highlighted = true}) || entered) {
    choose(desk, std::string(name_));
  }
  ImGui::EndPopup();
}

}  // namespace lifescope
