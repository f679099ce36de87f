#include "ui/canvas.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "ui/actions.h"

namespace lifescope {
namespace {

constexpr double kZoomPerNotch = 1.3;
constexpr double kPixelsPerNotch = 48;
/// Far out, the eraser covers this many pixels, since one cell would be too small to hit anything.
constexpr double kEraserPixels = 10;

}  // namespace

void Canvas::handle(Desk& desk, const CanvasArea& area, const InputEvent& event, bool isFree,
                    bool onlyLooking) {
  const glm::dvec2 pixel = area.toPixel(event.pointer);
  if (event.kind == InputEvent::Kind::Move) dragTo(desk, pixel);
  pixel_ = pixel;
  if (event.kind == InputEvent::Kind::Scroll && isFree) scroll(desk, event);
  if (event.kind != InputEvent::Kind::Button) return;
  if (event.action == GLFW_PRESS && drag_ == Drag::None && isFree) press(desk, event, onlyLooking);
  if (event.action == GLFW_RELEASE && event.code == dragButton_) drag_ = Drag::None;
}

void Canvas::press(Desk& desk, const InputEvent& event, bool onlyLooking) {
  dragButton_ = event.code;
  pressedAt_ = pixel_;
  lastCell_ = desk.camera().cellAt(pixel_);
  const bool alwaysPans =
      event.code != GLFW_MOUSE_BUTTON_LEFT || (event.modifiers & GLFW_MOD_SHIFT) != 0;
  if (alwaysPans || onlyLooking || (desk.tool == Tool::Move && !desk.ghost)) {
    drag_ = Drag::Pan;
    return;
  }
  desk.cursor.reset();
  if (desk.ghost) {
    desk.later([cell = lastCell_](Desk& later) { dropGhost(later, cell); });
  } else if (desk.tool == Tool::Select) {
    drag_ = Drag::Select;
    desk.selection = {};
  } else {
    drag_ = Drag::Stroke;
    stroke_ = std::make_shared<Stroke>(Stroke{std::nullopt, lastCell_});
    if (desk.tool == Tool::Erase) stroke_->blend = Blend::Erase;
    extendStroke(desk, lastCell_);
  }
}

void Canvas::dragTo(Desk& desk, glm::dvec2 pixel) {
  const Point cell = desk.camera().cellAt(pixel);
  if (drag_ == Drag::Pan) desk.navigator.panBy(pixel - pixel_);
  if (drag_ == Drag::Stroke) extendStroke(desk, cell);
  if (drag_ == Drag::Select && (!desk.selection.empty() || glm::distance(pixel, pressedAt_) > 3)) {
    desk.selection = (Rect::cell(lastCell_) | Rect::cell(cell)) & desk.setting().topology.extent();
  }
}

void Canvas::extendStroke(const Desk& desk, Point to) {
  const bool erases = desk.tool == Tool::Erase;
  const Coord reach = erases ? desk.camera().cellsIn(kEraserPixels / 2) : 0;
  // From far out an eraser covers more cells than any memory holds, so it follows the live ones.
  const std::vector<Rect> limits =
      erases ? ClippedCells(desk.world().cells(),
                            (Rect::cell(to) | Rect::cell(lastCell_)).grown(reach) & kPlane)
                   .pieces()
             : std::vector{desk.setting().topology.extent()};
  const Point way = to - lastCell_;
  // A jump of the camera in mid-stroke must not draw a line across the whole plane.
  const Coord length = std::max(std::abs(way.x), std::abs(way.y));
  const Coord steps = length / (reach + 1) > kMaxSide ? 0 : ceilDiv(length, reach + 1);
  for (Coord step = 0; step <= steps; ++step) {
    const glm::dvec2 back =
        vectorOf(way) * static_cast<double>(step) / static_cast<double>(std::max<Coord>(steps, 1));
    const Rect brush =
        Rect::cell(to - Point{std::llround(back.x), std::llround(back.y)}).grown(reach);
    for (const Rect& limit : limits) {
      if (const Rect part = brush & limit; !part.empty()) drawn_.fill(part, 1);
    }
  }
  lastCell_ = to;
}

void Canvas::scroll(Desk& desk, const InputEvent& event) const {
  const bool swapped = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT)) != 0;
  if (desk.settings.wheelPans != swapped) {
    desk.navigator.panBy(event.scroll * kPixelsPerNotch);
  } else if (std::abs(event.scroll.x) > std::abs(event.scroll.y)) {
    desk.navigator.panBy({event.scroll.x * kPixelsPerNotch, 0});
  } else {
    // A touchpad sends fractions of a notch, and a flick can send very many at once.
    desk.navigator.zoomBy(std::pow(kZoomPerNotch, std::clamp(event.scroll.y, -4.0, 4.0)), pixel_);
  }
}

void Canvas::endFrame(Desk& desk, bool isFree) {
  const auto [width, height] = desk.camera().viewport;
  const bool inside = pixel_.x >= 0 && pixel_.y >= 0 && pixel_.x < static_cast<double>(width) &&
                      pixel_.y < static_cast<double>(height);
  desk.hovered = isFree && inside ? std::optional(desk.camera().cellAt(pixel_)) : std::nullopt;
  if (drawn_.bytes() == 0) return;
  desk.later([stroke = stroke_, cells = std::exchange(drawn_, {})](Desk& later) {
    if (!stroke->blend) {
      stroke->blend = later.world().cells().read(Rect::cell(stroke->first)).isBlank()
                          ? Blend::Overlay
                          : Blend::Erase;
    }
    later.workbench.change(Edit::of(cells, stroke->blend.value_or(Blend::Overlay)), later.progress,
                           std::exchange(stroke->hasBegun, true));
  });
}

}  // namespace lifescope
