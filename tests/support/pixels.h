#pragma once

#include <glm/common.hpp>

#include "view/renderer.h"

namespace lifescope {

inline Colour colourAt(const Picture& picture, Point pixel) {
  const std::uint8_t* bytes = &picture.pixels.at(4 * (pixel.y * picture.size.width + pixel.x));
  return Colour(bytes[0], bytes[1], bytes[2]) / 255.0F;
}

/// Within 3 of 255 in each channel: a colour is rounded to 8 bits twice, and filtered in between.
inline bool looksLike(Colour a, Colour b) {
  const Colour gap = glm::abs(a - b);
  return std::max({gap.r, gap.g, gap.b}) <= 3.01F / 255;
}

inline float brightness(Colour colour) { return (colour.r + colour.g + colour.b) / 3; }

/// The pixels of `area` that `matches`: their number, and the box around them.
struct PixelSet {
  Coord count = 0;
  Rect box;
};

template <typename Matches>
PixelSet findPixels(const Picture& picture, const Rect& area, Matches matches) {
  PixelSet found;
  forEachPoint(area & Rect::at({}, picture.size), [&](Point pixel) {
    if (!matches(colourAt(picture, pixel))) return;
    ++found.count;
    found.box = found.box | Rect::cell(pixel);
  });
  return found;
}

inline PixelSet findColour(const Picture& picture, Colour wanted,
                           const Rect& area = {0, 0, kMaxSide, kMaxSide}) {
  return findPixels(picture, area, [wanted](Colour colour) { return looksLike(colour, wanted); });
}

}  // namespace lifescope
