#include "life/rules/rule_text.h"

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/rules/built_in/von_neumann.h"
#include "life/rules/named_rules.h"
#include "life/rules/range_aliases.h"

namespace lifescope {
namespace {

/// The rule of the first family in whose notation `text` is.
template <typename... Family>
std::optional<Rule> parseInAny(std::string_view text,
                               std::type_identity<std::variant<Family...>> /*families*/) {
  for (const auto parse : {Family::parse...}) {
    if (std::optional<Rule> rule = parse(text)) return rule;
  }
  return std::nullopt;
}

/// Reads a built-in name, or a notation of one of `Families`. Empty if `text` is an unknown name.
template <typename Families>
std::optional<Rule> parseBuiltIn(std::string_view text) {
  const NamedRule* named = findNamedRule(text);
  // "Langtons-Ant" is a rule file of Golly's, with other numbers for its states than the built-in
  // "Langton's ant". So a text that could be a file's name never stands for another file.
  if (named != nullptr && !(isRuleFileName(named->notation) && isRuleFileName(text))) {
    text = named->notation;
  }
  if (const std::string_view notation = notationOfRarerName(text); !notation.empty()) {
    text = notation;
  }
  if (std::optional<Rule> rule = findVonNeumannRule(text)) return rule;
  if (std::optional<Rule> rule = builtInRuleFile(text)) return rule;
  return parseInAny(gollyNotationOfRangeAlias(text).value_or(std::string(text)),
                    std::type_identity<Families>());
}

/// Empty if `text` is a name that neither `lookup` nor the built-in rules know.
std::optional<Rule> findRule(const std::string& text, const RuleLookup& lookup) {
  const auto findFile = [&](const std::string& name, bool isBuiltIn) {
    return lookup.find && isRuleFileName(name) ? lookup.find(name, isBuiltIn) : std::nullopt;
  };
  std::optional<Rule> builtIn;
  try {
    builtIn = parseBuiltIn<RuleFamily>(text);
  } catch (const InputError&) {
    // A file's name may start as a notation does.
    if (std::optional<Rule> rule = findFile(text, false)) return rule;
    throw;
  }
  const bool isName = looksLikeRuleName(text) || findNamedRule(text) != nullptr;
  if (builtIn && !isName) return builtIn;
  // Golly's own WireWorld has icons, and so it is welcome in place of the built-in file.
  const std::optional<Rule> filed = findFile(text, builtIn && fileOf(*builtIn) == nullptr);
  return filed && !(builtIn && behavesAs(*fileOf(*filed), *builtIn)) ? filed : builtIn;
}

}  // namespace

void checkRule(const Rule& rule) {
  if (rule.states() > 2 && rule.lifeLike() != nullptr && rule.lifeLike()->table()[0]) {
    throw InputError("B0 cannot be combined with more than two states");
  }
}

std::optional<Rule> parseBaseRule(std::string_view text) {
  return text.empty() ? Rule::life() : parseBuiltIn<std::variant<RangeRule, LifeLikeRule>>(text);
}

Rule parseRule(std::string_view text, const RuleLookup& lookup) {
  text = trim(text);
  try {
    // People put a rule in quotes, or its name in brackets after it.
    std::string bare = withoutSpaces(text.substr(0, text.find('(', 1)));
    std::erase(bare, '"');
    if (bare.empty()) throw InputError("it is empty; Life is B3/S23");
    const std::optional<Rule> rule = findRule(bare, lookup);
    if (!rule) {
      throw InputError("no built-in rule has this name{}{}",
                       lookup.places.empty() ? "" : ", and there is no such rule file ",
                       lookup.places);
    }
    checkRule(*rule);
    return *rule;
  } catch (const InputError& error) {
    throw error.at("rule \"{}\"", excerpt(text));
  }
}

RuleAndGrid parseRuleAndGrid(std::string_view text, const RuleLookup& lookup) {
  const std::size_t colon = text.find(':');
  RuleAndGrid result{parseRule(text.substr(0, colon), lookup), std::nullopt};
  if (colon != std::string_view::npos) result.topology = parseTopology(text.substr(colon + 1));
  return result;
}

}  // namespace lifescope
