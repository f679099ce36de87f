#include <glm/geometric.hpp>

#include "window/canvas/overlays.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// One edge of the grid. Edges that join share a mark, whose direction shows which ends meet.
struct EdgeMark {
  Place from;
  Place to;
  int chevrons;
  double shift;  ///< Cells along the edge from its middle.
};

std::array<EdgeMark, 4> edgeMarksOf(const Topology& topology, const Rect& shown) {
  const Place nw{shown.origin()};
  const Place se{{shown.right(), shown.bottom()}};
  const Place ne{{shown.right(), shown.y}};
  const Place sw{{shown.x, shown.bottom()}};
  if (topology.edge == Edge::Sphere) {
    return {{{nw, ne, 1, 0}, {sw, se, 2, 0}, {nw, sw, 1, 0}, {ne, se, 2, 0}}};
  }
  const glm::dvec2 shift = vectorOf(topology.shift);
  std::array<EdgeMark, 4> marks{{{nw, ne, 1, shift.x / 2},
                                 {sw, se, 1, -shift.x / 2},
                                 {nw, sw, 2, shift.y / 2},
                                 {ne, se, 2, -shift.y / 2}}};
  if (topology.mirrorsX()) std::swap(marks[1].from, marks[1].to);
  if (topology.mirrorsY()) std::swap(marks[3].from, marks[3].to);
  return marks;
}

void drawChevrons(const CellPainter& painter, const EdgeMark& mark, const Place& gridMiddle,
                  ImU32 colour) {
  const auto vector = [&](const Place& place) {
    return glm::vec2(painter.at(place).x, painter.at(place).y);
  };
  const glm::vec2 along = glm::normalize(vector(mark.to) - vector(mark.from));
  const glm::dvec2 way = mark.to - mark.from;
  glm::vec2 middle = vector(mark.from + (way / 2.0 + glm::normalize(way) * mark.shift));
  glm::vec2 outward{along.y, -along.x};
  if (glm::dot(outward, middle - vector(gridMiddle)) < 0) outward = -outward;
  const float size = em(0.33F);
  middle += outward * size * 2.0F;
  for (int i = 0; i < mark.chevrons; ++i) {
    const glm::vec2 tip = middle + along * size * 1.6F * static_cast<float>(i);
    for (const glm::vec2 end : {tip - (along + outward) * size, tip - (along - outward) * size}) {
      painter.list().AddLine({end.x, end.y}, {tip.x, tip.y}, colour, em(0.13F));
    }
  }
}

void drawFloating(const FloatingCells& floating, const CellPainter& painter, const Theme& theme) {
  const ImU32 colour = packed(theme.born, 0.85F);
  for (std::size_t i = 0; i < floating.sketch.squares.size(); ++i) {
    painter.fill(floating.sketch.cellsOf(floating.sketch.squares[i]).moved(floating.shift),
                 floating.states.empty()
                     ? colour
                     : packed(colourOfState(floating.now.rule, floating.states[i], theme), 0.85F));
  }
  painter.outline(floating.place(), colour, 1);
}

/// Draws the previewed cells as dots, so that the present cells show through.
void drawPreview(const Preview& preview, const CellPainter& painter, const Theme& theme) {
  const bool hasRoom = painter.cellSize() >= 5;
  for (const Point cell : preview.cells) {
    painter.fill(Rect::cell(cell), packed(theme.future, hasRoom ? 0.8F : 0.45F),
                 hasRoom ? 0.42 : 1);
  }
}

/// Enter toggles the cell at the cursor, so it must show over any cells. A small cell also gets a
/// ring.
void drawCursor(Point cell, const CellPainter& painter, const Theme& theme) {
  const Rect cursor = Rect::cell(cell);
  for (const auto& [colour, width] : {std::pair{theme.dead, em(0.4F)}, {theme.alive, em(0.15F)}}) {
    painter.outline(cursor, packed(colour), width);
    if (painter.cellSize() >= em(0.6F)) continue;
    painter.list().AddCircle(painter.at(middleOf(cursor)), em(1.2F), packed(colour), 48, width);
  }
}

void drawLine(Point from, Point to, const CellPainter& painter, ImU32 colour) {
  constexpr Coord kMostDrawn = 4000;
  const Coord steps =
      std::min(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), kMostDrawn);
  for (Coord step = 0; step <= steps; ++step) {
    painter.fill(Rect::cell(alongLine(to, from, step, steps)), colour);
  }
}

}  // namespace

CellPainter::CellPainter(const Camera& camera, const CanvasArea& area)
    : camera_(&camera), area_(&area), list_(ImGui::GetBackgroundDrawList()) {
  list_->PushClipRect(area.from, area.to);
}

std::array<ImVec2, 4> CellPainter::cornersOf(const Rect& cells, double leastPixels,
                                             double share) const {
  // Cut to near the view first, since floats cannot hold the far corners of a huge rectangle.
  const Rect part = cells & camera_->visibleCells().grown(2 + camera_->cellsIn(8));
  if (part.empty()) return {area_->from, area_->from, area_->from, area_->from};
  const double least = leastPixels * area_->pixelsPerUnit / camera_->scale;
  const glm::dvec2 half = glm::max(extentOf(part.size()) * share, least) / 2.0;
  const Place middle = middleOf(part);
  if (camera_->tiling.shape == Tiling::Shape::Triangles && cells.size() == Size{1, 1}) {
    const double toTip = camera_->tiling.pointsDown(cells.origin()) ? half.y : -half.y;
    const ImVec2 tip = at(middle + glm::dvec2{0, toTip});
    return {at(middle - glm::dvec2{2 * half.x, toTip}), at(middle + glm::dvec2{2 * half.x, -toTip}),
            tip, tip};
  }
  return {at(middle - half), at(middle + glm::dvec2{half.x, -half.y}), at(middle + half),
          at(middle + glm::dvec2{-half.x, half.y})};
}

void CellPainter::fill(const Rect& cells, ImU32 colour, double share) const {
  const auto [a, b, c, d] = cornersOf(cells, 1, share);
  if (a.x == c.x && a.y == c.y) return;
  // Without ImGui's smoothing, which would blur cells and take twice the vertices.
  list_->PrimReserve(6, 4);
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  list_->PrimQuadUV(a, b, c, d, white, white, white, white, colour);
}

void CellPainter::outline(const Rect& cells, ImU32 colour, float thickness) const {
  const auto [a, b, c, d] = cornersOf(cells, 6, 1);
  if (a.x != c.x || a.y != c.y) list_->AddQuad(a, b, c, d, colour, thickness);
}

void drawEdges(const Topology& topology, const Camera& camera, const Theme& theme,
               const CellPainter& painter) {
  const Rect grid = topology.extent();
  // An unbounded side is marked where it is in view.
  const Rect near = camera.visibleCells().grown(8);
  const Rect shown{topology.size.width > 0 ? grid.x : near.x,
                   topology.size.height > 0 ? grid.y : near.y,
                   topology.size.width > 0 ? grid.width : near.width,
                   topology.size.height > 0 ? grid.height : near.height};
  if (topology.edge == Edge::Grow) return;
  painter.outline(shown, packed(theme.alive, topology.joinsEdges() ? 0.16F : 0.5F), 1);
  if (!topology.joinsEdges()) return;
  const std::array<EdgeMark, 4> marks = edgeMarksOf(topology, shown);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if ((i < 2 ? topology.size.height : topology.size.width) == 0) continue;
    drawChevrons(painter, marks.at(i), middleOf(shown),
                 packed(theme.heat.at(marks.at(i).chevrons == 1 ? 0 : 2)));
  }
}

void drawMarks(const Workspace& workspace, const CanvasArea& area, const Canvas& canvas) {
  const std::optional<Point> hovered = canvas.hoveredCell();
  const CellPainter painter(workspace.camera(), area);
  const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
  const Theme& theme = *workspace.settings().style.theme;
  const Editor& editor = workspace.editor();
  drawEdges(workspace.metadata().topology, workspace.camera(), theme, painter);
  if (!editor.selection.empty()) {
    painter.fill(editor.selection, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.18F));
    painter.outline(editor.selection, accent, em(0.1F));
  }
  if (editor.floating) {
    drawFloating(*editor.floating, painter, theme);
    if (workspace.preview()) drawPreview(*workspace.preview(), painter, theme);
  } else if (const auto line = canvas.line()) {
    drawLine(line->first, line->second, painter, packed(theme.born, 0.85F));
  } else if (hovered && editor.tool != Tool::Move && editor.tool != Tool::Select) {
    painter.outline(Rect::cell(*hovered), packed(theme.alive, 0.55F), 1);
  }
  constexpr std::size_t kMostBrushes = 4000;
  const std::vector<Rect>& stroke = canvas.heldStroke();
  for (std::size_t i = 0; i < stroke.size(); i += 1 + stroke.size() / kMostBrushes) {
    painter.fill(stroke[i], packed(editor.tool == Tool::Erase ? theme.died : theme.born));
  }
  if (editor.cursor) drawCursor(*editor.cursor, painter, theme);
  const std::optional<Point> marked =
      workspace.lesson() ? stepAt(*workspace.lesson()).marked : std::nullopt;
  if (marked && (marked == editor.cursor || workspace.world().generation() == 0)) {
    painter.list().AddCircle(painter.at(middleOf(Rect::cell(*marked))),
                             std::max(0.85F * painter.cellSize(), em(0.5F)), packed(theme.born), 0,
                             em(0.25F));
  }
}

}  // namespace lifescope
