#include "life/world/live_cells.h"

#include "life/formats/state_mapping.h"

namespace lifescope {
namespace {

/// `kept` is `Marks::None` or `Marks::Walls`.
StateMap statesKeeping(Marks kept) {
  StateMap map{};
  for (std::size_t state = 1; state < map.size(); state += 2) map.at(state) = 1;
  if (kept == Marks::Walls) map[kWallState] = kWallState;
  return map;
}

Task<Snapshot> keepingOnly(Marks kept, Snapshot marked) {
  Rule& rule = marked.metadata.rule;
  rule = withMarks(rule, kept);
  const FrozenCells left = co_await mappedCells(*marked.cells, statesKeeping(kept), rule.states());
  marked.cells = left.cells;
  marked.bytes = left.bytes;
  co_return marked;
}

}  // namespace

Grid LiveCells::read(const Rect& rect) const {
  Grid live(rect);
  std::ranges::copy(marked_->read(rect).words().first(live.words().size()), live.words().begin());
  return live;
}

Task<CellMap> liveCellsAndWalls(const CellSource& marked) {
  return mappedTiles(marked, statesKeeping(Marks::Walls), kHistoryStates);
}

Task<Snapshot> withoutMarks(Snapshot marked) {
  if (marked.metadata.rule.marks() == Marks::None) co_return marked;
  co_return co_await keepingOnly(Marks::None, std::move(marked));
}

Task<Snapshot> withWallsOnly(Snapshot marked) {
  if (!leavesTrails(marked.metadata.rule)) co_return marked;
  StateMap wallsAlone{};
  wallsAlone[kWallState] = 1;
  const FrozenCells walls = co_await mappedCells(*marked.cells, wallsAlone, 2);
  const Marks kept = walls.cells->bounds().empty() ? Marks::None : Marks::Walls;
  co_return co_await keepingOnly(kept, std::move(marked));
}

}  // namespace lifescope
