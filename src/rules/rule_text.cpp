#include "rules/rule_text.h"

#include <algorithm>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "rules/hensel.h"
#include "rules/named_rules.h"

namespace lifescope {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

int parseStates(std::string_view text) {
  const auto states = parseNumber<int>(text);
  if (!states || *states < 2 || *states > kMaxStates) {
    throw InputError("the number of states must be 2 to {}, not \"{}\"", kMaxStates, excerpt(text));
  }
  return *states;
}

/// A configuration's place in a MAP string, which leaves out the cells beyond the neighbourhood.
std::size_t mapIndex(unsigned configuration, Neighbourhood neighbourhood) {
  const unsigned used = neighbourBits(neighbourhood) | kCentreBit;
  std::size_t index = 0;
  for (unsigned bit = kConfigurationCount / 2; bit != 0; bit /= 2) {
    if ((used & bit) != 0) index = index * 2 + ((configuration & bit) != 0 ? 1 : 0);
  }
  return index;
}

std::size_t mapLength(Neighbourhood neighbourhood) {
  return ceilDiv(2 << neighbourCount(neighbourhood), 6);
}

Rule parseMap(std::string_view text) {
  for (const Neighbourhood neighbourhood :
       {Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann}) {
    const std::size_t length = mapLength(neighbourhood);
    if (text.size() < length) continue;
    std::string_view rest = text.substr(length);
    if (rest.starts_with("==")) rest.remove_prefix(2);
    if (!rest.empty() && (rest[0] != '/' || rest.size() > 4)) continue;
    Rule rule{.table = {}, .states = 2, .neighbourhood = neighbourhood};
    if (!rest.empty()) rule.states = parseStates(rest.substr(1));
    for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
      const std::size_t index = mapIndex(configuration, neighbourhood);
      const std::size_t digit = kBase64.find(text[index / 6]);
      if (digit == std::string_view::npos) {
        throw InputError("\"{}\" is not a base64 character", excerpt(text.substr(index / 6, 1)));
      }
      rule.table[configuration] = (digit >> (5 - index % 6) & 1) != 0;
    }
    return rule;
  }
  throw InputError("MAP takes 86, 22 or 6 base64 characters, not {}", text.size());
}

std::string mapText(const Rule& rule) {
  std::vector<unsigned> digits(mapLength(rule.neighbourhood));
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    const std::size_t index = mapIndex(configuration, rule.neighbourhood);
    if (rule.table[configuration]) digits[index / 6] |= 32U >> (index % 6);
  }
  std::string text = "MAP";
  for (const unsigned digit : digits) text += kBase64[digit];
  return rule.states > 2 ? fmt::format("{}/{}", text, rule.states) : text;
}

/// Adds one digit and its letters, such as "2-a", to the half of the table with the given centre.
void addCount(Rule& rule, unsigned centre, int count, std::string_view letters) {
  if (count > neighbourCount(rule.neighbourhood)) {
    throw InputError("a cell has {} neighbours here, so it cannot have {}",
                     neighbourCount(rule.neighbourhood), count);
  }
  if (!letters.empty() && rule.neighbourhood != Neighbourhood::Moore) {
    throw InputError("letters after a digit need all eight neighbours, not V or H");
  }
  const bool excluding = letters.empty() || letters[0] == '-';
  if (letters == "-") throw InputError("the minus after {} needs letters to leave out", count);
  for (const char letter : letters.substr(letters.starts_with('-') ? 1 : 0)) {
    const std::string_view allowed = henselLetters(count);
    if (!holds(allowed, letter)) {
      throw InputError("\"{}\" cannot follow {}, which takes {}{}", excerpt({&letter, 1}), count,
                       allowed.empty() ? "no letters" : "the letters ", allowed);
    }
  }
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    if ((configuration & kCentreBit) != centre) continue;
    if (std::popcount(configuration & neighbourBits(rule.neighbourhood)) != count) continue;
    const bool listed = letters.find(henselLetter(configuration)) != std::string_view::npos;
    if (listed != excluding) rule.table[configuration] = true;
  }
}

void addList(Rule& rule, unsigned centre, std::string_view list) {
  while (!list.empty()) {
    if (!isDigit(list[0])) throw InputError("expected a digit at \"{}\"", excerpt(list));
    const std::size_t end = std::min(list.find_first_of("0123456789", 1), list.size());
    addCount(rule, centre, list[0] - '0', list.substr(1, end - 1));
    list.remove_prefix(end);
  }
}

/// The parts of a rule, split at slashes and underscores and before each B, S or G.
std::vector<std::string> splitParts(std::string_view text) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    const bool separator = c == '/' || c == '_';
    const bool label = c == 'b' || c == 's' || c == 'g';
    if (separator || (label && !parts.back().empty())) parts.emplace_back();
    if (!separator) parts.back() += c;
  }
  return parts;
}

Rule parseLists(std::string text) {
  Rule rule;
  if (const std::size_t at = text.find_last_of("vh");
      at != std::string::npos && (at + 1 == text.size() || text[at + 1] == '/')) {
    rule.neighbourhood = text[at] == 'v' ? Neighbourhood::VonNeumann : Neighbourhood::Hexagonal;
    text.erase(at, 1);
  }
  std::vector<std::string> parts = splitParts(text);
  const auto isLabelled = [](std::string_view labels) {
    return [labels](const std::string& part) {
      return !part.empty() && labels.find(part[0]) != std::string_view::npos;
    };
  };
  if (const auto states = std::ranges::find_if(parts, isLabelled("cg")); states != parts.end()) {
    rule.states = parseStates(states->substr(1));
    parts.erase(states);
  } else if (parts.size() == 3) {
    rule.states = parseStates(parts.back());
    parts.pop_back();
  }
  if (parts.size() == 1 && isLabelled("bs")(parts[0])) parts.emplace_back();
  if (parts.size() != 2) throw InputError("expected birth and survival counts, as in B3/S23");
  if (isLabelled("b")(parts[0]) || isLabelled("s")(parts[1])) std::swap(parts[0], parts[1]);
  if (isLabelled("b")(parts[0]) || isLabelled("s")(parts[1])) {
    throw InputError("B and S may each appear once");
  }
  addList(rule, kCentreBit, std::string_view(parts[0]).substr(isLabelled("s")(parts[0]) ? 1 : 0));
  addList(rule, 0, std::string_view(parts[1]).substr(isLabelled("b")(parts[1]) ? 1 : 0));
  return rule;
}

/// Whether the text is a word, and not a notation with a mistake in it.
bool looksLikeName(std::string_view lower) {
  // No notation has a word in it: Hensel's letters never spell one with these.
  for (const std::string_view part : split(lower, "0123456789/-_")) {
    if (part.size() >= 5 && holdsAnyOf(part, "dflmopux")) return true;
  }
  if (!isLetter(lower[0])) return false;
  const bool labelled = holds("bsgc", lower[0]);
  return !labelled ||
         (lower.size() > 1 && isLetter(lower[1]) && lower[1] != 's' && lower[1] != 'b');
}

Rule parseNotation(std::string_view original) {
  // People put a rule in quotes, or its name in brackets after it.
  std::string text = withoutSpaces(original.substr(0, original.find('(', 1)));
  std::erase(text, '"');
  if (text.empty()) throw InputError("it is empty; Life is B3/S23");
  if (const NamedRule* named = findNamedRule(text)) return parseLists(lowerCase(named->notation));
  if (startsWithNoCase(text, "map")) return parseMap(std::string_view(text).substr(3));
  const std::string lower = lowerCase(text);
  const bool ranged = lower[0] == 'r' && lower.size() > 1 && isDigit(lower[1]);
  if ((ranged || isDigit(lower[0])) && std::ranges::count(lower, ',') >= 3) {
    throw InputError("Larger than Life rules are not supported");
  }
  if (looksLikeName(lower)) {
    throw InputError("no rule has this name here, and rule tables are not supported");
  }
  return parseLists(lower);
}

/// The birth or survival list, or nothing if turning or mirroring a configuration can change its
/// fate.
std::optional<std::string> listText(const Rule& rule, unsigned centre) {
  const bool hasLetters = rule.neighbourhood == Neighbourhood::Moore;
  std::string text;
  for (int count = 0; count <= neighbourCount(rule.neighbourhood); ++count) {
    std::string lives;
    std::string dies;
    for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
      if ((configuration & kCentreBit) != centre) continue;
      if (std::popcount(configuration & neighbourBits(rule.neighbourhood)) != count) continue;
      std::string& letters = rule.table[configuration] ? lives : dies;
      const char letter = hasLetters ? henselLetter(configuration) : '\0';
      if (!holds(letters, letter)) letters += letter;
    }
    if (holdsAnyOf(lives, dies)) return std::nullopt;
    if (lives.empty()) continue;
    text += static_cast<char>('0' + count);
    if (dies.empty()) continue;
    std::ranges::sort(lives);
    std::ranges::sort(dies);
    text += lives.size() <= dies.size() + 1 ? lives : "-" + dies;
  }
  return text;
}

}  // namespace

std::optional<std::string_view> historyBase(std::string_view text) {
  text = trim(text);
  for (const std::string_view ending : {"history", "super"}) {
    if (text.size() > ending.size() && lowerCase(text).ends_with(ending)) {
      return text.substr(0, text.size() - ending.size());
    }
  }
  return std::nullopt;
}

void checkRule(const Rule& rule) {
  if (rule.states > 2 && rule.table[0]) {
    throw InputError("B0 cannot be combined with more than two states");
  }
}

Rule parseRule(std::string_view text) {
  try {
    const Rule rule = parseNotation(historyBase(text).value_or(text));
    checkRule(rule);
    return rule;
  } catch (const InputError& error) {
    throw InputError("rule \"{}\": {}", excerpt(trim(text)), error.what());
  }
}

std::string ruleText(const Rule& rule) {
  const auto birth = listText(rule, 0);
  const auto survival = listText(rule, kCentreBit);
  if (!birth || !survival) return mapText(rule);
  std::string text = rule.states > 2 ? fmt::format("{}/{}/{}", *survival, *birth, rule.states)
                                     : fmt::format("B{}/S{}", *birth, *survival);
  if (rule.neighbourhood == Neighbourhood::VonNeumann) text += 'V';
  if (rule.neighbourhood == Neighbourhood::Hexagonal) text += 'H';
  return text;
}

RuleAndGrid parseRuleAndGrid(std::string_view text) {
  const std::size_t colon = text.find(':');
  RuleAndGrid result{parseRule(text.substr(0, colon)), std::nullopt};
  if (colon != std::string_view::npos) result.topology = parseTopology(text.substr(colon + 1));
  return result;
}

}  // namespace lifescope
