#include "window/bands/rulers.h"

#include <string>

#include "window/widgets/gui.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// The least of 1, 2, 5, 10, 20, ... cells that is at least so many.
Coord tickSpacing(Coord least) {
  for (Coord power = 1;; power *= 10) {
    for (const Coord factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

/// Adds text that is turned to read from the bottom up, with its last letter at `end`.
void addUprightText(ImDrawList& list, ImVec2 end, const std::string& words) {
  const int first = list.VtxBuffer.Size;
  const float length = ImGui::CalcTextSize(words.c_str()).x;
  // ImGui leaves out letters that lie outside the window, so it is written at the corner first.
  list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {0, 0},
               ImGui::GetColorU32(ImGuiCol_TextDisabled), words.c_str());
  for (int i = first; i < list.VtxBuffer.Size; ++i) {
    ImVec2& at = list.VtxBuffer[i].pos;
    at = {std::floor(end.x) + at.y, std::floor(end.y + length) - at.x};
  }
}

}  // namespace

float rulerWidth() { return em(1.25F); }

void drawRulers(const Camera& camera, const CanvasArea& area, const Rect& marked) {
  const float width = rulerWidth();
  const UsingFace face(Face::Small);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  const Rect shown = camera.visibleCells();
  // Hexagonal columns lean, so x is as in the top row.
  const Coord top = camera.cellAt({0, 0}).y;
  const auto placeOf = [&](Coord x, Coord y) {
    const ImVec2 at{area.toUnits(camera.toPixel({{x, top}})).x,
                    area.toUnits(camera.toPixel({{shown.x, y}})).y};
    return ImVec2(std::clamp(at.x, area.from.x, area.to.x),
                  std::clamp(at.y, area.from.y, area.to.y));
  };
  const ImVec2 outer{area.from.x - width, area.from.y - width};
  if (!marked.empty()) {
    const ImVec2 from = placeOf(marked.x, marked.y);
    const ImVec2 to = placeOf(marked.right(), marked.bottom());
    const ImU32 shade = ImGui::GetColorU32(ImGuiCol_CheckMark, 0.45F);
    list.AddRectFilled({from.x, outer.y}, {to.x, area.from.y}, shade);
    list.AddRectFilled({outer.x, from.y}, {area.from.x, to.y}, shade);
  }
  const std::string longest =
      std::to_string(-std::max({-shown.x, shown.right(), -shown.y, shown.bottom()}));
  const float room = ImGui::CalcTextSize(longest.c_str()).x + em(2);
  const Coord spacing = tickSpacing(camera.cellsIn(room * area.pixelsPerUnit) + 1);
  const Rect ticks = shown.inSquares(spacing);
  for (Coord x = ticks.x * spacing; x < shown.right(); x += spacing) {
    const float at = std::floor(placeOf(x, top).x);
    if (at <= area.from.x) continue;
    list.AddLine({at, outer.y + width / 2}, {at, area.from.y}, dim);
    list.AddText({at + em(0.25F), outer.y + em(0.15F)}, dim, std::to_string(x).c_str());
  }
  for (Coord y = ticks.y * spacing; y < shown.bottom(); y += spacing) {
    const float at = std::floor(placeOf(shown.x, y).y);
    if (at <= area.from.y || at > area.to.y - room / 2) continue;
    list.AddLine({outer.x + width / 2, at}, {area.from.x, at}, dim);
    addUprightText(list, {outer.x + em(0.15F), at + em(0.25F)}, std::to_string(y));
  }
}

}  // namespace lifescope
