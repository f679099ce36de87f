#pragma once

#include <memory>
#include <variant>

#include "life/rules/file/rule_file.h"
#include "life/rules/life_like/life_like_rule.h"
#include "life/rules/marked/marked_rule.h"
#include "life/rules/range/range_rule.h"

namespace lifescope {

/// The families of rules, in the order in which they are offered a text to parse.
///
/// A family is a value type with `==`, `states`, `neighbourhood`, `text`, `compiled` and a static
/// `parse`. `parse` gives nothing for a text in another notation, and throws an `InputError` for a
/// mistake in its own. A family that sees only the 3x3 cells also has `nextState`. A family has
/// `range`, `alternates`, `looks` and `lifeLike` only where the defaults of `Rule` do not hold.
using RuleFamily = std::variant<MarkedRule, RangeRule, FileRule, LifeLikeRule>;

template <typename Type, typename Variant>
inline constexpr bool kIsOneOf = false;
template <typename Type, typename... Types>
inline constexpr bool kIsOneOf<Type, std::variant<Types...>> = (std::is_same_v<Type, Types> || ...);

/// A rule of any family, with the questions that all of them answer. It is cheap to copy.
class Rule {
 public:
  Rule() : family_(LifeLikeRule::life()) {}
  template <typename Family>
  requires kIsOneOf<Family, RuleFamily> Rule(Family family) : family_(std::move(family)) {}
  static Rule life() { return {}; }

  /// Null if the rule is of another family.
  template <typename Family>
  const Family* as() const {
    return std::get_if<Family>(&family_);
  }

  int states() const;
  int planes() const { return planesFor(states()); }
  /// Whether a cell's fate follows from a weighted count over its range, and not from `nextState`.
  /// That holds for every range rule, even one of range 1.
  bool isRanged() const;
  /// How far a cell's neighbours reach. The default is 1.
  int range() const;
  /// The neighbours at range 1. For a longer range, it tells only whether the grid is hexagonal or
  /// triangular.
  Neighbourhood neighbourhood() const;
  /// Whether stored cells mean something else in odd generations, as under B0 without S8.
  bool alternates() const;
  /// The colour and name of each state. The default is none, which leaves them to the theme.
  std::span<const StateLook> looks() const;
  Marks marks() const;
  /// The life-like rule that gives the same cells, which a rule file of two states has too. Null if
  /// there is none.
  const LifeLikeRule* lifeLike() const;
  /// The life-like rule that decides which cells live: `lifeLike`, or the base of a rule with
  /// marks. Null if there is none.
  const LifeLikeRule* lifeLikeBase() const;
  /// The neighbour counts of a life-like rule, or of the base of a rule with marks. Empty for other
  /// families, and if the arrangement of the neighbours matters.
  std::optional<Counts> counts() const;
  /// The next state of the middle one of nine stored cells, straight from the rule's definition.
  /// Empty if the rule `isRanged`.
  std::optional<State> nextState(const Surroundings& cells, bool oddGeneration) const;

  /// The form that Golly writes.
  std::string text() const;
  /// The form that the fast engines run. Each thread remembers its last, since a search for a small
  /// circuit takes milliseconds.
  std::shared_ptr<const CompiledRule> compiled() const;

  friend bool operator==(const Rule&, const Rule&) = default;

 private:
  RuleFamily family_;
};

/// `rule` with other counts and neighbours, but the same states and marks. It must have `counts`.
Rule withCounts(const Rule& rule, Counts counts, Neighbourhood around);
/// `rule` with another number of states. Only life-like and range rules can choose theirs, and any
/// other is given back as it is.
Rule withStates(const Rule& rule, int states);

}  // namespace lifescope
