#include "view/camera.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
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

glm::dvec2 Camera::middlePixel() const { return extentOf(viewport) / 2.0; }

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
  return middlePixel() + pixelsFor(place - centre);
}

glm::dvec2 Camera::toPlace(glm::dvec2 pixel) const {
  return centre + cellsFor(pixel - middlePixel());
}

Point Camera::cellAt(glm::dvec2 pixel) const {
  const glm::dvec2 place = toPlace(pixel);
  Point nearest = cellOf(place);
  if (!hexagonal) return nearest;
  const auto distanceTo = [&](Point cell) {
    return glm::length(pixelsFor(middleOf(Rect::cell(cell)) - place));
  };
  forEachPoint(Rect::cell(nearest).grown(1), [&](Point cell) {
    if (distanceTo(cell) < distanceTo(nearest)) nearest = cell;
  });
  return nearest;
}

Rect Camera::visibleCells() const {
  return (Rect::cell(cellOf(toPlace({0, 0}))) | Rect::cell(cellOf(toPlace(extentOf(viewport)))))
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
  const glm::dvec2 fits = extentOf(viewport) / glm::max(extent, 1e-9);
  return std::clamp(std::min(fits.x, fits.y), kLeastScale, kMostScale);
}

}  // namespace lifescope
