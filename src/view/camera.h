#pragma once

#include <glm/vec2.hpp>

#include "core/geometry.h"

namespace lifescope {

/// Maps between cells and pixels, in double precision. Cell (x, y) is the unit square from (x, y),
/// and pixel (0, 0) is the top-left corner of the view.
struct Camera {
  static constexpr double kLeastScale = 1.0 / 4096;
  static constexpr double kMostScale = 512;

  glm::dvec2 centre{0, 0};
  double scale = 8;  ///< Pixels for each cell.
  Size viewport{1, 1};
  /// Leans the grid and brings its rows closer, so that a cell's six neighbours surround it evenly.
  bool hexagonal = false;

  /// The pixel that shows `centre`.
  glm::dvec2 middlePixel() const;
  /// For distances rather than places.
  glm::dvec2 pixelsFor(glm::dvec2 cells) const;
  glm::dvec2 cellsFor(glm::dvec2 pixels) const;

  glm::dvec2 toPixel(glm::dvec2 place) const;
  glm::dvec2 toPlace(glm::dvec2 pixel) const;
  Point cellAt(glm::dvec2 pixel) const;
  /// Every cell that shows, and one more all round.
  Rect visibleCells() const;

  void panBy(glm::dvec2 pixels);
  /// Keeps the place under `pixel` where it is.
  void zoomAbout(glm::dvec2 pixel, double newScale);
  /// The scale at which `cells` just fills the view.
  double scaleToFit(const Rect& cells) const;

  friend bool operator==(const Camera&, const Camera&) = default;
};

inline glm::dvec2 placeOf(Point cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}
inline glm::dvec2 extentOf(Size size) { return placeOf({size.width, size.height}); }
inline glm::dvec2 middleOf(const Rect& cells) {
  return placeOf(cells.origin()) + extentOf(cells.size()) / 2.0;
}
/// The cells with a margin, so that even a single one is shown with some space around it.
inline Rect framed(const Rect& cells) {
  return cells.grown(3 + std::max(cells.width, cells.height) / 16);
}

}  // namespace lifescope
