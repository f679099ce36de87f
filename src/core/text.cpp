#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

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

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') result[0] -= 'a' - 'A';
  return result;
}

std::string asSentence(std::string_view message) { return capitalised(message) + '.'; }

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
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length >= 2 && length <= 4 && length <= text.size()) {
    constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
    char32_t code = lead & (0x7FU >> length);
    bool valid = true;
    for (const char byte : text.substr(1, length - 1)) {
      valid = valid && (byte & 0xC0) == 0x80;
      code = code << 6 | (byte & 0x3F);
    }
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    if (valid && code >= kSmallest[length] && code <= 0x10FFFF && !surrogate) {
      text.remove_prefix(length);
      return code;
    }
  }
  text.remove_prefix(1);
  return lead;
}

void appendUtf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int following = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80U >> following | code >> (6 * following));
  for (int i = following - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
  }
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = takeCharacter(text);
    appendUtf8(result, isControl(code) ? U' ' : code);
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  return printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}

std::string firstCharacter(std::string_view text) {
  const char32_t code = takeCharacter(text);
  if (isControl(code)) return fmt::format("U+{:04X}", std::uint32_t{code});
  std::string character;
  appendUtf8(character, code);
  return character;
}

std::string withCommas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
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
