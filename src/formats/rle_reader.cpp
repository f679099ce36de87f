#include <algorithm>
#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "formats/readers.h"
#include "formats/rle_body.h"

namespace lifescope {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == kNowhere;
}

/// Takes `key =` off the front of `text`, with any spaces and commas before it.
bool takeKey(std::string_view& text, std::string_view key) {
  std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t,;"), text.size()));
  if (!startsWithNoCase(rest, key)) return false;
  rest = trim(rest.substr(key.size()));
  if (!rest.starts_with('=')) return false;
  text = trim(rest.substr(1));
  return true;
}

/// Takes a number off the front of `text`. One too large to matter is cut down.
std::optional<Coord> takeSide(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("-+0123456789"));
  if (digits.empty()) return std::nullopt;
  text.remove_prefix(digits.size());
  return std::clamp<Coord>(parseNumber<Coord>(digits).value_or(kMaxCoordinate), 0, kMaxCoordinate);
}

/// Whether a line where cells may stand is words instead.
bool looksLikeProse(std::string_view line) {
  // Cells seldom hold a space or go 12 characters without a count, so the first test is the fast
  // way out.
  const std::string_view start = line.substr(0, 40);
  if (start.find(' ') == kNowhere && std::ranges::any_of(start, isDigit)) return false;
  line = line.substr(0, std::min<std::size_t>(line.find('!'), 200));
  if (line.find('$') != kNowhere) return false;
  return std::ranges::count_if(line, [](char c) {
           return c >= 'a' && c < 'x' && c != 'b' && c != 'o' && (c < 'p' || c > 'y');
         }) >= 2;
}

/// Where cells begin in what follows "rule =", for a paste that lost its line ends.
std::size_t findCellsAfterRule(std::string_view text) {
  for (std::size_t at = text.find_first_of(" \t"); at != kNowhere;
       at = text.find_first_of(" \t", at + 1)) {
    const std::string_view before = trim(text.substr(0, at));
    const std::string_view after = trim(text.substr(at));
    const bool ruleGoesOn =
        before.empty() || std::string_view("/:,_+-").find(before.back()) != kNowhere;
    const std::string_view word = after.substr(0, after.find_first_of(" \t!"));
    const bool cells = looksLikeRleCells(after) || after.starts_with('!');
    if (!ruleGoesOn && cells && (word.empty() || word.find_first_of("bo$.ABO") != kNowhere))
      return at;
  }
  return text.size();
}

class RleReader {
 public:
  explicit RleReader(PatternBuilder& builder) : builder_(&builder), lines_(&builder.lines()) {}

  Pattern read() {
    const std::string firstCells = readUpToCells(hasHeader());
    RleBody body(*builder_, dialectOf(firstCells));
    const bool closed = readCells(body, firstCells);
    body.finish();
    if (!closed && body.size().height < builder_->pattern().frame.height) {
      builder_->warn("the closing ! and some rows are missing: the file may be cut short");
    }
    while (const auto line = lines_->next()) {
      if (!isFence(*line) && !line->empty()) addRemark(withoutFences(*line));
    }
    // Golly ignores the old kind of position, so it only applies where it cannot change the future.
    return builder_->finish(position_.value_or(oldPosition_));
  }

 private:
  bool hasHeader() {
    lines_->mark();
    bool found = false;
    for (std::size_t looked = 0; !found && looked < LineReader::kLongestPart;) {
      const auto line = lines_->next();
      if (!line) break;
      const std::string_view text = withoutFences(*line);
      if (text.starts_with('#') || text.starts_with('!') || lines_->lineWasBegun()) continue;
      found = findRleHeader(text) != kNowhere;
      looked += text.size();
    }
    lines_->rewind();
    return found;
  }

  /// Reads the comments and the header, and gives the cells on the last line read, if any.
  std::string readUpToCells(bool headerExpected) {
    while (const auto next = lines_->next()) {
      const std::string_view line = withoutFences(*next);
      if (line.empty() || lines_->lineWasBegun()) continue;
      if (line[0] == '#') {
        readHashLine(line);
      } else if (const std::size_t at = findRleHeader(line); at != kNowhere && line[0] != '!') {
        if (at > 0) addRemark(withoutFences(trim(line.substr(0, at))));
        return std::string(readHeader(line.substr(at)));
      } else if (!headerExpected &&
                 (looksLikeRleCells(line) || consistsOf(line, "0123456789bo."))) {
        return std::string(line);
      } else {
        addRemark(line);
      }
    }
    return {};
  }

  std::string_view readHeader(std::string_view line) {
    Rect& frame = builder_->pattern().frame;
    takeKey(line, "x");
    frame.width = takeSide(line).value_or(0);
    takeKey(line, "y");
    frame.height = takeSide(line).value_or(0);
    // Some programs add keys of their own, such as "h = 0".
    for (const std::string_view key : {"h", "v", "gen"}) {
      if (takeKey(line, key)) takeSide(line);
    }
    if (takeKey(line, "rule") || takeKey(line, "rules")) {
      const std::size_t cells = findCellsAfterRule(line);
      std::string_view rule = trim(line.substr(0, cells));
      if (const std::size_t key = rule.find('=');
          key != kNowhere && rule.rfind(',', key) != kNowhere) {
        rule = rule.substr(0, rule.rfind(',', key));
      }
      builder_->setRule(rule.substr(0, rule.find_last_not_of(",; ") + 1));
      line.remove_prefix(cells);
    }
    return line.substr(std::min(line.find_first_not_of(" \t,;"), line.size()));
  }

  void readHashLine(std::string_view line) {
    const char kind = line.size() > 1 ? line[1] : 'C';
    const std::string_view rest = line.substr(std::min<std::size_t>(2, line.size()));
    const auto point = kind == 'P' || kind == 'R' ? parsePoint(rest) : std::nullopt;
    const bool marked = rest.empty() || isSpace(rest[0]);
    if (startsWithNoCase(line, "#CXRLE")) {
      readPlacement(line.substr(6));
    } else if (point) {
      oldPosition_ = *point;
    } else if ((kind == 'r' && marked) || (kind == 'R' && marked && rest.find('/') != kNowhere)) {
      builder_->setRule(rest);
    } else if (kind == 'N' && marked) {
      builder_->setName(rest);
    } else if (kind == 'O' && marked) {
      builder_->setAuthor(rest);
    } else {
      addRemark(line);
    }
  }

  void readPlacement(std::string_view text) {
    while (!(text = trim(text)).empty()) {
      const bool isPosition = takeKey(text, "Pos");
      const bool isGeneration = !isPosition && takeKey(text, "Gen");
      const std::string_view value = text.substr(0, text.find_first_not_of("0123456789+-, \t"));
      if (isGeneration) builder_->setGeneration(value);
      if (isPosition) {
        position_ = parsePoint(value);
        if (!position_) throw InputError("expected Pos=x,y, not Pos={}", excerpt(text));
        builder_->pattern().positioned = true;
      }
      text.remove_prefix(std::max<std::size_t>(value.size(), text.empty() ? 0 : 1));
    }
  }

  void addRemark(std::string_view line) {
    if (line.starts_with('#')) {
      const bool lettered = line.size() > 1 && (toLower(line[1]) == 'c' || line[1] == 'D');
      line.remove_prefix(lettered ? 2 : 1);
    } else if (line.empty()) {
      return;
    }
    builder_->addComment(line);
  }

  /// B and O are states 2 and 15, unless they are the only letters and the rule has no state 15.
  RleBody::Dialect dialectOf(std::string sample) {
    if (builder_->states() > 15 || builder_->hasMarkings()) return RleBody::Dialect::Golly;
    lines_->mark();
    while (sample.size() < 4096 && sample.find('!') == kNowhere) {
      const auto line = lines_->next();
      if (!line) break;
      if (!line->starts_with('#') && !looksLikeProse(*line)) sample += withoutFences(*line);
    }
    lines_->rewind();
    sample.resize(std::min(sample.find('!'), sample.size()));
    const bool hasCapitalO = sample.find('O') != kNowhere;
    const bool capitals = hasCapitalO
                              ? consistsOf(sample, "0123456789BObo$ \t")
                              : builder_->states() == 2 && consistsOf(sample, "0123456789B$ \t");
    return capitals ? RleBody::Dialect::Capitals : RleBody::Dialect::Golly;
  }

  /// Gives whether the cells end with their "!".
  bool readCells(RleBody& body, std::string_view line) {
    for (bool begun = !line.empty();;) {
      if (const std::size_t end = body.decode(line); end != kNowhere) {
        addRemark(trim(line.substr(end + 1)));
        return true;
      }
      const auto next = lines_->next();
      if (!next || (begun && isFence(*next))) return false;
      line = withoutFences(*next);
      if (!lines_->lineWasBegun() && !readAside(line, begun)) return false;
      begun = begun || !line.empty();
    }
  }

  /// Empties a line among the cells that holds none. Gives whether more cells may follow it.
  bool readAside(std::string_view& line, bool cellsBegun) {
    if (line.starts_with('#')) {
      readHashLine(std::exchange(line, {}));
    } else if (std::string_view rest = line; !cellsBegun && takeKey(rest, "rule")) {
      builder_->setRule(rest);  // The header was wrapped.
      line = {};
    } else if (looksLikeProse(line)) {
      if (!cellsBegun) throw InputError("expected cells, not \"{}\"", excerpt(line));
      builder_->warn(fmt::format("the cells end without a ! before line {}", lines_->lineNumber()));
      addRemark(line);
      return false;
    }
    return true;
  }

  PatternBuilder* builder_;
  LineReader* lines_;
  std::optional<Point> position_;
  Point oldPosition_;
};

}  // namespace

std::size_t findRleHeader(std::string_view line) {
  line = line.substr(0, 1000);
  for (std::size_t at = line.find_first_of("xX"); at != kNowhere;
       at = line.find_first_of("xX", at + 1)) {
    if (at > 0 && (isLetter(line[at - 1]) || isDigit(line[at - 1]))) continue;
    std::string_view rest = line.substr(at);
    if (!takeKey(rest, "x") || !takeSide(rest) || !takeKey(rest, "y") || !takeSide(rest)) continue;
    // A sentence may mention coordinates; a header ends there, or goes on with a key or with cells.
    rest = rest.substr(std::min(rest.find_first_not_of(" \t,;"), rest.size()));
    const bool goesOn = rest.find('=') != kNowhere || rest == "!" || looksLikeRleCells(rest);
    if (goesOn || (at == 0 && !looksLikeProse(rest))) return at;
  }
  return kNowhere;
}

bool looksLikeRleCells(std::string_view line) {
  const std::size_t end = line.find('!');
  const std::string_view cells = line.substr(0, std::min<std::size_t>(end, 1000));
  const bool hasRows = cells.find('$') != kNowhere;
  const bool hasCounts = std::ranges::any_of(cells, isDigit);
  if (cells.find_first_of("boABO") == kNowhere) return false;
  if (consistsOf(cells, "0123456789bo.$ \t") || consistsOf(cells, "0123456789BO$")) {
    return hasRows || ((hasCounts || end != kNowhere) && cells.find_first_of("oO") != kNowhere);
  }
  if (consistsOf(cells, "0123456789.A")) return end != kNowhere && (hasCounts || cells.size() > 1);
  return hasRows && consistsOf(cells, "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXbopqrstuvwxyz");
}

Pattern readRle(PatternBuilder& builder) { return RleReader(builder).read(); }

}  // namespace lifescope
