// Rules to and from the notations that docs/rules.md describes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/topology.h"
#include "rules/rule.h"

namespace lifescope {

/// Reads a rule in any notation, or by name. Throws an `InputError` that says what is wrong.
Rule parseRule(std::string_view text);

/// The form that Golly writes.
std::string ruleText(const Rule& rule);

/// Throws an `InputError` if no engine can run the rule.
void checkRule(const Rule& rule);

/// The name of the underlying rule if `text` is a marked-up variant such as LifeHistory.
std::optional<std::string_view> historyBase(std::string_view text);

/// A rule and the grid suffix that may follow it, as in "B3/S23:T100,80".
struct RuleAndGrid {
  Rule rule;
  std::optional<Topology> topology;
};

RuleAndGrid parseRuleAndGrid(std::string_view text);

}  // namespace lifescope
