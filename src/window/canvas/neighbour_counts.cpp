#include <fmt/format.h>

#include "life/core/count_text.h"
#include "life/core/text.h"
#include "window/canvas/overlays.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

struct Fate {
  State now;
  State next;
  int neighbours;
};

Fate fateOf(const Grid& cells, Point cell, const Rule& rule, const RuleTable& table) {
  unsigned configuration = 0;
  forEachPoint(kAround, [&](Point offset) {
    if (cells.get(cell + offset) == 1) configuration |= configurationBit(offset);
  });
  const State now = cells.get(cell);
  return {now, agedState(now, table[configuration], rule.states()),
          std::popcount(configuration & neighbourBits(rule.neighbourhood()))};
}

void drawFate(const CellPainter& painter, Point cell, const Fate& fate, const Theme& theme) {
  const ImVec2 middle = painter.at(middleOf(Rect::cell(cell)));
  const float size = painter.cellSize();
  const bool isBorn = fate.now == 0 && fate.next == 1;
  const bool dies = fate.now == 1 && fate.next != 1;
  if (isBorn) painter.list().AddCircle(middle, 0.38F * size, packed(theme.born), 0, 0.07F * size);
  if (dies) painter.list().AddCircleFilled(middle, 0.38F * size, packed(theme.died));
  if (fate.neighbours == 0 && fate.now == 0) return;

  ImU32 colour = fate.now == 0 ? packed(isBorn ? theme.born : theme.alive, isBorn ? 1 : 0.4F)
                               : packed(theme.dead);
  if (dies) colour = packed(theme.alive);
  const UsingFace face(size > em(2.4F) ? Face::Large : Face::Strong);
  const std::string digit = std::to_string(fate.neighbours);
  const ImVec2 extent = ImGui::CalcTextSize(digit.c_str());
  painter.list().AddText({middle.x - extent.x / 2, middle.y - extent.y / 2}, colour, digit.c_str());
}

}  // namespace

std::string explainCell(const Grid& cells, Point cell, const Metadata& metadata) {
  const Fate fate = fateOf(cells, cell, metadata.rule,
                           metadata.rule.lifeLike()->storedTable(metadata.isOddGeneration()));
  if (fate.now > 1) {
    return fmt::format("dying, state {}: {}", fate.now, fate.next == 0 ? "dead next" : "ages");
  }
  const std::string_view outcome = fate.now == 0 ? (fate.next == 1 ? "born" : "stays dead")
                                                 : (fate.next == 1 ? "survives" : "dies");
  return fmt::format("{}, {}: {}", fate.now == 0 ? "dead" : "alive",
                     countOf(fate.neighbours, "neighbour"), outcome);
}

std::string drawNeighbourCounts(const Workspace& workspace, const CanvasArea& area,
                                std::optional<Point> hovered) {
  if (!workspace.settings().neighbourCounts || workspace.editor().floating) return "";
  const CellPainter painter(workspace.camera(), area);
  if (workspace.metadata().rule.lifeLike() == nullptr) {
    return "Neighbour counts are not shown under this rule.";
  }
  if (painter.cellSize() < em(1.1F)) return "Zoom in to see the neighbour counts.";
  const Metadata& metadata = workspace.metadata();
  const Rect shown = workspace.camera().visibleCells() & metadata.topology.extent();
  const Grid cells = workspace.world().readWithNeighbours(shown);
  const RuleTable table = metadata.rule.lifeLike()->storedTable(metadata.isOddGeneration());
  forEachPoint(shown, [&](Point cell) {
    drawFate(painter, cell, fateOf(cells, cell, metadata.rule, table),
             *workspace.settings().style.theme);
  });

  if (!hovered || !shown.contains(*hovered)) return "";
  painter.outline(Rect::cell(*hovered).grown(1), ImGui::GetColorU32(ImGuiCol_CheckMark), em(0.12F));
  return capitalised(explainCell(cells, *hovered, metadata));
}

}  // namespace lifescope
