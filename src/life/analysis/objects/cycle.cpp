#include "life/analysis/objects/cycle.h"

#include <algorithm>
#include <limits>

namespace lifescope {
namespace {

/// A shape that spreads this much beyond its first size is taken not to come back.
constexpr Coord kMostSpread = 48;
constexpr Coord kNoColumn = std::numeric_limits<Coord>::max();

Coord leftmostOf(const std::array<std::span<const Cell>, 3>& rows) {
  Coord x = kNoColumn;
  for (const std::span<const Cell> row : rows) x = row.empty() ? x : std::min(x, row[0].x);
  return x;
}

/// Removes the cells of row `y` from the front of `cells`, and gives them.
std::span<const Cell> takeRow(std::span<const Cell>& cells, Coord y) {
  std::size_t count = 0;
  while (count < cells.size() && cells[count].y == y) ++count;
  return std::exchange(cells, cells.subspan(count)).first(count);
}

}  // namespace

ShapeStepper::ShapeStepper(const Rule& rule, bool oddGeneration)
    : tables_{rule.lifeLikeBase()->storedTable(oddGeneration),
              rule.lifeLikeBase()->storedTable(!oddGeneration)},
      states_(rule.lifeLikeBase()->states()),
      stateMask_(rule.marks() == Marks::None ? 0xFF : 1),
      neighbours_(neighbourBits(rule.neighbourhood())) {}

ShapeStepper ShapeStepper::confined(const Rect& extent, Shape walls) const {
  ShapeStepper stepper = *this;
  stepper.extent_ = extent;
  stepper.walls_ = std::move(walls);
  return stepper;
}

bool ShapeStepper::canLive(Point cell) const {
  return extent_.contains(cell) && (walls_.empty() || findCell(walls_, cell) == nullptr);
}

State ShapeStepper::nextState(Point cell, State own, bool isFavoured) const {
  if (own == 0) return isFavoured && canLive(cell) ? 1 : 0;
  if (own > 1 || !isFavoured) return agedState(own, false, states_);
  if (walls_.empty()) return 1;
  bool touchesWall = false;
  forEachPoint(kAround, [&](Point offset) {
    touchesWall = touchesWall || ((neighbours_ & configurationBit(offset)) != 0 &&
                                  findCell(walls_, cell + offset) != nullptr);
  });
  return touchesWall ? 0 : 1;
}

// A 3x3 window slides along the row. Column `x` enters it on the right, and it skips blank
// stretches.
void ShapeStepper::advanceRow(std::array<std::span<const Cell>, 3> rows, Coord y, int elapsed,
                              Shape& next) const {
  constexpr unsigned kRightTwoColumns = 0b011'011'011;
  const RuleTable& table = tables_.at(elapsed % 2);
  unsigned configuration = 0;
  State own = 0;
  for (Coord x = leftmostOf(rows); x != kNoColumn;) {
    configuration = (configuration & kRightTwoColumns) << 1;
    const auto enter = [&](std::span<const Cell>& row, unsigned bit) {
      if (row.empty() || row[0].x != x) return State{0};
      const auto state = static_cast<State>(row[0].state & stateMask_);
      configuration |= state == 1 ? bit : 0;
      row = row.subspan(1);
      return state;
    };
    enter(rows[0], configurationBit({1, -1}));
    const State entering = enter(rows[1], configurationBit({1, 0}));
    enter(rows[2], configurationBit({1, 1}));
    if (const bool isFavoured = table[configuration]; isFavoured || own != 0) {
      const Point centre{x - 1, y};
      const State state = nextState(centre, own, isFavoured);
      if (state != 0) next.emplace_back(centre, state);
    }
    own = entering;
    x = (configuration & kRightTwoColumns) != 0 || own != 0 ? x + 1 : leftmostOf(rows);
  }
}

Shape ShapeStepper::advance(const Shape& shape, int elapsed) const {
  Shape next;
  next.reserve(shape.size() + shape.size() / 2);
  std::array<std::span<const Cell>, 3> rows;
  std::span<const Cell> below = shape;
  for (Coord y = 0; !below.empty() || !rows[1].empty() || !rows[2].empty(); ++y) {
    if (rows[1].empty() && rows[2].empty()) y = below[0].y - 1;
    rows = {rows[1], rows[2], takeRow(below, y + 1)};
    advanceRow(rows, y, elapsed, next);
  }
  return next;
}

Rect Cycle::envelope() const {
  Rect box;
  for (const Shape& phase : phases) box = box | boundsOf(phase);
  return box;
}

Shape Cycle::after(std::int64_t generations) const {
  return moved(phases[floorMod(generations, period())],
               displacement * floorDiv(generations, period()));
}

std::optional<Cycle> findCycle(const Shape& shape, const ShapeStepper& stepper, int maxPeriod) {
  const Rect first = boundsOf(shape);
  Cycle cycle{{shape}, {}};
  while (!shape.empty() && cycle.period() <= maxPeriod) {
    Shape next = stepper.advance(cycle.phases.back(), cycle.period() - 1);
    const Rect box = boundsOf(next);
    const bool stuck = cycle.period() > 2 && next == cycle.phases[cycle.phases.size() - 2];
    if (next.empty() || stuck) break;
    if (box.width > first.width + kMostSpread || box.height > first.height + kMostSpread) break;
    cycle.displacement = next[0] - shape[0];
    const bool sameParity = !stepper.alternates() || cycle.period() % 2 == 0;
    if (sameParity && next.size() == shape.size() && next == moved(shape, cycle.displacement)) {
      return cycle;
    }
    cycle.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

}  // namespace lifescope
