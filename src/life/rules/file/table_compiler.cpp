// From a table to a tree. Going down the tree, each input's state strikes out the transitions that
// do not allow it. What is left of the others, in their order, decides the whole subtree, so equal
// lists share one. Lists are kept short by dropping what can never win: a transition whose rest
// equals an earlier one's, and all that follow one that matches anything.
#include <unordered_map>

#include "life/rules/file/transition_table.h"

namespace lifescope {
namespace {

class TableCompiler {
 public:
  explicit TableCompiler(const TransitionTable& table)
      : states_(table.states),
        inputs_(table.inputs.size()),
        sets_(table.sets),
        builder_(table.states, table.inputs) {
    TransitionTable::StateSet all;
    for (int state = 0; state < states_; ++state) all.set(state);
    const auto numberOf = [&](const TransitionTable::StateSet& set) {
      const auto found = std::ranges::find(sets_, set) - sets_.begin();
      if (found == std::ssize(sets_)) sets_.push_back(set);
      return static_cast<std::uint32_t>(found);
    };
    anyState_ = numberOf(all);
    for (const TransitionTable::Transition& transition : table.transitions) {
      std::uint32_t rest = kNothingLeft;
      for (std::size_t i = inputs_; i-- > 0;) rest = restOf(transition.sets.at(i), rest);
      outputs_.resize(transition.group + 1, transition.output);
      whole_.push_back({transition.group, rest});
    }
    // With no match, a cell stays.
    std::uint32_t anything = kNothingLeft;
    for (std::size_t i = 1; i < inputs_; ++i) anything = restOf(anyState_, anything);
    for (int state = 0; state < states_; ++state) {
      whole_.push_back({static_cast<std::uint32_t>(outputs_.size()),
                        restOf(numberOf(TransitionTable::StateSet().set(state)), anything)});
      outputs_.push_back(static_cast<State>(state));
    }
    lastSeen_.resize(rests_.size());
  }

  RuleTree compile() && {
    const std::uint32_t root = subtree(whole_, 0);
    return std::move(builder_).finish(root);
  }

 private:
  static constexpr std::uint32_t kNothingLeft = 0;
  /// The work after which a table becomes bit masks instead. It takes about a second and 400 MB.
  static constexpr std::uint64_t kMostSteps = 400'000'000;
  static constexpr std::uint64_t kStepsPerKeptCandidate = 8;

  /// The inputs of a transition from some input on.
  struct Rest {
    std::uint32_t set;
    std::uint32_t next;
    bool matchesAnything;
  };
  struct Candidate {
    std::uint32_t group;
    std::uint32_t rest;
    friend bool operator==(const Candidate&, const Candidate&) = default;
    friend bool operator<(const Candidate& a, const Candidate& b) {
      return std::pair(a.group, a.rest) < std::pair(b.group, b.rest);
    }
  };
  using Candidates = std::vector<Candidate>;

  std::uint32_t restOf(std::uint32_t set, std::uint32_t next) {
    const auto [known, isNew] = restNumbers_.try_emplace(std::uint64_t{set} << 32 | next,
                                                         static_cast<std::uint32_t>(rests_.size()));
    if (isNew) rests_.push_back({set, next, set == anyState_ && rests_[next].matchesAnything});
    return known->second;
  }

  void spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > kMostSteps) {
      throw InputError("the decision tree takes too long to make");
    }
  }

  Candidates narrowed(const Candidates& candidates, int state) {
    spend(candidates.size() + 20);
    ++round_;
    Candidates left;
    for (const Candidate& candidate : candidates) {
      const Rest& rest = rests_[candidate.rest];
      if (!sets_[rest.set][state] || std::exchange(lastSeen_[rest.next], round_) == round_) {
        continue;
      }
      left.push_back({candidate.group, rest.next});
      if (rests_[rest.next].matchesAnything) break;
    }
    spend(kStepsPerKeptCandidate * left.size());
    std::sort(left.begin(), left.end());  // Within a group, the order means nothing.
    return left;
  }

  std::uint32_t subtree(const Candidates& candidates, std::size_t input) {
    if (input == inputs_) return outputs_[candidates.front().group];
    if (const auto known = subtrees_.find(candidates); known != subtrees_.end()) {
      return known->second;
    }
    std::vector<std::uint32_t> row(states_);
    Candidates last;
    for (int state = 0; state < states_; ++state) {
      Candidates left = narrowed(candidates, state);
      row[state] = state > 0 && left == last ? row[state - 1] : subtree(left, input + 1);
      last = std::move(left);
    }
    return subtrees_[candidates] = builder_.addRow(row);
  }

  int states_;
  std::size_t inputs_;
  std::vector<TransitionTable::StateSet> sets_;
  RuleTreeBuilder builder_;
  std::uint32_t anyState_ = 0;
  std::vector<Rest> rests_{{0, 0, true}};
  std::unordered_map<std::uint64_t, std::uint32_t> restNumbers_;
  std::vector<State> outputs_;  ///< For each group.
  Candidates whole_;
  std::map<Candidates, std::uint32_t> subtrees_;
  /// For each rest, the last round of narrowing that kept it.
  std::vector<std::uint32_t> lastSeen_;
  std::uint32_t round_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

RuleTree compileTable(const TransitionTable& table) {
  try {
    return TableCompiler(table).compile();
  } catch (const InputError&) {
    return masksOfTable(table);
  }
}

}  // namespace lifescope
