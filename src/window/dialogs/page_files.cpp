#include "window/dialogs/page_files.h"

#include "life/core/text.h"
#include "life/formats/format.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {

std::string downloadName(std::string_view typed, std::string_view suggested) {
  constexpr std::size_t kMostBytes = 200;
  std::string name = printable(typed.substr(0, kMostBytes));
  std::ranges::replace_if(
      name, [](char c) { return holds("/\\:*?\"<>|", c); }, '_');
  name.erase(0, name.find_first_not_of(". "));
  name.erase(name.find_last_not_of(". ") + 1);
  const std::string extension(suggested.substr(suggested.rfind('.')));
  const bool isComplete = name.empty() || lowerCase(name).ends_with(extension) ||
                          (isPatternFileName(suggested) && isPatternFileName(name));
  return isComplete ? name : name + extension;
}

void PageFiles::draw(WorkspaceLink workspace, Layout& layout) {
  std::optional<FileRequest>& request = layout.fileRequest;
  if (request && request->suggestedName.empty()) {
    layout.page.value().chooseFile();
    request.reset();
  }
  const bool appears = !std::exchange(wasOpen_, request.has_value());
  if (!beginDialog("download", request ? request->title : "", wasOpen_, em(26)) || !request) return;
  fieldName("Name");
  if (appears) {
    name_ = request->suggestedName;
    onlySelection_ = request->startsOnSelection;
    if (!layout.page.value().isForFingers) ImGui::SetKeyboardFocusHere();
  }
  const bool entered =
      textBox("##name", "", name_,
              ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (request->commandForSelection) checkbox("Only the selection", onlySelection_, "");
  if (!request->hint.empty()) hint(request->hint);
  const std::filesystem::path path = downloadName(name_, request->suggestedName);
  const bool isNamed = !path.empty();
  const bool cancelled = rowButton(0, 2, "Cancel", "");
  const bool accepted = (rowButton(1, 2, "Download", "", {0, true, isNamed}) || entered) && isNamed;
  if (accepted) {
    workspace.send(onlySelection_ ? request->commandForSelection(path) : request->commandFor(path));
  }
  if (accepted || cancelled) request.reset();
  ImGui::EndPopup();
}

}  // namespace lifescope
