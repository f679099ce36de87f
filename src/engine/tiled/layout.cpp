#include "engine/tiled/layout.h"

namespace lifescope {
namespace {

/// Adds copies for `length` ghosts in a line, one for each stretch whose sources are in a line too.
void addGhostLine(std::vector<GhostCopy>& copies, const Topology& topology, Point first,
                  Point direction, Coord length) {
  const auto sourceAt = [&](Coord i) { return sourceOfGhost(topology, first + direction * i); };
  for (Coord start = 0, end = 1; start < length; start = end++) {
    const Point step = end < length ? sourceAt(end) - sourceAt(start) : Point{};
    while (end < length && sourceAt(end) - sourceAt(end - 1) == step) ++end;
    const Rect target =
        Rect::cell(first + direction * start) | Rect::cell(first + direction * (end - 1));
    copies.push_back({target, sourceAt(start), step * direction.x, step * direction.y});
  }
}

std::vector<GhostCopy> singleGhostRing(const Topology& topology) {
  const auto [width, height] = topology.size;
  std::vector<GhostCopy> copies;
  for (const Coord y : {Coord{-1}, height}) {
    addGhostLine(copies, topology, {0, y}, {1, 0}, width);
    for (const Coord x : {Coord{-1}, width}) addGhostLine(copies, topology, {x, y}, {1, 0}, 1);
  }
  for (const Coord x : {Coord{-1}, width}) addGhostLine(copies, topology, {x, 0}, {0, 1}, height);
  return copies;
}

std::vector<GhostCopy> torusGhosts(Size size, Size margin) {
  const Rect area = Rect::at({}, size);
  const Rect withMargin{-margin.width, -margin.height, size.width + 2 * margin.width,
                        size.height + 2 * margin.height};
  std::vector<GhostCopy> copies;
  forEachPoint({-1, -1, 3, 3}, [&](Point side) {
    const Point offset{side.x * size.width, side.y * size.height};
    const Rect target = area.moved(offset) & withMargin;
    if (side != Point{} && !target.empty()) copies.push_back({target, target.origin() - offset});
  });
  return copies;
}

}  // namespace

Point sourceOfGhost(const Topology& topology, Point ghost) {
  const Point last{topology.size.width - 1, topology.size.height - 1};
  const Point inside{std::clamp<Coord>(ghost.x, 0, last.x), std::clamp<Coord>(ghost.y, 0, last.y)};
  const Point beyond = ghost - inside;
  const bool pinchedCorners = topology.edge == Edge::Cross || topology.edge == Edge::Sphere;
  if (pinchedCorners && beyond.x != 0 && beyond.y != 0) return inside;
  if (topology.edge == Edge::Sphere) return {inside.y, inside.x};

  const bool klein = topology.edge == Edge::Klein;
  const auto along = [&](Coord at, Coord end, Coord crossing, Coord shift, bool mirrored) {
    if (crossing != 0) at = mirrored ? end - at - shift : at + crossing * shift;
    return floorMod(at, end + 1);
  };
  return {along(ghost.x, last.x, beyond.y, topology.shift.x,
                pinchedCorners || (klein && topology.mirrorsTopAndBottom)),
          along(ghost.y, last.y, beyond.x, topology.shift.y,
                pinchedCorners || (klein && !topology.mirrorsTopAndBottom))};
}

TileLayout::TileLayout(const EngineSetup& setup, int deepestPass)
    : size(setup.topology.size),
      planes(setup.rule.planes()),
      deadEdges(!setup.topology.joinsEdges()),
      plainTorus(setup.topology.isPlainTorus()),
      depth(deepestPass) {
  Size margin;
  if (plainTorus) {
    const Coord reach = std::min({Coord{std::max(deepestPass, 2)}, size.width, size.height});
    depth = std::min(deepestPass, static_cast<int>(reach));
    canProbeEdges = reach >= 2;
    margin = {size.width % kTileSide == 0 ? 0 : reach, size.height % kTileSide == 0 ? 0 : reach};
    ghosts = torusGhosts(size, margin);
  } else if (!deadEdges) {
    // Mirrored ghosts would evolve wrongly under a rule that is not mirror-symmetric.
    depth = 1;
    canProbeEdges = false;
    margin = {1, 1};
    ghosts = singleGhostRing(setup.topology);
  }
  tiles = {ceilDiv(size.width + 2 * margin.width, kTileSide),
           ceilDiv(size.height + 2 * margin.height, kTileSide)};
  for (GhostCopy& copy : ghosts) {
    copy.target.x = floorMod(copy.target.x, tiles.width * kTileSide);
    copy.target.y = floorMod(copy.target.y, tiles.height * kTileSide);
  }
}

bool TileLayout::needsGhosts(TileIndex index) const {
  return !ghosts.empty() && !area().contains(cellsOf(index).grown(std::max(depth, 2)));
}

}  // namespace lifescope
