#pragma once

#include <string_view>

#include <bitset>
#include "life/core/error.h"
#include "life/rules/rule_tree.h"

namespace lifescope {

/// One line of a file's section, without its comment.
struct RuleLine {
  std::int64_t number = 0;
  std::string_view text;
};

/// Runs `read` on the line's text, and puts its number before any error.
template <typename Read>
void atLine(const RuleLine& line, Read read) {
  try {
    read(line.text);
  } catch (const InputError& error) {
    throw error.at("line {}", line.number);
  }
}

/// A `@TABLE`, with its bound variables and its symmetries spelt out.
struct TransitionTable {
  using StateSet = std::bitset<kMaxStates>;

  struct Transition {
    std::array<std::uint16_t, 9> sets{};  ///< For each input, one of `TransitionTable::sets`.
    State output = 0;
    /// Transitions that differ only by a symmetry share a group. Groups are numbered in order.
    std::uint32_t group = 0;
  };

  int states = 0;
  Neighbourhood neighbourhood = Neighbourhood::Moore;
  std::vector<std::size_t> inputs;  ///< Places in `Surroundings`: the centre, and then clockwise.
  std::vector<StateSet> sets;
  std::vector<Transition> transitions;

  /// The limit on `transitions`, at which they take about 300 MB as bit masks.
  std::size_t mostTransitions() const { return (std::size_t{1} << 28) / std::max(states, 64); }

  /// The next state of the middle cell. The first transition that matches wins, and with none the
  /// cell stays.
  State nextState(const Surroundings& cells) const;
};

/// Reads the lines of a @TABLE. Throws an `InputError` that names the line.
TransitionTable readTransitionTable(std::span<const RuleLine> lines);
/// Reads the lines of a @TREE. Throws an `InputError` that names the line.
RuleTree readRuleTree(std::span<const RuleLine> lines);

/// The table as a decision tree, or as masks if about a second's work does not give a tree.
RuleTree compileTable(const TransitionTable& table);
/// The table as a `RuleTree` that has masks.
RuleTree masksOfTable(const TransitionTable& table);

}  // namespace lifescope
