#include "life/analysis/settling/start_matcher.h"

#include "life/world/agreement.h"

namespace lifescope {

Task<StartMatcher> StartMatcher::create(const World& world) {
  Snapshot start = co_await world.snapshot();
  co_return StartMatcher(std::move(start), world.summary());
}

std::optional<Point> StartMatcher::displacementOf(const World& later, const Summary& now) const {
  const Rule& rule = start_.metadata.rule;
  const Generation elapsed = now.generation - summary_.generation;
  if (now.population != summary_.population || now.bounds.size() != summary_.bounds.size() ||
      (rule.alternates() && elapsed % 2 != 0)) {
    return std::nullopt;
  }
  const Point shift = now.bounds.origin() - summary_.bounds.origin();
  const Topology& topology = later.metadata().topology;
  const bool nearsEdge =
      (shift.x != 0 && topology.size.width > 0) || (shift.y != 0 && topology.size.height > 0);
  if ((nearsEdge && topology.edge != Edge::Torus) || !canShift(rule, shift)) return std::nullopt;
  Point way = shift;
  if (topology.isPlainTorus()) {
    const auto [width, height] = topology.extent().size();
    way = {floorMod(way.x + width / 2, width) - width / 2,
           floorMod(way.y + height / 2, height) - height / 2};
  }
  const auto distance = static_cast<Generation>(std::max(std::abs(way.x), std::abs(way.y)));
  if (distance > elapsed * rule.range()) return std::nullopt;
  if (!agreeIn(*start_.cells, later.cells(), summary_.bounds, shift)) return std::nullopt;
  return way;
}

}  // namespace lifescope
