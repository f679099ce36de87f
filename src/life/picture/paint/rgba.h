#pragma once

#include <algorithm>
#include <cstdint>

#include "life/picture/theme.h"

namespace lifescope {

/// A colour in one word, with red in the lowest byte.
using Rgba = std::uint32_t;

/// Rounds a value from 0 to 1 as a texture of bytes does.
inline std::uint8_t toByte(float value) {
  // The value is never negative, and `lround` is a slow call.
  // NOLINTNEXTLINE(bugprone-incorrect-roundings)
  return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 1.0F) * 255 + 0.5F);
}

inline Rgba toRgba(Colour colour) {
  return Rgba{toByte(colour.r)} | Rgba{toByte(colour.g)} << 8 | Rgba{toByte(colour.b)} << 16 |
         0xFF000000;
}

/// `weight` 256ths of the way from one colour to another. It works on two channels at a time.
inline Rgba mixRgba(Rgba from, Rgba to, std::uint32_t weight) {
  constexpr Rgba kChannels = 0x00FF00FF;
  constexpr Rgba kHalves = 0x00800080;
  const Rgba even = (from & kChannels) * (256 - weight) + (to & kChannels) * weight;
  const Rgba odd = (from >> 8 & kChannels) * (256 - weight) + (to >> 8 & kChannels) * weight;
  return ((even + kHalves) >> 8 & kChannels) | ((odd + kHalves) & ~kChannels);
}

}  // namespace lifescope
