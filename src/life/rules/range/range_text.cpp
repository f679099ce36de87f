// The notations of range rules: Larger than Life, HROT and Kellie Evans's five numbers.
#include <algorithm>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

int countIn(std::string_view text) {
  const auto number = parseNumber<int>(text);
  if (!number || *number < 0) throw InputError("expected a number, not \"{}\"", excerpt(text));
  return *number;
}

/// "3", "3-5" or "3..5".
Limits limitsIn(std::string_view text) {
  const std::size_t gap = text.find_first_of(".-");
  if (gap == std::string_view::npos) return {countIn(text), countIn(text)};
  const std::size_t second = gap + (text.substr(gap).starts_with("..") ? 2 : 1);
  return {countIn(text.substr(0, gap)), countIn(text.substr(second))};
}

Rule parseEvans(const std::vector<std::string_view>& parts) {
  if (parts.size() != 5) throw InputError("expected five numbers, as in 5,34,45,34,58");
  RangeSpec spec;
  spec.range = countIn(parts[0]);
  spec.countsMiddle = true;
  spec.birth = {{countIn(parts[1]), countIn(parts[2])}};
  spec.survival = {{countIn(parts[3]), countIn(parts[4])}};
  return RangeRule(spec);
}

std::string listOfLimits(const std::vector<Limits>& list) {
  std::string text;
  for (const auto [least, most] : list) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", least);
    if (most > least) text += fmt::format("-{}", most);
  }
  return text;
}

bool looksLikeRangeRule(std::string_view lower) {
  const std::size_t first = lower.starts_with('r') ? 1 : 0;
  return lower.size() > first && isDigit(lower[first]) &&
         std::ranges::count(lower, ',') >= (first == 1 ? 1 : 3);
}

Rule parseRangeRule(std::string_view lower) {
  if (isDigit(lower[0])) return parseEvans(split(lower, ","));
  RangeSpec spec;
  const std::size_t shape = lower.find(",n");
  if (shape != std::string_view::npos) spec.shape = upperCase(lower.substr(shape + 2));
  std::string seen;
  for (std::string_view part : split(lower.substr(0, shape), ",")) {
    const bool goesOn = isDigit(part[0]) && holds("sb", seen.back());
    if (!goesOn && (!holds("rcmsb", part[0]) || holds(seen, part[0]))) {
      throw InputError("expected R, C, M, S, B and N once each, not \"{}\"", excerpt(part));
    }
    if (!goesOn) seen += part[0];
    part.remove_prefix(goesOn ? 0 : 1);
    if (seen.back() == 'r') {
      spec.range = countIn(part);
    } else if (seen.back() == 'c') {
      spec.states = std::max(countIn(part), 2);
    } else if (seen.back() == 'm') {
      if (countIn(part) > 1) throw InputError("M must be 0 or 1");
      spec.countsMiddle = countIn(part) == 1;
    } else if (!part.empty()) {
      (seen.back() == 's' ? spec.survival : spec.birth).push_back(limitsIn(part));
    }
  }
  if (spec.states > kMaxStates) {
    throw InputError("C must be at most {}, not {}", kMaxStates, spec.states);
  }
  if (!holds(seen, 's') || !holds(seen, 'b')) {
    throw InputError("expected S and B, as in R5,C0,M1,S34..58,B34..45,NM");
  }
  if (spec.countsMiddle && !spec.hasSingleLimits()) {
    throw InputError("with M1, S and B each take one pair of limits");
  }
  return RangeRule(spec);
}

}  // namespace

std::optional<Rule> RangeRule::parse(std::string_view text) {
  const std::string lower = lowerCase(text);
  if (!looksLikeRangeRule(lower)) return std::nullopt;
  return parseRangeRule(lower);
}

std::string RangeRule::text() const {
  const RangeSpec& spec = spec_;
  const std::string start = fmt::format("R{},C{},", spec.range, spec.states > 2 ? spec.states : 0);
  const std::string_view marks = spec.marks == Marks::None ? "" : "History";
  if (spec.hasSingleLimits()) {
    return fmt::format("{}M{},S{}..{},B{}..{},N{}{}", start, spec.countsMiddle ? 1 : 0,
                       spec.survival[0].least, spec.survival[0].most, spec.birth[0].least,
                       spec.birth[0].most, spec.shape, marks);
  }
  return fmt::format("{}S{},B{}{}{}", start, listOfLimits(spec.survival), listOfLimits(spec.birth),
                     spec.shape == "M" ? "" : ",N" + spec.shape, marks);
}

}  // namespace lifescope
