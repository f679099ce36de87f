// Rules to and from the notations that docs/rules.md describes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "life/core/topology.h"
#include "life/rules/rule.h"

namespace lifescope {

/// Finds rule files by name. A file wins over a built-in rule of the same name, unless both give
/// the same cells. A notation such as B3/S23 wins over any file.
struct RuleLookup {
  /// `isBuiltIn` says that a built-in rule has this name. Golly's own files are then passed over.
  std::function<std::optional<Rule>(std::string_view name, bool isBuiltIn)> find = {};
  std::string places = {};  ///< Where `find` looks, for the message that it found nothing.
};

/// Reads a rule in any notation, or by name. Throws an `InputError` that says what is wrong.
Rule parseRule(std::string_view text, const RuleLookup& lookup = {});

/// Reads what stands before an ending such as "History": a built-in name, or a notation that has no
/// such ending itself. No text at all is Life. Empty if it is an unknown name.
std::optional<Rule> parseBaseRule(std::string_view text);

/// Throws an `InputError` if no engine can run the rule.
void checkRule(const Rule& rule);

/// A rule and the grid suffix that may follow it, as in "B3/S23:T100,80".
struct RuleAndGrid {
  Rule rule;
  std::optional<Topology> topology;
};

RuleAndGrid parseRuleAndGrid(std::string_view text, const RuleLookup& lookup = {});

}  // namespace lifescope
