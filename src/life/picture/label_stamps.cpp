#include "life/picture/label_stamps.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace lifescope {
namespace {

/// The ink at a place in the lettering, from 0 to 1, between its four nearest pixels.
double inkAt(const Picture& lettering, glm::dvec2 place) {
  const glm::dvec2 corner = glm::floor(place - 0.5);
  const glm::dvec2 share = place - 0.5 - corner;
  const auto pixel = [&](Coord right, Coord down) {
    const Point at{static_cast<Coord>(corner.x) + right, static_cast<Coord>(corner.y) + down};
    if (!Rect::at({}, lettering.size).contains(at)) return 0.0;
    return lettering.pixels[4 * (at.y * lettering.size.width + at.x)] / 255.0;
  };
  return glm::mix(glm::mix(pixel(0, 0), pixel(1, 0), share.x),
                  glm::mix(pixel(0, 1), pixel(1, 1), share.x), share.y);
}

/// The mean ink in a square of the lettering, so that text which is made smaller stays smooth.
double inkAround(const Picture& lettering, glm::dvec2 middle, double side) {
  const auto samples = std::clamp<Coord>(std::lround(side), 1, 4);
  double sum = 0;
  forEachPoint({0, 0, samples, samples}, [&](Point at) {
    const glm::dvec2 offset = (vectorOf(at) + 0.5) / static_cast<double>(samples) - 0.5;
    sum += inkAt(lettering, middle + offset * side);
  });
  return sum / static_cast<double>(samples * samples);
}

}  // namespace

void stampLabel(Picture& picture, const LabelStamp& stamp, const ShownLabel& shown,
                const Theme& theme) {
  constexpr double kSmallest = 2.5;
  constexpr double kPlateAlpha = 0.7;
  if (shown.alpha <= 0 || shown.size < kSmallest) return;
  const double scale = shown.size / stamp.size;
  const glm::dvec2 half = extentOf(stamp.lettering.size) * scale / 2.0;
  const glm::dvec2 corner = glm::round(shown.pixel - half);
  const glm::dvec2 from = glm::clamp(corner, glm::dvec2(0), extentOf(picture.size));
  const glm::dvec2 to = glm::clamp(corner + 2.0 * half, from, extentOf(picture.size));
  const Rect pixels{std::lround(from.x), std::lround(from.y), std::lround(to.x - from.x),
                    std::lround(to.y - from.y)};
  const double rounding = 0.36 * shown.size;
  const Colour ink = inkOf(stamp.label, theme);
  const Colour plate = plateFor(ink, theme);
  forEachPoint(pixels, [&](Point at) {
    const glm::dvec2 place = vectorOf(at) + 0.5 - corner;
    const glm::dvec2 inCorner = glm::max(glm::abs(place - half) - (half - rounding), 0.0);
    const double onPlate = std::clamp(rounding + 0.5 - glm::length(inCorner), 0.0, 1.0);
    const double onInk = inkAround(stamp.lettering, place / scale, 1 / scale);
    for (int i = 0; i < 3; ++i) {
      std::uint8_t& value = picture.pixels[4 * (at.y * picture.size.width + at.x) + i];
      const double under = glm::mix(static_cast<double>(value), 255 * double{plate[i]},
                                    kPlateAlpha * onPlate * shown.alpha);
      value = static_cast<std::uint8_t>(
          std::lround(glm::mix(under, 255 * double{ink[i]}, onInk * shown.alpha)));
    }
  });
}

}  // namespace lifescope
