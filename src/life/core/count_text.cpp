#include "life/core/count_text.h"

#include "life/core/error.h"
#include "life/core/text.h"

namespace lifescope {
namespace {

std::optional<std::uint64_t> timesPower(std::optional<std::uint64_t> value,
                                        std::optional<std::uint64_t> base,
                                        std::optional<unsigned> exponent) {
  if (!value || !base || !exponent) return std::nullopt;
  if (*base <= 1 || *value == 0) return *exponent == 0 ? *value : *value * *base;
  for (unsigned i = 0; i < *exponent; ++i) {
    if (__builtin_mul_overflow(*value, *base, &*value)) return std::nullopt;
  }
  return value;
}

// In whole numbers throughout, since a double would round the larger ones.
std::optional<std::uint64_t> countIn(std::string_view text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string_view::npos) return parseNumber<std::uint64_t>(text);
  const auto exponent = parseNumber<unsigned>(text.substr(mark + 1));
  std::string digits(text.substr(0, mark));
  if (text[mark] == '^') return timesPower(1, parseNumber<std::uint64_t>(digits), exponent);

  const std::size_t point = digits.find('.');
  const auto decimals =
      static_cast<unsigned>(point == std::string::npos ? 0 : digits.size() - point - 1);
  if (!exponent || decimals > *exponent ||
      (point != std::string::npos && !consistsOf(digits.substr(point + 1), "0123456789"))) {
    return std::nullopt;
  }
  if (point != std::string::npos) digits.erase(point, 1);
  return timesPower(parseNumber<std::uint64_t>(digits), 10, *exponent - decimals);
}

}  // namespace

std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> value = countIn(trim(text));
  if (!value || *value < least || *value > most) {
    throw InputError("expected a whole number from {} to {}, such as 1000, 1e6 or 2^30, not \"{}\"",
                     least, most, excerpt(text));
  }
  return *value;
}

std::string countOf(Population count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

}  // namespace lifescope
