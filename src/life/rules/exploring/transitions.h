// The parts of a life-like rule that can be switched one by one, such as B3 or S2a.
#pragma once

#include "life/rules/rule.h"

namespace lifescope {

/// How finely a rule is taken apart: into neighbour counts, or into Hensel's arrangements of them.
/// Four neighbours have no letters, so there the two are the same.
enum class Grain { Counts, Letters };

struct Transition {
  bool isSurvival = false;
  int count = 0;
  char letter = 0;  ///< 0 if it stands for every arrangement of so many neighbours.
  RuleTable configurations = {};
  unsigned example = 0;  ///< One of `configurations`, to draw.

  /// Such as "B3" or "S2a".
  std::string name() const;
  bool isWhollyIn(const RuleTable& table) const { return (configurations & ~table).none(); }
  bool isPartlyIn(const RuleTable& table) const { return (configurations & table).any(); }
};

/// Births and then survivals, by count and letter. Each configuration is in exactly one.
const std::vector<Transition>& transitionsOf(Neighbourhood around, Grain grain);

/// `rule`, which must have a `lifeLikeBase`, with another table. It keeps its marks if it can.
Rule withTable(const Rule& rule, const RuleTable& table);
/// `rule` without the transition if it has all of it, and otherwise with it.
Rule withSwitched(const Rule& rule, const Transition& transition);

}  // namespace lifescope
