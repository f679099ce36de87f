// For each state of the centre, each bit of the next state is a table over the neighbours in state
// 1, like that of a life-like rule. Few of those tables differ, and each is searched for once. The
// centre's own bits then choose among them.
#include "life/rules/file/table_circuit.h"

#include <set>

#include "life/rules/life_like/life_like_circuit.h"

namespace lifescope {
namespace {

/// Each table takes some milliseconds to search for.
constexpr std::size_t kMostSearchedTables = 6;
constexpr std::size_t kMostTableGates = 400;

bool seesOnlyStateOne(const RuleTree& tree) {
  std::set<std::uint32_t> reached{tree.root};
  for (const std::size_t place : tree.inputs) {
    for (const std::uint32_t at : std::exchange(reached, {})) {
      const std::span row = std::span(tree.entries).subspan(at, tree.states);
      const auto isLikeDead = [&](std::uint32_t entry) { return entry == row[0]; };
      if (place != kCentrePlace && !std::ranges::all_of(row.subspan(2), isLikeDead)) return false;
      reached.insert(row.begin(), row.end());
    }
  }
  return true;
}

/// For each plane, the bit of the next state of a cell in state `own`.
std::vector<RuleTable> tablesOfState(const RuleTree& tree, State own) {
  std::vector<RuleTable> tables(planesFor(tree.states));
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    Surroundings cells = surroundingsOf(configuration);
    cells[kCentrePlace] = own;
    const State next = tree.nextState(cells);
    for (std::size_t plane = 0; plane < tables.size(); ++plane) {
      tables[plane][configuration] = (next >> plane & 1) != 0;
    }
  }
  return tables;
}

/// The signal among `ofState` that belongs to the centre's state. States past its end never occur.
Signal addChoiceByState(CircuitBuilder& builder, std::span<const Signal> ofState) {
  if (ofState.size() == 1) return ofState[0];
  const std::size_t half = std::bit_floor(ofState.size() - 1);
  const Signal bit = planeInput(std::countr_zero(half));
  const Signal clear = addChoiceByState(builder, ofState.first(half));
  const Signal set = addChoiceByState(builder, ofState.subspan(half));
  if (clear == set) return clear;
  if (set == kOneInput) return builder.either(clear, bit);
  return builder.either(builder.butNot(clear, bit), builder.both(set, bit));
}

}  // namespace

std::optional<Circuit> circuitOfTable(const RuleTree& tree, Neighbourhood neighbourhood) {
  if (tree.hasMasks || !seesOnlyStateOne(tree)) return std::nullopt;
  CircuitBuilder builder;
  std::vector<std::pair<RuleTable, Signal>> known{{RuleTable(), kZeroInput}};
  std::vector<Signals> choices(planesFor(tree.states));
  for (int own = 0; own < tree.states; ++own) {
    const std::vector<RuleTable> tables = tablesOfState(tree, static_cast<State>(own));
    for (std::size_t plane = 0; plane < tables.size(); ++plane) {
      // A table that is set with no neighbours would be taken for B0, so its opposite is built.
      const bool isOpposite = tables[plane][0];
      const RuleTable table = isOpposite ? ~tables[plane] : tables[plane];
      auto found = std::ranges::find(known, table, &std::pair<RuleTable, Signal>::first);
      if (found == known.end()) {
        if (known.size() > kMostSearchedTables) return std::nullopt;
        found = known.emplace(found, table, addTable(builder, LifeLikeRule(table, neighbourhood)));
      }
      choices[plane].push_back(isOpposite ? builder.butNot(kOneInput, found->second)
                                          : found->second);
    }
  }
  Signals outputs;
  for (const Signals& ofState : choices) outputs.push_back(addChoiceByState(builder, ofState));
  Circuit circuit = builder.finish(outputs);
  if (circuit.gates.size() > kMostTableGates) return std::nullopt;
  return circuit;
}

}  // namespace lifescope
