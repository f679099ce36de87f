#include <algorithm>
#include <optional>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/format.h"
#include "life/formats/readers/evidence.h"
#include "life/formats/readers/line_kinds.h"
#include "life/formats/readers/pattern_builder.h"
#include "life/formats/readers/rle_body.h"
#include "life/formats/readers/rle_lines.h"
#include "life/formats/writers/writers.h"

namespace lifescope {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

class RleReader {
 public:
  explicit RleReader(PatternBuilder& builder) : builder_(&builder), lines_(&builder.lines()) {}

  Task<Pattern> read() {
    const std::string firstCells = readUpToCells(hasHeader());
    RleBody body(*builder_, RleBody::Dialect::Golly);
    const bool closed = co_await readCells(body, firstCells);
    if (!closed && !cellsBegun_ && !frame().empty()) throw InputError("no cells follow the header");
    body.finish();
    if (!closed && body.size().height < frame().height) {
      builder_->warn("the closing ! and some rows are missing: the file may be cut short");
    }
    // Golly ignores the old kind of position, so it applies only on the plane.
    co_return co_await builder_->finish(position_.value_or(oldPosition_));
  }

 private:
  Rect& frame() { return builder_->pattern().frame; }

  bool hasHeader() {
    lines_->mark();
    bool found = false;
    for (std::size_t looked = 0; !found && looked < LineReader::kLongestPart;) {
      const auto line = lines_->next();
      if (!line) break;
      const std::string_view text = *line;
      if (isComment(text) || lines_->raw().lineWasBegun()) continue;
      found = findRleHeader(text) != kNowhere;
      if (!closedRleCells(text).empty()) break;
      looked += text.size();
    }
    lines_->rewind();
    return found;
  }

  /// Reads the comments and the header, and gives the cells on the last line read, if any.
  std::string readUpToCells(bool headerExpected) {
    while (const auto next = builder_->nextLine()) {
      const std::string_view line = *next;
      if (line.empty() || lines_->raw().lineWasBegun()) continue;
      const std::size_t header = line[0] == '!' ? kNowhere : findRleHeader(line);
      if (line[0] == '#') {
        readHashLine(line);
      } else if (header != kNowhere) {
        if (isRleHeaderPart(line)) return readHeader(line);
        builder_->addRemark(trim(line.substr(0, header)));
        return readHeader(line.substr(header));
      } else if (isRleHeaderPart(line)) {
        if (std::string cells = readHeader(line); !cells.empty() && !headerExpected) return cells;
      } else if (!headerExpected &&
                 (looksLikeRleCells(line) || consistsOf(line, "0123456789boBO.$"))) {
        return std::string(line);
      } else if (const std::string_view cells = closedRleCells(line);
                 !headerExpected && !cells.empty()) {
        return std::string(cells);
      } else {
        builder_->addRemark(line);
      }
    }
    return {};
  }

  /// Takes the keys in any order, and gives what follows them.
  std::string readHeader(std::string_view line) {
    for (;;) {
      line = afterSeparators(line);
      if (takeKey(line, "x")) {
        frame().width = takeSide(line).value_or(0);
      } else if (takeKey(line, "y")) {
        frame().height = takeSide(line).value_or(0);
      } else if (takeKey(line, "h") || takeKey(line, "v") || takeKey(line, "gen")) {
        takeSide(line);  // Some programs add these.
      } else if (takeKey(line, "rule") || takeKey(line, "rules") ||
                 startsWithNoCase(line, "rule ")) {
        if (startsWithNoCase(line, "rule ")) line = trim(line.substr(4));
        ruleIsWrapped_ = line.empty();
        const std::string_view rule = line.substr(0, ruleLength(line));
        builder_->setRule(rule.substr(0, rule.find_last_not_of(",; ") + 1));
        line.remove_prefix(rule.size());
      } else {
        return std::string(line);
      }
    }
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
    } else if (kind == 'r' && marked) {
      builder_->setRule(rest);
    } else if (kind == 'N' && marked) {
      builder_->setName(rest);
    } else if (kind == 'O' && marked) {
      builder_->setAuthor(rest);
    } else if (!builder_->takeRuleNote(line)) {
      builder_->addRemark(line);
    }
  }

  void readPlacement(std::string_view text) {
    while (!(text = afterSeparators(text)).empty()) {
      const bool isPosition = takeKey(text, "Pos");
      const bool isGeneration = !isPosition && takeKey(text, "Gen");
      const std::string_view value = text.substr(0, text.find_first_not_of("0123456789+-, \t"));
      if (isGeneration) builder_->setGeneration(text.substr(0, text.find_first_of(" \t")));
      if (isPosition) {
        position_ = parsePoint(value);
        if (!position_) throw InputError("expected Pos=x,y, not Pos={}", excerpt(text));
        builder_->pattern().positioned = true;
      }
      text.remove_prefix(std::max<std::size_t>(value.size(), text.empty() ? 0 : 1));
    }
  }

  /// Gives whether the cells end with their "!".
  Task<bool> readCells(RleBody& body, std::string_view line) {
    std::string afterHeader;
    for (;;) {
      if (!line.empty() && !std::exchange(cellsBegun_, true)) builder_->beginCells();
      if (const std::size_t end = body.decode(line); end != kNowhere) {
        builder_->addRemark(trim(line.substr(end + 1)));
        co_return true;
      }
      const bool afterGap = line.empty();
      const auto next = builder_->nextLine();
      if (!next) co_return false;
      if (lines_->raw().hasMovedOn()) {
        co_await lines_->raw().progress();
      }
      line = *next;
      if (lines_->raw().lineWasBegun()) continue;
      if (line.starts_with('#')) {
        readHashLine(std::exchange(line, {}));
      } else if (!cellsBegun_ && isRleHeaderPart(line)) {
        line = afterHeader = readHeader(line);
      } else if (!cellsBegun_ && std::exchange(ruleIsWrapped_, false) && holds(line, '/')) {
        builder_->setRule(std::exchange(line, {}));
      } else if (isSignOff(line, body.size().height >= frame().height, afterGap && cellsBegun_)) {
        if (!cellsBegun_) throw InputError("expected cells, not \"{}\"", excerpt(line));
        builder_->warn(
            fmt::format("the cells end without a ! before line {}", lines_->lineNumber()));
        builder_->addRemark(line);
        co_return false;
      }
    }
  }

  /// Whether a line is words after cells whose "!" is missing.
  static bool isSignOff(std::string_view line, bool rowsAreComplete, bool afterGap) {
    if (line.starts_with("--")) return true;
    if (rowsAreComplete && afterGap && !line.empty() && !holdsAnyOf(line, "0123456789$!")) {
      return true;
    }
    return hasForeignLetters(line) && (rowsAreComplete || holds(line, ' '));
  }

  PatternBuilder* builder_;
  PatternLines* lines_;
  std::optional<Point> position_;
  Point oldPosition_;
  bool ruleIsWrapped_ = false;
  bool cellsBegun_ = false;
};

Task<Pattern> readRle(PatternBuilder& builder) {
  RleReader reader(builder);
  co_return co_await reader.read();
}

/// Gives line ends back to RLE that lost them, comments and all, in a chat or a web page.
Task<Pattern> readJoinedRle(PatternBuilder& builder) {
  std::string text;
  while (const auto next = builder.lines().raw().next()) {
    const std::string_view line = withoutFences(*next);
    const std::size_t header = std::min(findRleHeader(line), line.size());
    for (std::size_t i = 0; i < header; ++i) {
      text += line.substr(i).starts_with(" #") ? '\n' : line[i];
    }
    text += fmt::format("\n{}\n", line.substr(header));
  }
  builder.lines().restartWith(std::move(text));
  return readRle(builder);
}

bool provesRle(std::string_view line) {
  return !isComment(line) && !isCursorMove(line) &&
         (findRleHeader(line) != kNowhere || !closedRleCells(line).empty());
}

bool suggestsRle(const Evidence& seen) {
  const bool saysOther = seen.lifeHeader || seen.bangName;
  return seen.outweighsProse(seen.rleLines) &&
         (seen.rleRows || (!saysOther && seen.rleLines.count >= seen.pictureRows.count));
}

bool suggestsJoinedRle(const Evidence& seen) { return seen.joinedRle && seen.bytes == 0; }

}  // namespace

extern const Format kRleFormat{.name = "RLE",
                               .extensions = ".rle",
                               .isProvedBy = provesRle,
                               .isSuggestedBy = suggestsRle,
                               .read = readRle,
                               .write = writeRle,
                               .warningsFor = lostParityWarnings};
extern const Format kJoinedRleFormat{
    .name = "RLE", .isSuggestedBy = suggestsJoinedRle, .read = readJoinedRle};

}  // namespace lifescope
