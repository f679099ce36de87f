#pragma once

#include "window/input.h"
#include "window/widgets/imgui_compat.h"
#include "window/workspace_link.h"

namespace lifescope {

/// Where the cells are shown in the window, in ImGui's units.
struct CanvasArea {
  ImVec2 from;
  ImVec2 to;
  float pixelsPerUnit = 1;

  bool contains(glm::dvec2 pointer) const {
    return pointer.x >= from.x && pointer.y >= from.y && pointer.x < to.x && pointer.y < to.y;
  }
  glm::dvec2 toPixel(glm::dvec2 pointer) const {
    return (pointer - glm::dvec2{from.x, from.y}) * static_cast<double>(pixelsPerUnit);
  }
  ImVec2 toUnits(glm::dvec2 pixel) const {
    return {from.x + static_cast<float>(pixel.x) / pixelsPerUnit,
            from.y + static_cast<float>(pixel.y) / pixelsPerUnit};
  }
};

/// The cell `step` of `steps` along a straight line.
Point alongLine(Point from, Point to, Coord step, Coord steps);

/// What the pointer does over the cells: the tools, panning and zooming.
class Canvas {
 public:
  /// `isFree` says that no part of the interface is under the pointer. While `onlyLooking`, the
  /// camera moves but the cells cannot be changed.
  void handle(WorkspaceLink workspace, const CanvasArea& area, const InputEvent& event, bool isFree,
              bool onlyLooking);
  /// Sends off what was drawn in this frame, and finds the cell under the pointer.
  void endFrame(WorkspaceLink workspace, bool isFree);
  std::optional<Point> hoveredCell() const { return hovered_; }
  bool isDragging() const { return drag_ != Drag::None; }
  /// The ends of the straight line that is being drawn.
  std::optional<std::pair<Point, Point>> line() const {
    return drag_ == Drag::Line ? std::optional(std::pair(lastCell_, lineEnd_)) : std::nullopt;
  }
  /// The brush's places in a finger's stroke. They change no cell until the finger lifts, since it
  /// may yet turn out to be half of a pinch.
  const std::vector<Rect>& heldStroke() const { return heldStroke_; }

 private:
  enum class Drag { None, Pan, Stroke, Line, Select, Carry };

  void press(WorkspaceLink workspace, const InputEvent& event, bool onlyLooking);
  void pressOnFloating(WorkspaceLink workspace, const FloatingCells& floating, bool leavesCopy);
  void release(WorkspaceLink workspace);
  void cancel(WorkspaceLink workspace);
  void paint(WorkspaceLink workspace, const Rect& brush);
  void dragTo(WorkspaceLink workspace, glm::dvec2 pixel);
  void extendStroke(WorkspaceLink workspace, Point to);
  void scroll(WorkspaceLink workspace, const InputEvent& event) const;

  Drag drag_ = Drag::None;
  int dragButton_ = 0;
  glm::dvec2 pixel_{-1, -1};
  glm::dvec2 pressedAt_{0, 0};
  Point lastCell_;  ///< A stroke's last cell, or the fixed corner of a selection.
  Point lineEnd_;
  double pressTime_ = -1;
  bool hasMoved_ = false;  ///< Whether the pointer has moved a few pixels since the press.
  bool isDoubleClick_ = false;
  CellMap drawn_;                     ///< The part of the stroke that has not been sent.
  std::optional<Point> strokeStart_;  ///< Empty once the stroke's first part is sent.
  bool isErasing_ = false;
  bool isFinger_ = false;
  double reach_ = 0;  ///< The press's `InputEvent::reach`, in pixels.
  std::vector<Rect> heldStroke_;
  Point firstCell_;
  Rect selectionBefore_;
  std::optional<Point> hovered_;
};

}  // namespace lifescope
