#include "engine/reference_engine.h"

namespace lifescope {

ReferenceEngine::ReferenceEngine(const EngineSetup& setup)
    : Engine(setup),
      rule_(setup.rule),
      topology_(setup.topology),
      odd_(setup.oddGeneration),
      cells_(setup.topology.size.cells()),
      next_(cells_.size()) {}

Grid ReferenceEngine::read(const Rect& rect) const {
  Grid grid(rect, rule_.planes());
  forEachPoint(rect & area(), [&](Point cell) {
    const State state = cells_[indexOf(cell - area().origin())];
    if (state != 0) grid.set(cell, state);
  });
  return grid;
}

void ReferenceEngine::write(const Grid& cells) {
  forEachPoint(cells.area() & area(),
               [&](Point cell) { cells_[indexOf(cell - area().origin())] = cells.get(cell); });
  forgetChanges();
}

void ReferenceEngine::setRule(const Rule& rule) {
  rule_ = rule;
  forgetChanges();
}

void ReferenceEngine::forgetChanges() {
  nextRow_ = 0;
  turnover_.reset();
  unchangedGenerations_ = 0;
}

std::optional<Point> ReferenceEngine::joinedCell(Point cell) const {
  const auto [width, height] = topology_.size;
  auto [x, y] = cell;
  // -1 above the top or left of the left edge, 1 past the opposite edges, else 0.
  const Coord pastY = floorDiv(y, height);
  const Coord pastX = floorDiv(x, width);
  const Point nearest{std::clamp<Coord>(x, 0, width - 1), std::clamp<Coord>(y, 0, height - 1)};
  const bool corner = pastX != 0 && pastY != 0;
  switch (topology_.edge) {
    case Edge::Dead:
    case Edge::Grow:
      return std::nullopt;
    case Edge::Torus:
      x += pastY * topology_.shift.x;
      y += pastX * topology_.shift.y;
      break;
    case Edge::Klein:
      if (topology_.mirrorsTopAndBottom && pastY != 0) x = width - 1 - x - topology_.shift.x;
      if (!topology_.mirrorsTopAndBottom && pastX != 0) y = height - 1 - y - topology_.shift.y;
      break;
    case Edge::Cross:
      if (corner) return nearest;
      if (pastY != 0) x = width - 1 - x;
      if (pastX != 0) y = height - 1 - y;
      break;
    case Edge::Sphere:
      return corner ? nearest : Point{nearest.y, nearest.x};
  }
  return Point{floorMod(x, width), floorMod(y, height)};
}

bool ReferenceEngine::isAlive(Point cell) const {
  if (Rect::at({}, topology_.size).contains(cell)) return cells_[indexOf(cell)] == 1;
  const std::optional<Point> joined = joinedCell(cell);
  return joined && cells_[indexOf(*joined)] == 1;
}

// Under B0 empty space comes alive. With S8 it stays so, and is taken to have been from the start.
bool ReferenceEngine::backgroundIsAlive(bool oddGeneration) const {
  return rule_.table[0] && (rule_.table[kBlockCount - 1] || oddGeneration);
}

// Cells are stored as their difference from the background.
void ReferenceEngine::advanceRow(Coord y) {
  const bool background = backgroundIsAlive(odd_);
  const bool nextBackground = backgroundIsAlive(!odd_);
  // Three cells, one above another, as the right-hand column of a block.
  const auto column = [&](Coord x) {
    unsigned bits = 0;
    for (Coord row = y - 1; row <= y + 1; ++row) {
      bits = bits << 3 | static_cast<unsigned>(isAlive({x, row}) != background);
    }
    return bits;
  };
  unsigned block = column(-1) << 1 | column(0);
  for (Coord x = 0; x < topology_.size.width; ++x) {
    block = (block << 1 & 0b110'110'110) | column(x + 1);
    const bool lives = rule_.table[block] != nextBackground;
    next_[indexOf({x, y})] = rule_.nextState(cells_[indexOf({x, y})], lives);
  }
}

void ReferenceEngine::finishGeneration() {
  Turnover turnover;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    turnover.births += static_cast<unsigned>(cells_[i] == 0 && next_[i] != 0);
    turnover.deaths += static_cast<unsigned>(cells_[i] != 0 && next_[i] == 0);
  }
  turnover_ = turnover;
  unchangedGenerations_ = cells_ == next_ ? std::min(unchangedGenerations_ + 1, 2) : 0;
  cells_.swap(next_);
  odd_ = !odd_;
  nextRow_ = 0;
}

Generation ReferenceEngine::advance(Generation generations, Deadline deadline) {
  Generation done = 0;
  while (done < generations) {
    advanceRow(nextRow_++);
    if (nextRow_ == topology_.size.height) {
      finishGeneration();
      ++done;
    }
    if (nextRow_ % 16 == 0 && Clock::now() >= deadline) break;
  }
  return done;
}

Summary ReferenceEngine::summary() const {
  Summary summary;
  forEachPoint(area(), [&](Point cell) {
    const State state = cells_[indexOf(cell - area().origin())];
    if (state == 0) return;
    ++summary.population;
    summary.bounds = summary.bounds | Rect::cell(cell);
    summary.hash += hashIn(hashIn(hashIn(0, cell.x), cell.y), state);
  });
  summary.turnover = turnover_;
  summary.isStill = unchangedGenerations_ >= (rule_.alternates() ? 2 : 1);
  return summary;
}

}  // namespace lifescope
