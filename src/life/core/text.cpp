#include "life/core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace lifescope {
namespace {

bool isControl(char32_t code) {
  const bool breaksOrReorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || code == 0xAD || (code >= 0x7F && code <= 0xA0) || breaksOrReorders;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), toLower);
  return result;
}

std::string upperCase(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = isLetter(c) ? static_cast<char>(toLower(c) - 'a' + 'A') : c;
  return result;
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

std::string asSentence(std::string_view message) {
  const bool startsWithFileName = holdsAnyOf(message.substr(0, message.find(' ')), "./");
  return (startsWithFileName ? std::string(message) : capitalised(message)) + '.';
}

std::string withoutSpaces(std::string_view text) {
  std::string result(text);
  std::erase_if(result, isSpace);
  return result;
}

bool startsWithNoCase(std::string_view text, std::string_view prefix) {
  return std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, toLower, toLower);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  std::size_t from = text.find_first_not_of(separators);
  while (from != std::string_view::npos) {
    const std::size_t to = text.find_first_of(separators, from);
    parts.push_back(text.substr(from, to - from));
    from = text.find_first_not_of(separators, to);
  }
  return parts;
}

std::string nameKey(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (c == '&') key += "and";
    if (isLetter(c) || isDigit(c)) key += toLower(c);
  }
  return key;
}

char32_t takeCharacter(std::string_view& text) {
  constexpr std::size_t kLongestCharacter = 4;
  const std::string_view start = text.substr(0, kLongestCharacter);
  const bool isValid = utf8::find_invalid(start.begin(), start.end()) != start.begin();
  const char* next = text.data();
  const char32_t code = isValid ? utf8::unchecked::next(next) : static_cast<unsigned char>(*next++);
  text.remove_prefix(next - text.data());
  return code;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = takeCharacter(text);
    utf8::append(isControl(code) ? U' ' : code, std::back_inserter(result));
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr int kMostCharacters = 48;
  std::string_view rest = text;
  for (int i = 0; i < kMostCharacters && !rest.empty(); ++i) takeCharacter(rest);
  return printable(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "...");
}

std::string firstCharacter(std::string_view text) {
  const char32_t code = takeCharacter(text);
  if (isControl(code)) return fmt::format("U+{:04X}", std::uint32_t{code});
  std::string character;
  utf8::append(code, std::back_inserter(character));
  return character;
}

template <>
std::optional<double> parseNumber<double>(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, problem] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::string withCommas(Population number) {
  return number < 1000 ? fmt::format("{}", number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

std::string withExponent(double number, int digits) {
  std::string text = fmt::format("{:.{}g}", number, digits);
  if (const std::size_t plus = text.find('+'); plus != std::string::npos) {
    text.erase(plus, text[plus + 1] == '0' ? 2 : 1);
  }
  return text;
}

std::string bytesText(std::uint64_t bytes) {
  constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024; amount /= 1024) ++unit;
  return fmt::format("{:.{}f} {}", amount, unit > 0 && amount < 10 ? 1 : 0, kUnits[unit]);
}

std::string sizeText(Size size) { return fmt::format("{}x{}", size.width, size.height); }

}  // namespace lifescope
