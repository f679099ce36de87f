#include "engine/tiled/layout.h"

namespace lifescope {
namespace {

/// Adds copies for `length` ghosts in a line, one for each stretch whose sources are in a line too.
void addGhostLine(std::vector<GhostCopy>& copies, const Topology& topology, Point first,
                  Point direction, Coord length) {
  const auto sourceAt = [&](Coord i) { return topology.cellBeyond(first + direction * i); };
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
  forEachPoint(kAround, [&](Point side) {
    const Point offset{side.x * size.width, side.y * size.height};
    const Rect target = area.moved(offset) & withMargin;
    if (side != Point{} && !target.empty()) copies.push_back({target, target.origin() - offset});
  });
  return copies;
}

}  // namespace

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
