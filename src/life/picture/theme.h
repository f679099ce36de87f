#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <span>
#include <string_view>
#include <vector>
#include "life/rules/rule.h"

namespace lifescope {

using Colour = glm::vec3;

/// The colour 0xRRGGBB.
constexpr Colour rgb(unsigned hex) {
  return {static_cast<float>(hex >> 16) / 255, static_cast<float>(hex >> 8 & 255) / 255,
          static_cast<float>(hex & 255) / 255};
}

struct Theme {
  std::string_view name;
  bool isLight;
  Colour dead;
  Colour outside;  ///< Beyond a bounded grid.
  Colour gridLine;
  Colour alive;
  /// The ramp of the age and activity modes, from long unchanged to changing now.
  std::array<Colour, 4> heat;
  Colour born;
  Colour died;
  Colour future;  ///< The preview of floating cells.
  /// The ramp from the first dying state to the last, and from a fresh trail to an old one.
  std::array<Colour, 2> fading;
};

std::span<const Theme> themes();
/// Throws an `InputError` that lists the names.
const Theme& findTheme(std::string_view name);

enum class ColourMode { Plain, Age, Trails, Changes, Activity };

struct ColourModeInfo {
  ColourMode mode;
  std::string_view name;  ///< As arguments and saved settings have it.
  std::string_view title;
  std::string_view explanation;
};

std::span<const ColourModeInfo> colourModes();
const ColourModeInfo& infoOf(ColourMode mode);
/// Throws an `InputError` that lists the names.
ColourMode findColourMode(std::string_view name);

struct Style {
  const Theme* theme = themes().data();
  ColourMode mode = ColourMode::Plain;
  bool gridLines = true;
  bool tenthLines = true;  ///< Whether a `Painter` makes every tenth grid line heavier.

  friend bool operator==(const Style&, const Style&) = default;
};

/// Whether the rule's states have colours of their own, which then take the place of the colour
/// mode.
bool hasOwnColours(const Rule& rule);
/// The colour that the plain mode gives a state, under any rule.
Colour colourOfState(const Rule& rule, int state, const Theme& theme);
/// Such as "wire", "dying, 3" or "state 7".
std::string nameOfState(const Rule& rule, int state);

struct LegendEntry {
  Colour colour;
  std::string meaning;
};

std::vector<LegendEntry> legendOf(const Style& style, const Rule& rule);

}  // namespace lifescope
