#include "life/picture/script_player.h"

#include <algorithm>
#include <cmath>

namespace lifescope {
namespace {

bool setsView(const Waypoint& waypoint) {
  return waypoint.x || waypoint.y || waypoint.zoom || waypoint.fits.value_or(false);
}

/// `camera`, with what `waypoint` says of the view.
Camera aimedAt(Camera camera, const Waypoint& waypoint, const Rect& frame, double pixelSize) {
  const Place asked =
      Place{frame.centre()} + glm::dvec2{waypoint.x.value_or(0), waypoint.y.value_or(0)};
  if (waypoint.x) {
    camera.centre.cell.x = asked.cell.x;
    camera.centre.part.x = asked.part.x;
  }
  if (waypoint.y) {
    camera.centre.cell.y = asked.cell.y;
    camera.centre.part.y = asked.part.y;
  }
  if (waypoint.zoom) {
    camera.scale = std::clamp(*waypoint.zoom * pixelSize, Camera::kLeastScale, Camera::kMostScale);
  }
  return camera;
}

/// The share of the way to `waypoint` that is done at `time`, from 0 to 1. `start` is the time of
/// the waypoint before.
double shareOfWay(const Waypoint& waypoint, ScriptTime start, ScriptTime time) {
  if (time.generation > waypoint.generation) return 1;
  if (waypoint.pause > 0) return std::min((time.rested - start.rested) / waypoint.pause, 1.0);
  if (time.generation == waypoint.generation) return 1;
  return static_cast<double>(time.generation - start.generation) /
         static_cast<double>(waypoint.generation - start.generation);
}

glm::dvec2 driftOf(const Label& label, Generation generation) {
  const auto age = static_cast<double>(generation - std::min(generation, label.first));
  return glm::dvec2{label.velocity[0], label.velocity[1]} * age;
}

}  // namespace

Shot ScriptPlayer::shotAt(ScriptTime time, const Camera& opening, const Camera& fitted,
                          double pixelSize) const {
  Shot shot{.camera = opening, .grid = {}, .speed = {}, .caption = {}};
  ScriptTime start;
  bool isLinear = false;
  for (const Waypoint& waypoint : script_.waypoints) {
    shot.fits = waypoint.fits.value_or(shot.fits && !setsView(waypoint));
    isLinear = waypoint.isLinear.value_or(isLinear);
    if (waypoint.grid) shot.grid = waypoint.grid;
    if (waypoint.speed()) shot.speed = waypoint.speed();
    if (waypoint.caption) shot.caption = *waypoint.caption;
    const Camera target =
        shot.fits ? fitted : aimedAt(shot.camera, waypoint, script_.frame, pixelSize);
    const double share = shareOfWay(waypoint, start, time);
    if (share < 1) {
      const double eased = isLinear ? share : share * share * (3 - 2 * share);
      shot.camera.centre = shot.camera.centre + (target.centre - shot.camera.centre) * eased;
      shot.camera.scale *= std::pow(target.scale / shot.camera.scale, eased);
      break;
    }
    shot.camera = target;
    start = {waypoint.generation,
             waypoint.pause + (waypoint.generation == start.generation ? start.rested : 0)};
  }
  if (script_.track && !shot.fits) {
    const glm::dvec2 velocity{(*script_.track)[0], (*script_.track)[1]};
    shot.camera.centre = shot.camera.centre + velocity * static_cast<double>(time.generation);
  }
  return shot;
}

std::optional<Generation> ScriptPlayer::nextHalt(Generation generation) const {
  std::optional<Generation> halt;
  const auto consider = [&](std::optional<Generation> at) {
    if (at && *at > generation && (!halt || *at < *halt)) halt = at;
  };
  consider(script_.stop);
  consider(script_.loop);
  for (const Waypoint& waypoint : script_.waypoints) consider(waypoint.generation);
  return halt;
}

double ScriptPlayer::restAt(Generation generation) const {
  double seconds = 0;
  for (const Waypoint& waypoint : script_.waypoints) {
    if (waypoint.generation == generation) seconds += waypoint.pause;
  }
  return seconds;
}

Place placeOf(const Label& label, const Rect& frame, Generation generation) {
  return Place{frame.origin()} + (glm::dvec2{label.x, label.y} + 0.5 + driftOf(label, generation));
}

void moveLabel(Label& label, const Rect& frame, const Place& place, Generation generation) {
  const glm::dvec2 offset = place - Place{frame.origin()} - 0.5 - driftOf(label, generation);
  label.x = offset.x;
  label.y = offset.y;
}

ShownLabel showLabel(const Label& label, const Rect& frame, const Camera& camera,
                     Generation generation, double pixelSize) {
  const double zoom = camera.scale / pixelSize;
  const auto [least, most] = label.zoomRange.value_or(std::array{label.zoom / 4, label.zoom * 4});
  // The label fades in the outer quarters of its range.
  const double along = std::log(zoom / least) / std::log(most / least);
  const double fade = std::clamp(4 * std::min(along, 1 - along), 0.0, 1.0);
  const bool isDue = generation >= label.first && generation <= label.last;
  return {camera.toPixel(placeOf(label, frame, generation)),
          label.size * pixelSize * (label.sizeIsFixed ? 1 : zoom / label.zoom),
          isDue ? label.alpha * fade : 0};
}

Colour inkOf(const Label& label, const Theme& theme) {
  if (!label.colour) return rgb(theme.isLight ? 0x1B2230 : 0xF0F4FA);
  return Colour((*label.colour)[0], (*label.colour)[1], (*label.colour)[2]) / 255.0F;
}

Colour plateFor(Colour ink, const Theme& theme) {
  const float brightness = 0.3F * ink.r + 0.59F * ink.g + 0.11F * ink.b;
  if (theme.isLight) return brightness < 0.6F ? theme.dead : rgb(0x12161F);
  return brightness > 0.25F ? theme.dead : rgb(0xF1F0EC);
}

}  // namespace lifescope
