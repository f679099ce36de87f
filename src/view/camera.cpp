#include "view/camera.h"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace lifescope {
namespace {

constexpr double kHexRowHeight = std::numbers::sqrt3 / 2;

Point cellOf(glm::dvec2 place) {
  return {static_cast<Coord>(std::floor(place.x)), static_cast<Coord>(std::floor(place.y))};
}

glm::dvec2 keptInReach(glm::dvec2 place) {
  constexpr auto kReach = static_cast<double>(kMaxCoordinate);
  return glm::clamp(place, -kReach, kReach);
}

}  // namespace

glm::dvec2 Camera::pixelsFor(glm::dvec2 cells) const {
  if (hexagonal) cells = {cells.x - cells.y / 2, cells.y * kHexRowHeight};
  return cells * scale;
}

glm::dvec2 Camera::cellsFor(glm::dvec2 pixels) const {
  pixels /= scale;
  if (!hexagonal) return pixels;
  return {pixels.x + pixels.y / kHexRowHeight / 2, pixels.y / kHexRowHeight};
}

glm::dvec2 Camera::toPixel(glm::dvec2 place) const {
  return middleOf(Rect::at({}, viewport)) + pixelsFor(place - centre);
}

glm::dvec2 Camera::toPlace(glm::dvec2 pixel) const {
  return centre + cellsFor(pixel - middleOf(Rect::at({}, viewport)));
}

Point Camera::cellAt(glm::dvec2 pixel) const {
  const glm::dvec2 place = toPlace(pixel);
  Point nearest = cellOf(place);
  if (!hexagonal) return nearest;
  const auto distanceTo = [&](Point cell) {
    const glm::dvec2 offset = pixelsFor(middleOf(Rect::cell(cell)) - place);
    return std::hypot(offset.x, offset.y);
  };
  forEachPoint(Rect::cell(nearest).grown(1), [&](Point cell) {
    if (distanceTo(cell) < distanceTo(nearest)) nearest = cell;
  });
  return nearest;
}

Rect Camera::visibleCells() const {
  return (Rect::cell(cellOf(toPlace({0, 0}))) |
          Rect::cell(cellOf(toPlace(placeOf({viewport.width, viewport.height})))))
      .grown(1);
}

void Camera::panBy(glm::dvec2 pixels) { centre = keptInReach(centre - cellsFor(pixels)); }

void Camera::zoomAbout(glm::dvec2 pixel, double newScale) {
  const glm::dvec2 anchor = toPlace(pixel);
  scale = std::clamp(newScale, kLeastScale, kMostScale);
  centre = keptInReach(centre + anchor - toPlace(pixel));
}

double Camera::scaleToFit(const Rect& cells) const {
  // The diagonal from the top right to the bottom left is the one that leaning lengthens.
  const glm::dvec2 extent = glm::abs(pixelsFor(placeOf({-cells.width, cells.height}))) / scale;
  const glm::dvec2 fits = placeOf({viewport.width, viewport.height}) / glm::max(extent, 1e-9);
  return std::clamp(std::min(fits.x, fits.y), kLeastScale, kMostScale);
}

}  // namespace lifescope
