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

// The row is taken in windows of 64 columns, which skip blank stretches. A window decides all its
// columns but the outer two, and looks up only those that have a cell in their neighbourhood.
void ShapeStepper::advanceRow(std::array<std::span<const Cell>, 3> rows, Coord y, int elapsed,
                              Shape& next) const {
  constexpr Word kDecided = lowBits(kWordBits - 1) & ~Word{1};
  const RuleTable& table = tables_.at(elapsed % 2);
  // Bit i of a word stands for the column `right - i`, which is the order of a configuration.
  Coord right = std::numeric_limits<Coord>::min();
  for (Coord leftmost = leftmostOf(rows); leftmost != kNoColumn; leftmost = leftmostOf(rows)) {
    right = std::max(right + kWordBits - 2, leftmost + kWordBits - 3);
    std::array<Word, 3> alive{};
    std::array<Word, 3> occupied{};
    std::array<State, kWordBits> own{};
    for (std::size_t i = 0; i < 3; ++i) {
      std::size_t passed = 0;  // The cells that the next window does not need.
      for (const Cell& cell : rows[i]) {
        if (cell.x > right) break;
        const auto state = static_cast<State>(cell.state & stateMask_);
        alive[i] |= static_cast<Word>(state == 1) << (right - cell.x);
        occupied[i] |= static_cast<Word>(state != 0) << (right - cell.x);
        if (i == 1) own[right - cell.x] = state;
        passed += cell.x < right - 1 ? 1 : 0;
      }
      rows[i] = rows[i].subspan(passed);
    }
    const Word any = alive[0] | alive[1] | alive[2];
    Word favoured = 0;
    for (Word left = (any | any << 1 | any >> 1) & kDecided; left != 0; left &= left - 1) {
      const int shift = std::countr_zero(left) - 1;
      const Word configuration =
          (alive[0] >> shift & 7) << 6 | (alive[1] >> shift & 7) << 3 | (alive[2] >> shift & 7);
      favoured |= static_cast<Word>(table[configuration]) << (shift + 1);
    }
    const Word mayAge = states_ > 2 ? occupied[1] & kDecided : 0;
    for (Word left = favoured | mayAge; left != 0;) {
      const int bit = 63 - std::countl_zero(left);
      left ^= Word{1} << bit;
      const Point cell{right - bit, y};
      const State state = nextState(cell, own[bit], (favoured >> bit & 1) != 0);
      if (state != 0) next.emplace_back(cell, state);
    }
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
