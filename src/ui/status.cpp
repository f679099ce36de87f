#include <fmt/format.h>

#include "ui/overlays.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

constexpr ImGuiWindowFlags kNoInputs = ImGuiWindowFlags_NoInputs;

ImVec4 colourOf(Notice::Tone tone) {
  if (tone == Notice::Tone::Good) return goodColour();
  if (tone == Notice::Tone::Warning) return warningColour();
  return tone == Notice::Tone::Error ? errorColour() : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void drawLegend(const Desk& desk) {
  for (const LegendEntry& entry : legendOf(desk.settings.style, desk.setting().rule.states)) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, at.y + em(0.15F)}, {at.x + em(0.75F), at.y + em(0.9F)}, packed(entry.colour), 2);
    ImGui::Dummy({em(0.6F), em(1)});
    ImGui::SameLine();
    text(entry.meaning);
    ImGui::SameLine(0, em(0.9F));
  }
}

}  // namespace

void drawStatus(const Desk& desk, const CanvasArea& area) {
  if (desk.ghost) {
    beginFloating("ghost", {(area.from.x + area.to.x) / 2, area.to.y - em(3)}, {0.5F, 1},
                  kNoInputs);
    text("Click to place.  R turns, X and Y flip, Esc ends.");
    ImGui::End();
  }
  if (!desk.showsPanel) return;
  beginFloating("status", {area.from.x + em(0.5F), area.to.y - em(0.5F)}, {0, 1}, kNoInputs);
  {
    const UsingFace face(Face::Small);
    drawLegend(desk);
    const double scale = desk.camera().scale;
    std::string words = scale >= 1
                            ? fmt::format("{:.3g} px a cell", scale)
                            : fmt::format("1 px for {:.{}f} cells", 1 / scale, scale > 0.1 ? 1 : 0);
    if (scale < 1e-6) words = fmt::format("1 px for {:.2g} cells", 1 / scale);
    if (const auto cell = desk.aimedCell()) {
      words += fmt::format("    x {}  y {}", cell->x, cell->y);
    }
    ImGui::TextDisabled("%s", words.c_str());
  }
  ImGui::End();
}

bool expireNotices(Desk& desk) {
  return std::erase_if(desk.notices, [](const Notice& notice) {
           const bool matters = notice.tone >= Notice::Tone::Warning || !notice.offer.empty();
           const double reading = 3 + static_cast<double>(notice.text.size()) / 15;
           return secondsSince(notice.shownAt) > reading + (matters ? 20 : 0);
         }) > 0;
}

void drawNotices(Desk& desk, const CanvasArea& area) {
  const float widest = std::min(em(34), area.to.x - area.from.x - em(12));
  float y = area.from.y + em(0.6F);
  for (std::size_t i = 0; i < desk.notices.size(); ++i) {
    const Notice& notice = desk.notices[i];
    const bool hasButtons =
        notice.tone == Notice::Tone::Error || notice.tone == Notice::Tone::Warning || notice.accept;
    beginFloating(fmt::format("notice{}", i), {(area.from.x + area.to.x) / 2, y}, {0.5F, 0},
                  hasButtons ? 0 : kNoInputs);
    if (hasButtons) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(std::max(widest, em(10)));
    ImGui::PushStyleColor(ImGuiCol_Text, colourOf(notice.tone));
    text(notice.text);
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
    bool closed = false;
    if (notice.accept) {
      ImGui::SameLine();
      closed = button(notice.offer, "", {.highlighted = true});
      if (closed) desk.later(notice.accept);
    }
    if (hasButtons) {
      ImGui::SameLine();
      closed = button("×", "", {.width = ImGui::GetFrameHeight()}) || closed;
    }
    y += ImGui::GetWindowHeight() + em(0.3F);
    ImGui::End();
    if (closed) {
      desk.notices.erase(desk.notices.begin() + static_cast<std::ptrdiff_t>(i));
      break;
    }
  }
}

}  // namespace lifescope
