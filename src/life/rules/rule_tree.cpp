#include "life/rules/rule_tree.h"

#include <numeric>
#include <set>
#include <utility>

#include "life/core/error.h"
#include "life/core/text.h"

namespace lifescope {

std::uint32_t RuleTreeBuilder::addRow(const std::vector<std::uint32_t>& row) {
  const auto [known, isNew] =
      places_.try_emplace(row, static_cast<std::uint32_t>(tree_.entries.size()));
  if (!isNew) return known->second;
  if (tree_.entries.size() + row.size() > RuleTree::kMostEntries) {
    throw InputError("its decision tree would have more than {} entries",
                     withCommas(RuleTree::kMostEntries));
  }
  tree_.entries.insert(tree_.entries.end(), row.begin(), row.end());
  return known->second;
}

RuleTree RuleTreeBuilder::finish(std::uint32_t root) && {
  tree_.root = root;
  tree_.hasBirths = canGiveBirth(tree_);
  return std::move(tree_);
}

bool canGiveBirth(const RuleTree& tree) {
  std::set<std::uint32_t> reached{tree.root};
  for (const std::size_t place : tree.inputs) {
    std::set<std::uint32_t> next;
    for (const std::uint32_t at : reached) {
      const auto row = tree.entries.begin() + at;
      next.insert(row, row + (place == kCentrePlace ? 1 : tree.states));
    }
    reached = std::move(next);
  }
  return *reached.rbegin() != 0;
}

RuleTree treeOfLaw(int states, Neighbourhood neighbourhood, const Law& law,
                   const NeighbourKind& kindOf) {
  const std::vector<std::size_t> inputs = centreAndNeighbours(neighbourhood);
  RuleTreeBuilder builder(states, inputs);
  Surroundings cells{};
  std::vector<std::vector<State>> kinds(inputs.size(), std::vector<State>(states));
  std::iota(kinds[0].begin(), kinds[0].end(), State{0});
  const std::function<std::uint32_t(std::size_t)> subtree =
      [&](std::size_t depth) -> std::uint32_t {
    if (depth == inputs.size()) return law(cells);
    for (std::size_t later = 1; depth == 1 && later < inputs.size(); ++later) {
      std::ranges::transform(kinds[0], kinds[later].begin(), [&](State state) {
        return kindOf(cells[kCentrePlace], inputs[later], state);
      });
    }
    constexpr std::uint32_t kUnknown = ~0U;
    std::vector<std::uint32_t> ofKind(states, kUnknown);
    std::vector<std::uint32_t> row(states);
    for (int state = 0; state < states; ++state) {
      const State kind = cells.at(inputs[depth]) = kinds[depth][state];
      if (ofKind[kind] == kUnknown) ofKind[kind] = subtree(depth + 1);
      row[state] = ofKind[kind];
    }
    return builder.addRow(row);
  };
  const std::uint32_t root = subtree(0);
  return std::move(builder).finish(root);
}

bool followsLaw(const RuleTree& tree, const Law& law, const NeighbourKind& kindOf) {
  constexpr std::size_t kMostPaths = 200'000;
  if (tree.hasMasks) return false;
  std::vector<std::size_t> places = tree.inputs;
  for (std::size_t place = 0; place < 9; ++place) {
    if (std::ranges::count(places, place) == 0) places.push_back(place);
  }
  // Each place in the tree, with the kinds of cells that lead there.
  std::set<std::pair<std::uint32_t, Surroundings>> paths{{tree.root, {}}};
  for (std::size_t depth = 0; depth < places.size(); ++depth) {
    const std::size_t place = places[depth];
    for (auto [at, cells] : std::exchange(paths, {})) {
      for (int state = 0; state < tree.states; ++state) {
        const auto cell = static_cast<State>(state);
        cells.at(place) = place == kCentrePlace ? cell : kindOf(0, place, cell);
        paths.emplace(depth < tree.inputs.size() ? tree.entries[at + state] : at, cells);
      }
      if (paths.size() > kMostPaths) return false;
    }
  }
  return std::ranges::all_of(
      paths, [&](const auto& path) { return std::cmp_equal(path.first, law(path.second)); });
}

}  // namespace lifescope
