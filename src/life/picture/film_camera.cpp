#include "life/picture/film_camera.h"

#include <algorithm>
#include <cmath>

#include "life/picture/paint/view.h"

namespace lifescope {

Camera cameraBetween(const Camera& from, const Camera& to, double share) {
  Camera camera = to;
  camera.scale = from.scale * std::pow(to.scale / from.scale, share);
  // The way still to go shrinks with the width of the view.
  const double widthChange = 1 / from.scale - 1 / to.scale;
  const bool zooms = std::abs(widthChange) > 1e-6 / to.scale;
  const double left = zooms ? (1 / camera.scale - 1 / to.scale) / widthChange : 1 - share;
  // From the nearer end, so that both are exact however far apart.
  camera.centre = left < 0.5 ? to.centre + (from.centre - to.centre) * left
                             : from.centre + (to.centre - from.centre) * (1 - left);
  return camera;
}

// Each box is first widened to those of its neighbours, so the mean of such boxes still holds it.
std::vector<Camera> camerasToFit(const Camera& camera, std::span<const Rect> boxes) {
  constexpr std::size_t kNeighbours = 6;
  const auto near = [&](auto all, std::size_t i) {
    const std::size_t first = i - std::min(i, kNeighbours);
    return all.subspan(first, std::min(i + kNeighbours + 1, all.size()) - first);
  };
  std::vector<Rect> widened(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Rect& box : near(boxes, i)) widened[i] = widened[i] | box;
    widened[i] = widened[i].empty() && i > 0 ? widened[i - 1] : framed(widened[i]);
  }
  std::vector<Camera> cameras(boxes.size(), camera);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const std::span<const Rect> around = near(std::span<const Rect>(widened), i);
    const Place middle = middleOf(widened[i]);
    glm::dvec2 offset{0, 0};
    double width = 0;
    for (const Rect& box : around) {
      offset += middleOf(box) - middle;
      width += 1 / camera.scaleToFit(box);
    }
    const auto count = static_cast<double>(around.size());
    cameras[i].centre = middle + offset / count;
    cameras[i].scale = count / width;
  }
  return cameras;
}

Camera withWholePixels(const Camera& camera, const World& world) {
  constexpr double kLargeCells = 4;
  if (camera.scale >= kLargeCells || camera.tiling.shape != Tiling::Shape::Squares) return camera;
  // From afar, each of the squares in which cells are sampled becomes one pixel.
  const int level = sampleWindowFor(world, camera).level;
  Camera whole = camera;
  whole.scale = level > 0 ? std::ldexp(1.0, -level) : std::round(camera.scale);
  const auto resized = [&](Coord pixels) {
    return std::max<Coord>(std::llround(static_cast<double>(pixels) * whole.scale / camera.scale),
                           1);
  };
  whole.viewport = {resized(camera.viewport.width), resized(camera.viewport.height)};
  const Point origin = world.metadata().topology.origin();
  const Rect firstSquare =
      Rect::cell(camera.toPlace({0, 0}).cell - origin).snapped(Coord{1} << level);
  whole.centre = Place{origin + firstSquare.origin()} + whole.cellsFor(whole.middlePixel());
  return whole;
}

}  // namespace lifescope
