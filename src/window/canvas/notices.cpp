#include <fmt/format.h>

#include "app/commands/notices.h"
#include "window/canvas/overlays.h"
#include "window/widgets/containers.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

constexpr ImGuiWindowFlags kNoInputs = ImGuiWindowFlags_NoInputs;

ImVec4 colourOf(Notice::Tone tone) {
  if (tone == Notice::Tone::Good) return goodColour();
  if (tone == Notice::Tone::Warning) return warningColour();
  return tone == Notice::Tone::Error ? errorColour() : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

}  // namespace

void drawNotices(WorkspaceLink workspace, const CanvasArea& area) {
  const bool isNarrow = area.to.x - area.from.x < em(30);
  const float widest = std::min(
      em(34), area.to.x - area.from.x - (isNarrow ? em(2.5F) + ImGui::GetFrameHeight() : em(12)));
  float y = area.from.y + em(0.6F);
  for (std::size_t i = 0; i < workspace->notices().size(); ++i) {
    const Notice notice = workspace->notices()[i];
    const bool hasButtons =
        notice.tone == Notice::Tone::Error || notice.tone == Notice::Tone::Warning || notice.offer;
    beginFloating(fmt::format("notice{}", i), {(area.from.x + area.to.x) / 2, y}, {0.5F, 0},
                  hasButtons ? 0 : kNoInputs);
    if (hasButtons) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(std::max(widest - (notice.offer && !isNarrow ? em(6) : 0), em(5)));
    ImGui::PushStyleColor(ImGuiCol_Text, colourOf(notice.tone));
    text(notice.text);
    nameControl(notice.text);
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
    bool closed = false;
    if (notice.offer) {
      if (!isNarrow) ImGui::SameLine();
      closed = button(notice.offer->label, "", {.highlighted = true});
      if (closed) workspace.send(notice.offer->command);
    }
    if (hasButtons) {
      ImGui::SameLine();
      closed = button("×", "", {.width = ImGui::GetFrameHeight()}) || closed;
    }
    y += ImGui::GetWindowHeight() + em(0.3F);
    ImGui::End();
    if (closed) {
      workspace.send(cmd::DismissNotice{notice.text});
      break;
    }
  }
}

}  // namespace lifescope
