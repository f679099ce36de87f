#include "life/algebra/pattern_value.h"

#include "life/algebra/small_run.h"
#include "life/core/text.h"
#include "life/formats/state_mapping.h"
#include "life/quadtree/tree_editing.h"
#include "life/world/edges.h"
#include "life/world/world.h"

namespace lifescope {
namespace {

Shape combinedLists(const Shape& first, const Shape& second, Combination combination) {
  const auto isBefore = [](Point a, Point b) { return a < b; };
  Shape result;
  const auto out = std::back_inserter(result);
  switch (combination) {
    case Combination::Either:
      std::ranges::set_union(second, first, out, isBefore);
      break;
    case Combination::Both:
      std::ranges::set_intersection(first, second, out, isBefore);
      break;
    case Combination::OneOnly:
      std::ranges::set_symmetric_difference(first, second, out, isBefore);
      break;
    case Combination::FirstOnly:
      std::ranges::set_difference(first, second, out, isBefore);
      break;
  }
  return result;
}

Quad combinedTrees(QuadStore& store, Quad first, Quad second, Combination combination) {
  if (combination == Combination::Either) return blended(store, first, second, Blend::Overlay);
  const Quad firstOnly = blended(store, first, second, Blend::Erase);
  if (combination == Combination::FirstOnly) return firstOnly;
  if (combination == Combination::Both) return blended(store, first, firstOnly, Blend::Erase);
  return blended(store, firstOnly, blended(store, second, first, Blend::Erase), Blend::Overlay);
}

void checkEvenGeneration(const Rule& rule, Generation generation) {
  if (!rule.alternates() || generation % 2 == 0) return;
  throw InputError("under {}, whose background flashes, a pattern holds only even generations",
                   rule.text());
}

/// A tree of its own for `cells`, less those in states from `states` up.
Task<CellTree> cellTreeOf(const CellSource& cells, int states) {
  QuadStore store(states);
  MemoryLease lease(hostBudget());
  const Quad root = co_await copyCells(store, cells, lease);
  co_return CellTree::copyOf({&store, root.id, root.level});
}

}  // namespace

Task<PatternValue> PatternValue::of(Rule rule, const CellSource& cells) {
  std::optional<Shape> few = co_await listUpTo(cells, kMostListed);
  if (few) co_return PatternValue(std::move(rule), std::move(*few));
  CellTree many = co_await cellTreeOf(cells, rule.states());
  co_return PatternValue(std::move(rule), std::make_shared<CellTree>(std::move(many)));
}

Task<PatternValue> PatternValue::of(const Metadata& metadata, const CellSource& cells) {
  checkEvenGeneration(metadata.rule, metadata.generation);
  PatternValue value = co_await of(metadata.rule, cells);
  const Point shift = shiftBetweenGrids(metadata.rule, metadata.topology.origin(), {});
  if (shift == Point{}) co_return value;
  co_return co_await value.transformed(Orientation(), shift);
}

const Shape* PatternValue::list() const {
  const auto* listed = dynamic_cast<const CellList*>(cells_.get());
  return listed != nullptr ? &listed->cells() : nullptr;
}

Population PatternValue::cellCount() const {
  return list() != nullptr ? list()->size() : tree().count().population;
}

Snapshot PatternValue::snapshot() const {
  Snapshot result{{}, cells_, list() != nullptr ? list()->size() * sizeof(Cell) : tree().bytes()};
  result.metadata.rule = rule_;
  return result;
}

Population PatternValue::population() const {
  if (rule_.marks() == Marks::None) return cellCount();
  if (list() == nullptr) return tree().count().odd;
  return std::ranges::count_if(*list(), [](const Cell& cell) { return cell.state % 2 == 1; });
}

std::uint64_t PatternValue::hash() const {
  if (list() == nullptr) return tree().count().hash;
  std::uint64_t sum = 0;
  for (const Cell& cell : *list()) sum = hashIn(hashIn(hashIn(sum, cell.x), cell.y), cell.state);
  return sum;
}

Task<PatternValue> PatternValue::transformed(Orientation orientation, Point by) const {
  const Rect box = cells_->bounds();
  if (box.empty()) co_return *this;
  if (!kPlane.contains(orientation.of(box).moved(by))) {
    throw InputError("a cell would lie more than {} from the origin", withCommas(kMaxCoordinate));
  }
  if (list() == nullptr) {
    const FrozenCells turned = co_await turnedCopyOf(*cells_, orientation, by, hostBudget());
    co_return PatternValue(rule_, turned.cells);
  }
  Shape turned = *list();
  for (Cell& cell : turned) cell = Cell(orientation(cell) + by, cell.state);
  if (orientation != Orientation{}) std::sort(turned.begin(), turned.end());
  co_return PatternValue(rule_, std::move(turned));
}

Task<PatternValue> PatternValue::combined(PatternValue other, Combination combination) const {
  if (rule_ != other.rule_) {
    throw InputError("the patterns have different rules, {} and {}", rule_.text(),
                     other.rule_.text());
  }
  if (list() != nullptr && other.list() != nullptr) {
    const PatternValue listed(rule_, combinedLists(*list(), *other.list(), combination));
    if (listed.cellCount() <= kMostListed) co_return listed;
    co_return co_await of(rule_, listed.cells());
  }
  QuadStore store(rule_.states());
  MemoryLease lease(hostBudget());
  const Quad first = co_await copyCells(store, *cells_, lease);
  const Quad second = co_await copyCells(store, *other.cells_, lease);
  const Quad root = combinedTrees(store, first, second, combination);
  const CellTree result(std::move(store), root);
  co_return co_await of(rule_, result);
}

Task<PatternValue> PatternValue::advanced(Generation generations, EngineFactory factory) const {
  checkEvenGeneration(rule_, generations);
  const Snapshot start = snapshot();
  World world = co_await World::create(start.metadata, *cells_, std::move(factory));
  co_await world.run(generations);
  co_return co_await of(rule_, world.cells());
}

std::optional<PatternValue> PatternValue::advancedAtOnce(Generation generations) const {
  checkEvenGeneration(rule_, generations);
  std::optional<Shape> cells =
      list() != nullptr ? runSmall(*list(), rule_, generations) : std::nullopt;
  if (!cells || cells->size() > kMostListed) return std::nullopt;
  return PatternValue(rule_, std::move(*cells));
}

Task<PatternValue> PatternValue::under(Rule rule) const {
  bool hasAllStates = true;
  if (list() != nullptr) {
    const auto isLacking = [&](const Cell& cell) { return cell.state >= rule.states(); };
    hasAllStates = std::ranges::none_of(*list(), isLacking);
  } else if (rule.states() < rule_.states()) {
    const CellTree kept = co_await cellTreeOf(*cells_, rule.states());
    hasAllStates = kept.count().population == cellCount();
  }
  if (!hasAllStates && rule_.marks() == Marks::None) {
    throw InputError("the pattern has cells in states that {} lacks, whose last is {}", rule.text(),
                     rule.states() - 1);
  }
  const FrozenCells own{cells_};
  const FrozenCells converted = co_await convertedCells(own, rule_, rule);
  // A tree is built for one number of states, so it is copied even if no cell has changed.
  if (converted.cells == cells_ && list() != nullptr) co_return PatternValue(rule, cells_);
  co_return co_await of(rule, *converted.cells);
}

bool operator==(const PatternValue& a, const PatternValue& b) {
  if (a.rule_ != b.rule_ || a.cellCount() != b.cellCount()) return false;
  if (a.list() != nullptr) return *a.list() == *b.list();
  if (a.hash() != b.hash()) return false;
  QuadStore store(a.rule_.states());
  return trimmed(store, copyTree(store, *a.tree().tree())) ==
         trimmed(store, copyTree(store, *b.tree().tree()));
}

}  // namespace lifescope
