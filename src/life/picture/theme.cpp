#include "life/picture/theme.h"

#include <glm/common.hpp>
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/rules/file/rule_file.h"

namespace lifescope {
namespace {

// The colour-blind theme tells things apart by lightness and by blue against orange, which all
// common kinds of colour blindness leave intact.
constexpr std::array<Theme, 3> kThemes{{
    {.name = "dark",
     .isLight = false,
     .dead = rgb(0x0B0F17),
     .outside = rgb(0x05070B),
     .gridLine = rgb(0x1C2433),
     .alive = rgb(0xDFF3FF),
     .heat = {rgb(0x4A8CE8), rgb(0xB45FD6), rgb(0xFF8A4C), rgb(0xFFE9A8)},
     .born = rgb(0x55E6A0),
     .died = rgb(0xB83A55),
     .future = rgb(0xFFFFFF),
     .fading = {rgb(0x2FD0A8), rgb(0x12423C)}},
    {.name = "light",
     .isLight = true,
     .dead = rgb(0xFBFAF7),
     .outside = rgb(0xE4E2DC),
     .gridLine = rgb(0xE0DED7),
     .alive = rgb(0x18202E),
     .heat = {rgb(0x4F7DBE), rgb(0x7B4FB8), rgb(0xD93B48), rgb(0xA8200D)},
     .born = rgb(0x11985A),
     .died = rgb(0xF2A3AC),
     .future = rgb(0x18202E),
     .fading = {rgb(0x17A67F), rgb(0xCDEBE0)}},
    {.name = "colour-blind",
     .isLight = false,
     .dead = rgb(0x0C0C0E),
     .outside = rgb(0x030304),
     .gridLine = rgb(0x242428),
     .alive = rgb(0xF5F5F5),
     .heat = {rgb(0x3585D6), rgb(0x8C93A0), rgb(0xE6A817), rgb(0xFFF4B8)},
     .born = rgb(0x62B8F0),
     .died = rgb(0xB35400),
     .future = rgb(0xFFFFFF),
     .fading = {rgb(0xD2600A), rgb(0x472308)}},
}};

constexpr std::array<ColourModeInfo, 5> kColourModes{{
    {ColourMode::Plain, "plain", "Plain",
     "Live cells in one colour. Far out, stronger means denser."},
    {ColourMode::Age, "age", "Age", "Cells cool as they stay unchanged."},
    {ColourMode::Trails, "trails", "Trails",
     "Dead cells fade out, so whatever moves leaves a wake."},
    {ColourMode::Changes, "changes", "Births and deaths",
     "What was born and what died since the last picture."},
    {ColourMode::Activity, "activity", "Activity",
     "Chaos and spaceships glow; still lifes and blinkers stay cool."},
}};

}  // namespace

std::span<const Theme> themes() { return kThemes; }

const Theme& findTheme(std::string_view name) {
  std::string key = nameKey(name);
  if (key.starts_with("colorblind") || key.starts_with("colourblind")) key = "colourblind";
  for (const Theme& theme : kThemes) {
    if (nameKey(theme.name) == key) return theme;
  }
  throw InputError("the theme must be dark, light or colour-blind, not \"{}\"", excerpt(name));
}

std::span<const ColourModeInfo> colourModes() { return kColourModes; }

const ColourModeInfo& infoOf(ColourMode mode) {
  return kColourModes.at(static_cast<std::size_t>(mode));
}

ColourMode findColourMode(std::string_view name) {
  for (const ColourModeInfo& info : kColourModes) {
    if (info.name == lowerCase(name)) return info.mode;
  }
  throw InputError("the colours must be plain, age, trails, changes or activity, not \"{}\"",
                   excerpt(name));
}

bool hasOwnColours(const Rule& rule) { return rule.states() > 2 && !rule.looks().empty(); }

Colour colourOfState(const Rule& rule, int state, const Theme& theme) {
  if (state == 0) return theme.dead;
  if (!hasOwnColours(rule)) {
    const float age =
        static_cast<float>(state - 2) / std::max(static_cast<float>(rule.states()) - 2.5F, 1.0F);
    return state == 1 ? theme.alive : theme.fading[0] + (theme.fading[1] - theme.fading[0]) * age;
  }
  // Rules are coloured for a background of their own, so a state may be too like the theme's.
  const Colour colour = rgb(rule.looks()[state].colour);
  const Colour gap = glm::abs(colour - theme.dead);
  return std::max({gap.r, gap.g, gap.b}) < 0.2F ? colour + (theme.alive - colour) * 0.4F : colour;
}

std::string nameOfState(const Rule& rule, int state) {
  const std::span<const StateLook> looks = rule.looks();
  if (!looks.empty()) {
    return looks[state].name.empty() ? fmt::format("state {}", state) : looks[state].name;
  }
  if (state > 1) return fmt::format("dying, {}", state);
  return state == 0 ? "dead" : "alive";
}

std::vector<LegendEntry> legendOf(const Style& style, const Rule& rule) {
  constexpr int kMostListed = 64;
  const Theme& theme = *style.theme;
  std::vector<LegendEntry> legend;
  if (hasOwnColours(rule)) {
    for (int state = 1; state < std::min(rule.states(), kMostListed); ++state) {
      legend.push_back({colourOfState(rule, state, theme), nameOfState(rule, state)});
    }
    return legend;
  }
  switch (style.mode) {
    case ColourMode::Plain:
      legend = {{theme.alive, "alive"}};
      break;
    case ColourMode::Age:
      legend = {{theme.heat[3], "new"},
                {theme.heat[2], "young"},
                {theme.heat[1], "older"},
                {theme.heat[0], "old"}};
      break;
    case ColourMode::Trails:
      legend = {
          {theme.alive, "alive"}, {theme.fading[0], "just died"}, {theme.fading[1], "long dead"}};
      break;
    case ColourMode::Changes:
      legend = {{theme.born, "born"}, {theme.alive, "survived"}, {theme.died, "died"}};
      break;
    case ColourMode::Activity:
      legend = {{theme.heat[3], "busiest"},
                {theme.heat[2], "busy"},
                {theme.heat[1], "calming"},
                {theme.heat[0], "settled"}};
      break;
  }
  if (rule.states() > 2 && style.mode != ColourMode::Trails) {
    legend.push_back({theme.fading[0], "dying"});
  }
  return legend;
}

}  // namespace lifescope
