#include "life/engine/reference/reference_engine.h"

#include <set>

#include "life/rules/range/range_rule.h"

namespace lifescope {

EngineFactory referenceFactory(const std::shared_ptr<MemoryBudget>& memory) {
  return EngineFactory::onHost<ReferenceEngine>(kReferenceEngine, "CPU (one cell at a time)",
                                                memory);
}

ReferenceEngine::ReferenceEngine(const EngineSetup& setup, MemoryLease lease)
    : SynchronousEngine(setup),
      rule_(setup.rule),
      hasMarks_(setup.rule.marks() != Marks::None),
      area_(setup.topology.extent().moved(-setup.topology.origin())),
      lease_(std::move(lease)) {}

std::uint64_t ReferenceEngine::bytesFor(const EngineSetup& setup) {
  return 2 * kChunkBytes * Rect::at({}, setup.topology.size).inSquares(kChunkSide).size().cells();
}

Point ReferenceEngine::keyOf(Point cell) {
  return {floorDiv(cell.x, kChunkSide), floorDiv(cell.y, kChunkSide)};
}

Coord ReferenceEngine::indexOf(Point cell) {
  return (cell.y & (kChunkSide - 1)) * kChunkSide + (cell.x & (kChunkSide - 1));
}

Rect ReferenceEngine::cellsOf(Point key) const {
  return Rect::cell(key).scaled(kChunkSide) & area_;
}

template <typename Visit>
void ReferenceEngine::forEachCell(Point key, const Chunk& chunk, Visit visit) const {
  forEachPoint(cellsOf(key), [&](Point cell) {
    if (const State state = chunk[indexOf(cell)]; state != 0) visit(cell, state);
  });
}

std::vector<Rect> ReferenceEngine::pieces() const {
  std::vector<Rect> occupied;
  occupied.reserve(chunks_.size());
  for (const auto& [key, chunk] : chunks_) {
    occupied.push_back(cellsOf(key).moved(topology().origin()));
  }
  return piecesUnder(occupied, topology().origin(), topology().extent());
}

Grid ReferenceEngine::read(const Rect& rect) const {
  Grid grid(rect, rule_.planes());
  const Point origin = topology().origin();
  forEachPoint((rect.moved(-origin) & area_).inSquares(kChunkSide), [&](Point key) {
    const auto found = chunks_.find(key);
    if (found == chunks_.end()) return;
    forEachCell(key, found->second,
                [&](Point cell, State state) { grid.set(cell + origin, state); });
  });
  return grid;
}

void ReferenceEngine::makeRoom(std::size_t chunks) {
  if (!topology().isBounded()) lease_.resize(chunks * kChunkBytes, kPatternSubject);
}

void ReferenceEngine::reserve(std::span<const Rect> pieces) {
  std::size_t chunks = chunks_.size() + next_.size();
  for (const Rect& piece : pieces) {
    chunks += piece.moved(-topology().origin()).inSquares(kChunkSide).size().cells();
  }
  makeRoom(chunks);
}

void ReferenceEngine::write(const Grid& cells) {
  noteChange();
  const Point origin = topology().origin();
  const Rect target = cells.area().moved(-origin) & area_;
  forEachPoint(target.inSquares(kChunkSide), [&](Point key) {
    Chunk& chunk = chunks_[key];
    forEachPoint(cellsOf(key) & target,
                 [&](Point cell) { chunk[indexOf(cell)] = cells.get(cell + origin); });
    if (chunk == Chunk{}) chunks_.erase(key);
  });
}

void ReferenceEngine::setRule(const Rule& rule) {
  rule_ = rule;
  lookedUp_.clear();
  noteChange();
}

void ReferenceEngine::noteChange() {
  next_.clear();
  toCompute_.clear();
  turnover_.reset();
  unchangedGenerations_ = 0;
  dropSummaries();
}

std::optional<Point> ReferenceEngine::joinedCell(Point cell) const {
  const Topology& grid = topology();
  const auto [width, height] = grid.size;
  auto [x, y] = cell;
  // -1 above the top or left of the left edge, 1 past the opposite edges, else 0.
  const Coord pastY = height > 0 ? floorDiv(y, height) : 0;
  const Coord pastX = width > 0 ? floorDiv(x, width) : 0;
  if (pastX == 0 && pastY == 0) return cell;
  const Point nearest{x - pastX, y - pastY};
  const bool corner = pastX != 0 && pastY != 0;
  switch (grid.edge) {
    case Edge::Dead:
    case Edge::Grow:
      return std::nullopt;
    case Edge::Torus:
      x += pastY * grid.shift.x;
      y += pastX * grid.shift.y;
      break;
    case Edge::Klein:
      if (grid.mirrorsTopAndBottom && pastY != 0) x = width - 1 - x - grid.shift.x;
      if (!grid.mirrorsTopAndBottom && pastX != 0) y = height - 1 - y - grid.shift.y;
      break;
    case Edge::Cross:
      if (corner) return nearest;
      if (pastY != 0) x = width - 1 - x;
      if (pastX != 0) y = height - 1 - y;
      break;
    case Edge::Sphere:
      return corner ? nearest : Point{nearest.y, nearest.x};
  }
  return Point{width > 0 ? floorMod(x, width) : x, height > 0 ? floorMod(y, height) : y};
}

State ReferenceEngine::stateAt(Point cell) const {
  const std::optional<Point> joined = joinedCell(cell);
  if (!joined) return 0;
  const auto found = chunks_.find(keyOf(*joined));
  return found == chunks_.end() ? State{0} : found->second[indexOf(*joined)];
}

void ReferenceEngine::beginGeneration() {
  std::set<Point> keys;
  if (topology().isBounded()) {
    forEachPoint(area_.inSquares(kChunkSide), [&](Point key) { keys.insert(key); });
  } else {
    for (const auto& [key, chunk] : chunks_) {
      keys.insert(key);
      if (rule_.isRanged()) {
        const Rect reached = cellsOf(key).grown(rule_.range()) & area_;
        forEachPoint(reached.inSquares(kChunkSide), [&](Point near) { keys.insert(near); });
        continue;
      }
      const Rect inner = cellsOf(key).grown(-1);
      forEachCell(key, chunk, [&](Point cell, State /*state*/) {
        if (inner.contains(cell)) return;
        forEachPoint(kAround, [&](Point offset) {
          if (const auto neighbour = joinedCell(cell + offset)) keys.insert(keyOf(*neighbour));
        });
      });
    }
  }
  makeRoom(chunks_.size() + keys.size());
  toCompute_.assign(keys.begin(), keys.end());
  nextTurnover_ = {};
}

// Under B0 empty space comes alive. With S8 it stays so, and is taken to have been from the start.
bool ReferenceEngine::backgroundIsAlive(Generation when) const {
  if (const auto* ranged = rule_.as<RangeRule>()) {
    return ranged->hasB0() && (ranged->lives(true, ranged->fullTotal()) || when % 2 == 1);
  }
  const LifeLikeRule* lifeLike = rule_.lifeLike();
  return lifeLike != nullptr && lifeLike->table()[0] &&
         (lifeLike->table()[kConfigurationCount - 1] || when % 2 == 1);
}

State ReferenceEngine::lookUp(Point cell) {
  constexpr std::size_t kMostRemembered = 1 << 18;
  Surroundings around{};
  std::size_t place = 0;
  forEachPoint(kAround, [&](Point offset) { around.at(place++) = stateAt(cell + offset); });
  if (lookedUp_.size() == kMostRemembered) lookedUp_.clear();
  const auto [known, isNew] = lookedUp_.try_emplace(around);
  if (isNew) known->second = rule_.nextState(around, false).value();
  return known->second;
}

std::vector<int> ReferenceEngine::totalsOf(const RangeRule& rule, Point key) const {
  const Rect cells = cellsOf(key);
  const Coord range = rule_.range();
  const Rect square = Rect::cell({}).grown(range);
  std::vector<int> weights;
  forEachPoint(square, [&](Point offset) { weights.push_back(rule.weightAt(offset)); });
  const bool isTriangular = rule.neighbourhood() == Neighbourhood::Triangular;
  std::vector<int> totals(kChunkSide * kChunkSide, rule.emptyTotal());
  forEachPoint(cells.grown(range), [&](Point source) {
    const int factor = rule.weightOfState(stateAt(source)) - rule.weightOfState(0);
    if (factor == 0) return;
    forEachPoint(square.moved(source) & cells, [&](Point cell) {
      Point offset = source - cell;
      if (isTriangular && floorMod(cell.x + cell.y, 2) == 1) offset.y = -offset.y;
      totals[indexOf(cell)] +=
          factor * weights[(offset.y + range) * square.width + offset.x + range];
    });
  });
  return totals;
}

State ReferenceEngine::nextInRange(const RangeRule& rule, Point cell, int total) const {
  const bool background = backgroundIsAlive(generation());
  const State own = stateAt(cell);
  const bool isAlive = (hasMarks_ ? own % 2 == 1 : own == 1) != background;
  const bool lives = rule.lives(isAlive, background ? rule.fullTotal() - total : total) !=
                     backgroundIsAlive(generation() + 1);
  if (!hasMarks_) return agedState(own, lives, rule.states());
  std::uint32_t neighbours = 0;
  forEachPoint(kAround, [&](Point offset) { neighbours |= 1U << stateAt(cell + offset); });
  return nextMarkedState(rule.spec().marks, own, lives, neighbours);
}

// Cells are stored as their difference from the background.
void ReferenceEngine::advanceChunk(Point key) {
  const bool background = backgroundIsAlive(generation());
  const bool nextBackground = backgroundIsAlive(generation() + 1);
  const Rect cells = cellsOf(key);
  const auto found = chunks_.find(key);
  const Chunk now = found == chunks_.end() ? Chunk{} : found->second;
  // Three cells, one above another, as the right-hand column of a configuration.
  const auto column = [&](Coord x, Coord y) {
    unsigned bits = 0;
    for (Point cell{x, y - 1}; cell.y <= y + 1; ++cell.y) {
      const State state = cells.contains(cell) ? now[indexOf(cell)] : stateAt(cell);
      bits = bits << 3 | static_cast<unsigned>((state == 1) != background);
    }
    return bits;
  };
  const auto* ranged = rule_.as<RangeRule>();
  const auto* lifeLike = rule_.as<LifeLikeRule>();
  const int states = rule_.states();
  const std::vector<int> totals = ranged != nullptr ? totalsOf(*ranged, key) : std::vector<int>();
  const auto nextOf = [&](Point cell, unsigned configuration) {
    if (ranged != nullptr) return nextInRange(*ranged, cell, totals[indexOf(cell)]);
    if (lifeLike == nullptr) return lookUp(cell);
    return agedState(now[indexOf(cell)], lifeLike->table()[configuration] != nextBackground,
                     states);
  };
  Chunk next{};
  Turnover turnover = nextTurnover_;
  for (Coord y = cells.y; y < cells.bottom(); ++y) {
    unsigned configuration = column(cells.x - 1, y) << 1 | column(cells.x, y);
    for (Coord x = cells.x; x < cells.right(); ++x) {
      configuration = (configuration << 1 & 0b110'110'110) | column(x + 1, y);
      const Coord index = indexOf({x, y});
      next[index] = nextOf({x, y}, configuration);
      turnover.births += static_cast<unsigned>(!isCounted(now[index]) && isCounted(next[index]));
      turnover.deaths += static_cast<unsigned>(isCounted(now[index]) && !isCounted(next[index]));
    }
  }
  if (next != Chunk{}) next_.emplace(key, next);
  nextTurnover_ = turnover;
}

void ReferenceEngine::finishGeneration() {
  turnover_ = nextTurnover_;
  unchangedGenerations_ = chunks_ == next_ ? std::min(unchangedGenerations_ + 1, 2) : 0;
  chunks_ = std::exchange(next_, {});
  setGeneration(generation() + 1);
}

void ReferenceEngine::advanceTo(Generation end, Deadline deadline, Counting /*counting*/) {
  while (generation() < end) {
    if (toCompute_.empty()) beginGeneration();
    if (!toCompute_.empty()) {
      advanceChunk(toCompute_.back());
      toCompute_.pop_back();
    }
    if (toCompute_.empty()) finishGeneration();
    if (Clock::now() >= deadline) return;
  }
}

Summary ReferenceEngine::summary() const {
  Summary summary;
  summary.generation = generation();
  for (const auto& [key, chunk] : chunks_) {
    forEachCell(key, chunk, [&](Point cell, State state) {
      ++(isCounted(state) ? summary.population : summary.marks);
      summary.bounds = summary.bounds | Rect::cell(cell + topology().origin());
      summary.hash += hashIn(hashIn(hashIn(0, cell.x), cell.y), state);
    });
  }
  summary.turnover = turnover_;
  summary.isStill = unchangedGenerations_ >= (rule_.alternates() ? 2 : 1);
  return summary;
}

}  // namespace lifescope
