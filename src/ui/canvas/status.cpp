#include <fmt/format.h>

#include "app/commands/notices.h"
#include "ui/canvas/overlays.h"
#include "ui/widgets/widgets.h"

namespace lifescope {
namespace {

constexpr ImGuiWindowFlags kNoInputs = ImGuiWindowFlags_NoInputs;

ImVec4 colourOf(Notice::Tone tone) {
  if (tone == Notice::Tone::Good) return goodColour();
  if (tone == Notice::Tone::Warning) return warningColour();
  return tone == Notice::Tone::Error ? errorColour() : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void drawLegend(const Workspace& workspace) {
  for (const LegendEntry& entry : legendOf(workspace.settings().style, workspace.metadata().rule)) {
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

std::string StateUnderPointer::name(const Workspace& workspace, std::optional<Point> hovered) {
  constexpr double kSecondsBetweenReads = 0.25;
  const World& world = workspace.world();
  const Rule& rule = world.metadata().rule;
  const std::optional<Point> cell = workspace.editor().cursor ? workspace.editor().cursor : hovered;
  if (!cell || rule.states == 2 || workspace.camera().scale < 2) return "";
  // A read waits for the card, so it is rare while the world runs.
  const bool mayRead = !workspace.simulation().isRunning() || Clock::now() >= nextRead_;
  if (mayRead && (cell != cell_ || revision_ != world.revision())) {
    state_ = world.cells().read(Rect::cell(*cell)).get(*cell);
    cell_ = cell;
    revision_ = world.revision();
    nextRead_ = deadlineIn(kSecondsBetweenReads);
  }
  return cell == cell_ && state_ < rule.states ? nameOfState(rule, state_) : "";
}

void drawFloatingHint(const CanvasArea& area) {
  beginFloating("floating", {(area.from.x + area.to.x) / 2, area.to.y - em(3)}, {0.5F, 1},
                kNoInputs);
  text("Click to place.  R turns, X and Y flip, Esc ends.");
  nameState("floating");
  ImGui::End();
}

void drawStatus(const Workspace& workspace, const CanvasArea& area, std::optional<Point> hovered,
                std::string_view stateName) {
  beginFloating("status", {area.from.x + em(0.5F), area.to.y - em(0.5F)}, {0, 1}, kNoInputs);
  {
    const UsingFace face(Face::Small);
    drawLegend(workspace);
    const double scale = workspace.camera().scale;
    std::string words = scale >= 1
                            ? fmt::format("{:.3g} px a cell", scale)
                            : fmt::format("1 px for {:.{}f} cells", 1 / scale, scale > 0.1 ? 1 : 0);
    if (scale < 1e-6) words = fmt::format("1 px for {} cells", withExponent(1 / scale, 2));
    const std::optional<Point>& cursor = workspace.editor().cursor;
    if (const auto cell = cursor ? cursor : hovered) {
      words += fmt::format("    x {}  y {}    {}", cell->x, cell->y, stateName);
    }
    ImGui::TextDisabled("%s", std::string(trim(words)).c_str());
    nameControl(words);
  }
  ImGui::End();
}

void drawNotices(WorkspaceLink workspace, const CanvasArea& area) {
  const float widest = std::min(em(34), area.to.x - area.from.x - em(12));
  float y = area.from.y + em(0.6F);
  for (std::size_t i = 0; i < workspace->notices().size(); ++i) {
    const Notice notice = workspace->notices()[i];
    const bool hasButtons =
        notice.tone == Notice::Tone::Error || notice.tone == Notice::Tone::Warning || notice.offer;
    beginFloating(fmt::format("notice{}", i), {(area.from.x + area.to.x) / 2, y}, {0.5F, 0},
                  hasButtons ? 0 : kNoInputs);
    if (hasButtons) ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(std::max(widest - (notice.offer ? em(6) : 0), em(5)));
    ImGui::PushStyleColor(ImGuiCol_Text, colourOf(notice.tone));
    text(notice.text);
    nameControl(notice.text);
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
    bool closed = false;
    if (notice.offer) {
      ImGui::SameLine();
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
