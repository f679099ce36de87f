#include "life/formats/readers/rle_lines.h"

#include <algorithm>

#include "life/core/text.h"

namespace lifescope {

std::string_view afterSeparators(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t,;"), text.size()));
}

bool takeKey(std::string_view& text, std::string_view key) {
  std::string_view rest = afterSeparators(text);
  if (!startsWithNoCase(rest, key)) return false;
  rest = trim(rest.substr(key.size()));
  if (!rest.starts_with('=') && !rest.starts_with(':')) return false;
  text = trim(rest.substr(1));
  return true;
}

std::optional<Coord> takeSide(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("-+0123456789"));
  if (digits.empty()) return std::nullopt;
  text.remove_prefix(digits.size());
  return std::clamp<Coord>(parseNumber<Coord>(digits).value_or(kMaxCoordinate), 0, kMaxCoordinate);
}

std::size_t findRleHeader(std::string_view line) {
  line = line.substr(0, 4000);
  for (std::size_t at = line.find_first_of("xX"); at != std::string_view::npos;
       at = line.find_first_of("xX", at + 1)) {
    if (at > 0 && (isLetter(line[at - 1]) || isDigit(line[at - 1]))) continue;
    std::string_view rest = line.substr(at);
    if (!takeKey(rest, "x") || !takeSide(rest) || !takeKey(rest, "y") || !takeSide(rest)) continue;
    // A sentence may mention coordinates. A header goes on with a rule or with cells, if at all.
    rest = afterSeparators(rest);
    if (startsWithNoCase(rest, "rule") || rest == "!" || looksLikeRleCells(rest)) return at;
    if (at == 0 && (holds(rest, '=') || !hasForeignLetters(rest))) return at;
  }
  return std::string_view::npos;
}

bool isRleHeaderPart(std::string_view line) {
  while (!takeKey(line, "rule")) {
    if (!(takeKey(line, "x") || takeKey(line, "y")) || !takeSide(line)) return false;
    if (afterSeparators(line).empty()) break;
  }
  return true;
}

std::size_t ruleLength(std::string_view text) {
  const std::size_t key = text.substr(0, 200).find('=');
  if (const std::size_t comma = text.rfind(',', key);
      key != std::string_view::npos && comma != std::string_view::npos) {
    return comma;
  }
  for (std::size_t at = text.find_first_of(" \t"); at < 200;
       at = text.find_first_of(" \t", at + 1)) {
    const std::string_view before = trim(text.substr(0, at));
    const std::string_view after = trim(text.substr(at));
    const bool ruleGoesOn = before.empty() || holds("/:,_+-", before.back());
    const std::string_view word = after.substr(0, after.find_first_of(" \t!"));
    const bool cells = looksLikeRleCells(after) || after.starts_with('!');
    if (!ruleGoesOn && cells && (word.empty() || holdsAnyOf(word, "bo$.ABO"))) return at;
  }
  return text.size();
}

bool looksLikeRleCells(std::string_view line) {
  const std::size_t end = line.find('!');
  const bool closed = end != std::string_view::npos;
  const std::string_view cells = line.substr(0, std::min<std::size_t>(end, 1000));
  const bool hasRows = holds(cells, '$');
  const bool hasCounts = std::ranges::any_of(cells, isDigit);
  if (!holdsAnyOf(cells, "boABO")) return false;
  if (consistsOf(cells, "0123456789bo.$ \t") || consistsOf(cells, "0123456789BO$")) {
    return hasRows || ((hasCounts || closed) && holdsAnyOf(cells, "oO"));
  }
  if (consistsOf(cells, "0123456789.A")) return closed && (hasCounts || cells.size() > 1);
  return hasRows && (closed || hasCounts) &&
         consistsOf(cells, "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXbopqrstuvwxyz");
}

std::string_view closedRleCells(std::string_view line) {
  const std::size_t end = line.find('!');
  if (end == std::string_view::npos) return {};
  if (const std::size_t colon = line.rfind(':', end); colon != std::string_view::npos) {
    line = trim(line.substr(colon + 1));
  }
  return line.find('$') < line.find('!') && looksLikeRleCells(line) ? line : std::string_view{};
}

bool hasForeignLetters(std::string_view line) {
  // Cells seldom hold a space or go far without a count, so this is the fast way out.
  const std::string_view start = line.substr(0, 40);
  if (!holds(start, ' ') && std::ranges::any_of(start, isDigit)) return false;
  line = line.substr(0, std::min<std::size_t>(line.find('!'), 200));
  const auto isForeign = [](char c) { return c >= 'a' && c <= 'n' && c != 'b'; };
  return !holds(line, '$') && std::ranges::count_if(line, isForeign) >= 2;
}

}  // namespace lifescope
