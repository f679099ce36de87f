#pragma once

#include "ui/desk.h"
#include "ui/imgui_compat.h"
#include "ui/input.h"

namespace lifescope {

/// Where the cells are shown in the window, in ImGui's units.
struct CanvasArea {
  ImVec2 from;
  ImVec2 to;
  float pixelsPerUnit = 1;

  glm::dvec2 toPixel(glm::dvec2 pointer) const {
    return (pointer - glm::dvec2{from.x, from.y}) * static_cast<double>(pixelsPerUnit);
  }
  ImVec2 toUnits(glm::dvec2 pixel) const {
    return {from.x + static_cast<float>(pixel.x) / pixelsPerUnit,
            from.y + static_cast<float>(pixel.y) / pixelsPerUnit};
  }
};

/// What the pointer does over the cells: the tools, panning and zooming.
class Canvas {
 public:
  /// `isFree` says that no part of the interface is under the pointer. While `onlyLooking`, the
  /// camera moves but the cells cannot be changed.
  void handle(Desk& desk, const CanvasArea& area, const InputEvent& event, bool isFree,
              bool onlyLooking);
  /// Sends off what was drawn in this frame, and finds the cell under the pointer.
  void endFrame(Desk& desk, bool isFree);

 private:
  enum class Drag { None, Pan, Stroke, Select };

  /// A stroke of the pencil or the eraser. Its parts are applied frame by frame.
  struct Stroke {
    std::optional<Blend> blend;  ///< For the pencil, decided by the first cell.
    Point first;
    bool hasBegun = false;
  };

  void press(Desk& desk, const InputEvent& event, bool onlyLooking);
  void dragTo(Desk& desk, glm::dvec2 pixel);
  void extendStroke(const Desk& desk, Point to);
  void scroll(Desk& desk, const InputEvent& event) const;

  Drag drag_ = Drag::None;
  int dragButton_ = 0;
  glm::dvec2 pixel_{-1, -1};
  glm::dvec2 pressedAt_{0, 0};
  Point lastCell_;  ///< A stroke's last cell, or the fixed corner of a selection.
  std::shared_ptr<Stroke> stroke_;
  CellMap drawn_;
};

}  // namespace lifescope
