#include "life/formats/apgcode.h"

#include <algorithm>
#include <vector>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/format.h"
#include "life/formats/readers/evidence.h"
#include "life/formats/readers/pattern_builder.h"

namespace lifescope {
namespace {

constexpr std::string_view kBase36 = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr Coord kStripHeight = 5;
constexpr Coord kLongestGap = 4 + 35;

/// One digit of an apgcode: a column of five cells in one layer.
struct ApgcodeColumn {
  Point top;
  unsigned cells = 0;     ///< Bit 0 is the top one.
  unsigned layerBit = 0;  ///< As in `apgcodeLayersOf`.
};

void appendColumns(std::vector<ApgcodeColumn>& columns, std::string_view body, unsigned layerBit) {
  const auto digitAt = [&](std::size_t at) {
    if (at == body.size()) throw InputError("the apgcode ends after a y, which needs a digit");
    const std::size_t digit = kBase36.find(toLower(body[at]));
    if (digit == std::string_view::npos) {
      throw InputError("\"{}\" does not belong in an apgcode", excerpt(body.substr(at, 1)));
    }
    return static_cast<Coord>(digit);
  };
  Point at;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const Coord digit = digitAt(i);
    const char letter = kBase36[digit];
    if (letter == 'z') {
      at = {0, at.y + kStripHeight};
    } else if (letter == 'y') {
      at.x += 4 + digitAt(++i);
    } else if (letter >= 'w') {
      at.x += letter == 'w' ? 2 : 3;
    } else {
      if (digit != 0) columns.push_back({at, static_cast<unsigned>(digit), layerBit});
      ++at.x;
    }
  }
}

State stateInLayers(PatternBuilder& builder, unsigned layerBits) {
  if (layerBits == 1) return 1;
  const int states = builder.rule().states();
  const int state = states - 1 - static_cast<int>(layerBits >> 2);
  if (state < 1 || apgcodeLayersOf(static_cast<State>(state), states) != layerBits) {
    throw InputError("the apgcode is for a Generations rule, and not one with {} states", states);
  }
  return static_cast<State>(state);
}

void addApgcodeCells(PatternBuilder& builder, std::string_view body) {
  std::vector<ApgcodeColumn> columns;
  for (unsigned bit = 1; !body.empty(); bit <<= 1) {
    if (bit > apgcodeLayersOf(2, kMaxStates)) throw InputError("the apgcode has too many layers");
    const std::size_t end = std::min(body.find('_'), body.size());
    const auto earlier = std::ssize(columns);
    appendColumns(columns, body.substr(0, end), bit);
    std::inplace_merge(columns.begin(), columns.begin() + earlier, columns.end(),
                       [](const auto& a, const auto& b) { return a.top < b.top; });
    body.remove_prefix(std::min(end + 1, body.size()));
  }
  for (auto column = columns.begin(); column != columns.end();) {
    const Point top = column->top;
    std::array<unsigned, kStripHeight> layerBits{};
    for (; column != columns.end() && column->top == top; ++column) {
      for (std::size_t row = 0; row < layerBits.size(); ++row) {
        if ((column->cells >> row & 1) != 0) layerBits.at(row) |= column->layerBit;
      }
    }
    for (Coord row = 0; row < kStripHeight; ++row) {
      const unsigned bits = layerBits.at(row);
      if (bits != 0) builder.addRun(top + Point{0, row}, 1, stateInLayers(builder, bits));
    }
  }
}

void appendGap(std::string& code, Coord gap) {
  for (; gap > kLongestGap; gap -= kLongestGap) code += "yz";
  if (gap >= 4) {
    code += {'y', kBase36[gap - 4]};
  } else if (gap > 0) {
    code += std::string_view("0wx")[gap - 1];
  }
}

Task<Pattern> readApgcode(PatternBuilder& builder) {
  bool found = false;
  co_await builder.forEachLine([&](std::string_view line) {
    if (line.starts_with("#R ") || line.starts_with("#r ")) builder.setRule(line.substr(2));
    if (!looksLikeApgcode(line)) return;
    if (std::exchange(found, true)) throw InputError("there is more than one apgcode");
    if (builder.lines().raw().lineGoesOn()) throw InputError("the apgcode is too long");
    builder.setName(line);
    addApgcodeCells(builder, line.substr(line.find('_') + 1));
  });
  co_return co_await builder.finish();
}

bool suggestsApgcode(const Evidence& seen) {
  return seen.apgcodes > 0 && seen.pictureRows.count == 0;
}

}  // namespace

extern const Format kApgcodeFormat{
    .name = "apgcode", .isSuggestedBy = suggestsApgcode, .read = readApgcode};

bool looksLikeApgcode(std::string_view text) {
  if (text.size() < 5 || toLower(text[0]) != 'x' || !isDigit(text[2])) return false;
  const std::size_t underscore = text.find_first_not_of("0123456789", 2);
  return holds("spq", toLower(text[1])) && underscore < text.size() - 1 &&
         text[underscore] == '_' && !holds(text, ' ');
}

std::string apgcodeBody(std::span<const Point> cells, std::optional<Point> corner) {
  const Point origin = corner ? *corner : boundsOf(cells).origin();
  // For each cell: its column and strip, and its bit in that column's digit.
  std::vector<std::pair<Point, unsigned>> bits;
  bits.reserve(cells.size());
  for (const Point cell : cells) {
    const Point at = cell - origin;
    bits.emplace_back(Point{at.x, at.y / kStripHeight}, 1U << at.y % kStripHeight);
  }
  std::sort(bits.begin(), bits.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::string code;
  Point next;
  for (std::size_t i = 0; i < bits.size();) {
    const Point column = bits[i].first;
    unsigned digit = 0;
    for (; i < bits.size() && bits[i].first == column; ++i) digit |= bits[i].second;
    for (; next.y < column.y; next = {0, next.y + 1}) code += 'z';
    appendGap(code, column.x - next.x);
    code += kBase36[digit];
    next.x = column.x + 1;
  }
  return code.empty() ? "0" : code;
}

}  // namespace lifescope
