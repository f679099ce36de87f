// Small helpers for reading and writing text.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "life/core/geometry.h"
#include "life/core/population.h"

namespace lifescope {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string capitalised(std::string_view text);
/// An error's message as the window shows it, with a capital and a full stop.
std::string asSentence(std::string_view message);
std::string withoutSpaces(std::string_view text);
bool startsWithNoCase(std::string_view text, std::string_view prefix);
constexpr bool holds(std::string_view text, char c) {
  return text.find(c) != std::string_view::npos;
}
constexpr bool holdsAnyOf(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}
constexpr bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}
/// The non-empty runs of `text` between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");

/// The letters and digits of `name` in lower case, so that "Day & Night" equals "day-and-night".
std::string nameKey(std::string_view name);

/// `text` as valid UTF-8 on one line, with spaces for control codes. Stray bytes count as Latin-1.
std::string printable(std::string_view text);
/// The start of `text`, made printable, for quoting in a message.
std::string excerpt(std::string_view text);
/// The first character of `text` for a message. A control code is given as "U+001B".
std::string firstCharacter(std::string_view text);

/// Takes one character off the front of `text`. A byte that is not valid UTF-8 is Latin-1.
char32_t takeCharacter(std::string_view& text);

/// The number that is the whole of `text`, if it is one and fits.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Reads a finite decimal. The standard `from_chars` cannot, in all but the newest libc++.
template <>
std::optional<double> parseNumber<double>(std::string_view text);

/// A count with its thousands set apart, as in "1,234,567".
std::string withCommas(Population number);
/// A number with at most `digits` significant digits, as in "1.5e30".
std::string withExponent(double number, int digits);
/// An amount of memory, as in "1.5 GiB".
std::string bytesText(std::uint64_t bytes);
/// A size, as in "640x480".
std::string sizeText(Size size);

}  // namespace lifescope
