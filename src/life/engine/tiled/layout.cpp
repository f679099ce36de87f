#include "life/engine/tiled/layout.h"

namespace lifescope {
namespace {

/// Adds copies for `length` halo cells in a line, one for each stretch whose sources are in a line
/// too.
void addHaloLine(std::vector<HaloCopy>& copies, const Topology& topology, Point first,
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

std::vector<HaloCopy> singleHaloRing(const Topology& topology) {
  const auto [width, height] = topology.size;
  std::vector<HaloCopy> copies;
  for (const Coord y : {Coord{-1}, height}) {
    addHaloLine(copies, topology, {0, y}, {1, 0}, width);
    for (const Coord x : {Coord{-1}, width}) addHaloLine(copies, topology, {x, y}, {1, 0}, 1);
  }
  for (const Coord x : {Coord{-1}, width}) addHaloLine(copies, topology, {x, 0}, {0, 1}, height);
  return copies;
}

std::vector<HaloCopy> torusHalo(Size size, Size margin) {
  const Rect area = Rect::at({}, size);
  const Rect withMargin{-margin.width, -margin.height, size.width + 2 * margin.width,
                        size.height + 2 * margin.height};
  std::vector<HaloCopy> copies;
  forEachPoint(kAround, [&](Point side) {
    const Point offset{side.x * size.width, side.y * size.height};
    const Rect target = area.moved(offset) & withMargin;
    if (side != Point{} && !target.empty()) copies.push_back({target, target.origin() - offset});
  });
  return copies;
}

}  // namespace

TileLayout::TileLayout(const EngineSetup& setup, int deepestPass)
    : topology(setup.topology),
      area(topology.extent().moved(-topology.origin())),
      states(setup.rule.states()),
      planes(setup.rule.planes()),
      hasMarks(setup.rule.marks() != Marks::None),
      deadEdges(topology.edge == Edge::Dead),
      range(setup.rule.range()),
      depth(setup.rule.isRanged() ? 1 : deepestPass) {
  const auto modelled = [](Coord side) { return side > 0 ? side : 3 * kTileSide; };
  size = {modelled(topology.size.width), modelled(topology.size.height)};
  Size margin;
  if (topology.isPlainTorus()) {
    depth = static_cast<int>(std::min({Coord{depth}, size.width, size.height}));
    const Coord reach = depth * range;
    margin = {size.width % kTileSide == 0 ? 0 : reach, size.height % kTileSide == 0 ? 0 : reach};
    halo = torusHalo(size, margin);
  } else if (topology.joinsEdges()) {
    // Mirrored halo cells would evolve wrongly under a rule that is not mirror-symmetric.
    depth = 1;
    margin = {1, 1};
    halo = singleHaloRing(topology);
  }
  tiles = {ceilDiv(size.width + 2 * margin.width, kTileSide),
           ceilDiv(size.height + 2 * margin.height, kTileSide)};
  for (HaloCopy& copy : halo) {
    copy.target.x = floorMod(copy.target.x, tiles.width * kTileSide);
    copy.target.y = floorMod(copy.target.y, tiles.height * kTileSide);
  }
}

Point TileLayout::wrapped(Point tile) const {
  const auto wrap = [](Coord at, Coord side, Coord count) {
    return side > 0 && (at < 0 || at >= count) ? floorMod(at, count) : at;
  };
  return {wrap(tile.x, topology.size.width, tiles.width),
          wrap(tile.y, topology.size.height, tiles.height)};
}

bool TileLayout::needsHalo(Point tile) const {
  return !halo.empty() &&
         !Rect::at({}, size).contains(cellsOfTile(inModel(tile)).grown(depth * range));
}

bool TileLayout::holdsHalo(Point tile) const {
  return std::ranges::any_of(halo, [&](const HaloCopy& copy) {
    return !(copy.target & cellsOfTile(inModel(tile))).empty();
  });
}

std::vector<Point> TileLayout::seamOf(Point tile) const {
  if (!isSparse() || halo.empty()) return {};
  const bool wrapsInX = topology.size.width > 0;
  std::vector<Point> seam;
  for (const Coord across : {-2, -1, 0}) {
    seam.push_back(wrapped(wrapsInX ? Point{across, tile.y} : Point{tile.x, across}));
  }
  if (std::ranges::find(seam, tile) == seam.end()) seam.clear();
  return seam;
}

}  // namespace lifescope
