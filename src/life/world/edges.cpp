#include "life/world/edges.h"

#include "life/core/error.h"

namespace lifescope {
namespace {

bool hasBirthIn(const Rect& places, const Grid& cells, const Metadata& metadata) {
  bool found = false;
  forEachPoint(places, [&](Point place) {
    found = found || metadata.rule.nextState(surroundingsOf(cells, place),
                                             metadata.isOddGeneration()) != State{0};
  });
  return found;
}

}  // namespace

Generation firstContact(const Summary& summary, const Metadata& metadata, Axes axes) {
  const Topology& topology = metadata.topology;
  if (summary.population == 0 || summary.isQuiet) return kMaxGeneration;
  const Rect extent = topology.extent();
  const Rect& box = summary.bounds;
  Coord room = kMaxGeneration;
  if ((topology.size.width > 0) == (axes == Axes::Bounded)) {
    room = std::min({room, box.x - extent.x, extent.right() - box.right()});
  }
  if ((topology.size.height > 0) == (axes == Axes::Bounded)) {
    room = std::min({room, box.y - extent.y, extent.bottom() - box.bottom()});
  }
  return std::min(summary.generation + room / metadata.rule.range(), kMaxGeneration);
}

Point shiftBetweenGrids(const Rule& rule, Point fromCorner, Point toCorner) {
  const Point apart = toCorner - fromCorner;
  return {rule.neighbourhood() == Neighbourhood::Triangular ? floorMod(apart.x + apart.y, 2) : 0,
          0};
}

Grid readWithNeighbours(const CellSource& cells, const Topology& topology, const Rect& rect) {
  Grid grid = cells.read(rect.grown(1));
  const Rect extent = topology.extent();
  if (!topology.joinsEdges() || rect.empty() || extent.contains(grid.area())) return grid;
  Topology whole = topology;
  whole.size = extent.size();
  // Halo cells in a line come from cells in a line, so one read serves many.
  Grid source;
  forEachPoint(grid.area(), [&](Point cell) {
    if (extent.contains(cell) || !kPlane.contains(cell)) return;
    const Point joined = whole.cellBeyond(cell - extent.origin()) + extent.origin();
    if (!source.area().contains(joined)) {
      source = cells.read(Rect::cell(joined).grown(kTileSide / 2));
    }
    grid.set(cell, source.get(joined));
  });
  return grid;
}

bool isAboutToLeavePlane(const CellSource& cells, const Metadata& metadata) {
  if (metadata.rule.isRanged()) return true;
  const Topology& topology = metadata.topology;
  const Rect extent = topology.extent();

  for (const Point outward : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
    if ((outward.x != 0 ? topology.size.width : topology.size.height) > 0) continue;
    const Rect last =
        extent.moved({outward.x * (extent.width - 1), outward.y * (extent.height - 1)}) & extent;
    std::vector<Rect> stretches{last};
    try {
      if (topology.edge == Edge::Grow) stretches = cells.piecesIn(last);
    } catch (const InputError&) {
      return true;  // A tree lies along the border for too far to look.
    }
    for (const Rect& stretch : stretches) {
      const Rect inside = stretch.grown(1) & last;
      const Rect beyond = topology.edge == Edge::Grow ? inside.grown(1) : inside;
      const Grid near = readWithNeighbours(cells, topology, inside);
      const Rect line = outward.x != 0 ? Rect{inside.x, beyond.y, 1, beyond.height}
                                       : Rect{beyond.x, inside.y, beyond.width, 1};
      if (hasBirthIn(line.moved(outward), near, metadata)) return true;
    }
  }
  return false;
}

}  // namespace lifescope
