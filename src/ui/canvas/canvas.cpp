#include "ui/canvas/canvas.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <glm/geometric.hpp>
#include "app/commands/editing.h"

namespace lifescope {
namespace {

constexpr double kZoomPerNotch = 1.3;
constexpr double kPixelsPerNotch = 48;
/// Far out, the eraser covers this many pixels, since one cell would be too small to hit anything.
constexpr double kEraserPixels = 10;
constexpr Coord kLargestListedReach = 128;

}  // namespace

void Canvas::handle(WorkspaceLink workspace, const CanvasArea& area, const InputEvent& event,
                    bool isFree, bool onlyLooking) {
  const glm::dvec2 pixel = area.toPixel(event.pointer);
  if (event.kind == InputEvent::Kind::Move) dragTo(workspace, pixel);
  pixel_ = pixel;
  if (event.kind == InputEvent::Kind::Scroll && isFree) scroll(workspace, event);
  if (event.kind != InputEvent::Kind::Button) return;
  if (event.action == GLFW_PRESS && drag_ == Drag::None && isFree) {
    press(workspace, event, onlyLooking);
  }
  if (event.action == GLFW_RELEASE && event.code == dragButton_) drag_ = Drag::None;
}

void Canvas::press(WorkspaceLink workspace, const InputEvent& event, bool onlyLooking) {
  dragButton_ = event.code;
  pressedAt_ = pixel_;
  lastCell_ = workspace->camera().cellAt(pixel_);
  const bool alwaysPans =
      event.code != GLFW_MOUSE_BUTTON_LEFT || (event.modifiers & GLFW_MOD_SHIFT) != 0;
  if (alwaysPans || onlyLooking ||
      (workspace->editor().tool == Tool::Move && !workspace->editor().floating)) {
    drag_ = Drag::Pan;
    return;
  }
  workspace.send(cmd::HideCursor{});
  if (workspace->editor().floating) {
    workspace.send(cmd::Drop{lastCell_});
  } else if (workspace->editor().tool == Tool::Select) {
    drag_ = Drag::Select;
    workspace.send(cmd::Select{});
  } else {
    drag_ = Drag::Stroke;
    strokeStart_ = lastCell_;
    isErasing_ = workspace->editor().tool == Tool::Erase;
    extendStroke(workspace, lastCell_);
  }
}

void Canvas::dragTo(WorkspaceLink workspace, glm::dvec2 pixel) {
  const Point cell = workspace->camera().cellAt(pixel);
  if (drag_ == Drag::Pan) workspace.send(cmd::Pan{pixel - pixel_});
  if (drag_ == Drag::Stroke) extendStroke(workspace, cell);
  if (drag_ == Drag::Select &&
      (!workspace->editor().selection.empty() || glm::distance(pixel, pressedAt_) > 3)) {
    workspace.send(cmd::Select{Rect::cell(lastCell_) | Rect::cell(cell)});
  }
}

void Canvas::extendStroke(WorkspaceLink workspace, Point to) {
  const Coord reach = isErasing_ ? workspace->camera().cellsIn(kEraserPixels / 2) : 0;
  const Point way = to - lastCell_;
  // A jump of the camera in mid-stroke must not draw a line across the whole plane.
  const Coord length = std::max(std::abs(way.x), std::abs(way.y));
  const Coord steps = length / (reach + 1) > kMaxSide ? 0 : ceilDiv(length, reach + 1);
  for (Coord step = 0; step <= steps; ++step) {
    const glm::dvec2 back =
        vectorOf(way) * static_cast<double>(step) / static_cast<double>(std::max<Coord>(steps, 1));
    const Rect brush =
        Rect::cell(to - Point{std::llround(back.x), std::llround(back.y)}).grown(reach);
    if (reach > kLargestListedReach) {
      workspace.send(cmd::Wipe{brush, std::exchange(strokeStart_, std::nullopt).has_value()});
    } else if (const Rect part = brush & workspace->metadata().topology.extent(); !part.empty()) {
      drawn_.fill(part, 1);
    }
  }
  lastCell_ = to;
}

void Canvas::scroll(WorkspaceLink workspace, const InputEvent& event) const {
  const bool swapped = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT)) != 0;
  if (workspace->settings().wheelPans != swapped) {
    workspace.send(cmd::Pan{event.scroll * kPixelsPerNotch});
  } else if (std::abs(event.scroll.x) > std::abs(event.scroll.y)) {
    workspace.send(cmd::Pan{{event.scroll.x * kPixelsPerNotch, 0}});
  } else {
    // A touchpad sends fractions of a notch, and a flick can send very many at once.
    workspace.send(
        cmd::Zoom{std::pow(kZoomPerNotch, std::clamp(event.scroll.y, -4.0, 4.0)), pixel_});
  }
}

void Canvas::endFrame(WorkspaceLink workspace, bool isFree) {
  const auto [width, height] = workspace->camera().viewport;
  const bool inside = pixel_.x >= 0 && pixel_.y >= 0 && pixel_.x < static_cast<double>(width) &&
                      pixel_.y < static_cast<double>(height);
  hovered_ = isFree && inside ? std::optional(workspace->camera().cellAt(pixel_)) : std::nullopt;
  if (drawn_.bytes() == 0) return;
  workspace.send(cmd::Stroke{std::exchange(drawn_, {}), std::exchange(strokeStart_, std::nullopt),
                             isErasing_});
}

}  // namespace lifescope
