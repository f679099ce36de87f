#include "life/formats/readers/pattern_builder.h"

#include <algorithm>
#include <numeric>

#include "life/core/error.h"
#include "life/core/find.h"
#include "life/core/memory_budget.h"
#include "life/core/text.h"
#include "life/formats/readers/line_kinds.h"
#include "life/formats/readers/rle_lines.h"
#include "life/formats/rule_search.h"
#include "life/formats/script/viewer_script.h"
#include "life/rules/named_rules.h"

namespace lifescope {
namespace {

constexpr Coord kLargePattern = Coord{1} << 28;
constexpr Coord kLongRun = 2 * kTileSide;

InputError pastLastCoordinate() {
  return InputError{"cells lie more than {} from the origin", withCommas(kMaxCoordinate)};
}

std::string_view nameOfEmbedded(const EmbeddedRule& rule) {
  const std::string_view text = rule.text;
  const std::vector<std::string_view> words = split(text.substr(0, text.find('\n')), " \t#");
  return words.size() > 1 ? words[1] : "";
}

/// Where LifeViewer counts a script's coordinates from. `cells` is the box of the cells.
Rect scriptFrameOf(const Pattern& pattern, const Rect& cells) {
  const bool isOnPlane = pattern.metadata.topology.edge == Edge::Grow;
  if (pattern.positioned) return isOnPlane ? Rect::at({}, pattern.frame.size()) : Rect{};
  const Rect box = pattern.frame | cells;
  return isOnPlane ? box : Rect::at(box.centre(), {});
}

}  // namespace

PatternBuilder::PatternBuilder(PatternLines& lines, const ReadOptions& options)
    : lines_(&lines), options_(&options) {
  std::iota(renamed_.begin(), renamed_.end(), State{0});
}

std::optional<std::string_view> PatternBuilder::nextLine() {
  while (const std::optional<std::string_view> line = lines_->next()) {
    if (cellsBegun_ && (lines_->atFence() || startsPattern(*line))) {
      lines_->putBack();
      break;
    }
    const bool hadScript = !lines_->script().empty();
    if (hadScript) addComment(lines_->script());
    const bool wasOnlyMarkup = line->empty() && (hadScript || lines_->hadFence());
    if (!wasOnlyMarkup && !takeRuleComment(*line)) return line;
  }
  return std::nullopt;
}

// Formats that allow nothing after their cells carry a rule in comments that start with "#@" or
// "!@".
bool PatternBuilder::takeRuleComment(std::string_view line) {
  const bool isMarked = line.size() > 1 && line[1] == '@' && isComment(line);
  const std::string_view text = isMarked ? trim(line.substr(2)) : "";
  if (text.starts_with("@RULE ")) {
    addRule({{}, lines_->lineNumber()});
    inRuleComments_ = true;
  }
  inRuleComments_ = inRuleComments_ && isMarked;
  if (inRuleComments_) embeddedRules_.back().text.append(text) += '\n';
  return inRuleComments_;
}

bool PatternBuilder::takeRuleBeforePattern() {
  // Text that is no pattern is refused without reading all of it.
  constexpr std::size_t kMostBytesBefore = 1 << 20;
  std::size_t bytes = 0;
  while (const std::optional<std::string_view> line = lines_->next()) {
    bytes += isComment(*line) ? 0 : line->size();
    if (bytes > kMostBytesBefore) return false;
  }
  std::optional<EmbeddedRule> embedded = lines_->takeRule(true);
  if (embedded) addRule(std::move(*embedded));
  return embedded.has_value();
}

void PatternBuilder::readToEnd() {
  for (;;) {
    while (const std::optional<std::string_view> line = lines_->next()) {
      if (!lines_->script().empty()) addComment(lines_->script());
      addRemark(*line);
    }
    std::optional<EmbeddedRule> embedded = lines_->takeRule(false);
    if (!embedded) return;
    addRule(std::move(*embedded));
  }
}

void PatternBuilder::addRule(EmbeddedRule embedded) {
  embeddedRules_.push_back(std::move(embedded));
  ruleIsKnown_ = false;
}

void PatternBuilder::setRule(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) {
    pattern_.metadata.topology = parseTopology(text.substr(colon + 1));
  }
  ruleName_ = trim(text.substr(0, colon));
  ruleLine_ = lines_->lineNumber();
  ruleIsKnown_ = ruleIsSuggested_ = false;
}

void PatternBuilder::suggestRule(std::string_view text) {
  const std::size_t colon = text.find(':');
  try {
    setRule(text);
  } catch (const InputError&) {
    setRule(text.substr(0, colon));
    ruleName_ = trim(text);  // It fails again, with a warning, when the rule is needed.
  }
  ruleIsSuggested_ = true;
}

Rule PatternBuilder::findRule(std::string_view name) const {
  if (name.empty()) return Rule::life();
  const auto lowerName = [](const EmbeddedRule& own) { return lowerCase(nameOfEmbedded(own)); };
  if (const EmbeddedRule* own = findIn(embeddedRules_, lowerCase(name), lowerName)) {
    lines_->blame(0);  // The rule's own errors name their lines.
    return readRuleFile(own->text, static_cast<std::int64_t>(own->firstLine));
  }
  RuleLookup lookup = lookupIn(options_->ruleFolders, options_->patternFile);
  if (!lookup.places.empty()) lookup.places = "with the pattern or " + lookup.places;
  return parseRule(name, lookup);
}

const Rule& PatternBuilder::rule() {
  Rule& found = pattern_.metadata.rule;
  if (std::exchange(ruleIsKnown_, true)) return found;
  if (options_->rule) return found = *options_->rule;
  const bool isOverridden = !options_->ruleName.empty();
  const std::uint64_t line = lines_->lineNumber();
  lines_->blame(isOverridden ? 0 : ruleLine_);
  try {
    found = findRule(isOverridden ? options_->ruleName : ruleName_);
  } catch (const InputError& error) {
    if (!ruleIsSuggested_ || isOverridden || !embeddedRules_.empty()) throw;
    warn(fmt::format("a comment was not taken as the rule: {}", error.what()));
    addComment("Rule: " + std::exchange(ruleName_, {}));
    pattern_.metadata.topology = {};
  }
  lines_->blame(line);
  return found;
}

bool PatternBuilder::namesMarks() {
  return fileOf(rule()) == nullptr && marksNamedBy(ruleName_) != Marks::None;
}

void PatternBuilder::setGeneration(std::string_view text) {
  std::string digits = withoutSpaces(text);
  std::erase(digits, ',');
  const auto generation = parseNumber<Generation>(digits);
  if (!generation || *generation > kMaxGeneration) {
    throw InputError("the generation must be 0 to {}, not \"{}\"", withCommas(kMaxGeneration),
                     excerpt(text));
  }
  pattern_.metadata.generation = *generation;
}

void PatternBuilder::setOnce(std::string& field, std::string_view text) {
  if (field.empty() && text.size() <= Description::kMostNameBytes) {
    field = trim(printable(text));
  } else {
    addComment(text);
  }
}

void PatternBuilder::addComment(std::string_view text) {
  const bool wasFull = commentBytes_ > Description::kMostCommentBytes;
  commentBytes_ += text.size() + 1;
  if (commentBytes_ > Description::kMostCommentBytes) {
    if (!wasFull) {
      warn(fmt::format("comments past {} were dropped", bytesText(Description::kMostCommentBytes)));
    }
    return;
  }
  // One space belongs to the comment's mark; any more are layout, as in a table.
  std::string comment = printable(text.substr(text.starts_with(' ') ? 1 : 0));
  comment.erase(comment.find_last_not_of(' ') + 1);
  pattern_.metadata.description.comments.push_back(std::move(comment));
}

void PatternBuilder::addHashComment(std::string_view line) {
  const bool lettered = line.size() > 1 && (toLower(line[1]) == 'c' || line[1] == 'D') &&
                        (line.size() == 2 || line[2] < 'a');
  addComment(line.substr(lettered ? 2 : 1));
}

bool PatternBuilder::takeRuleNote(std::string_view line) {
  if (!startsWithNoCase(line, "#r") || line.size() > 200 || !extent_.empty()) return false;
  std::string_view rule = trim(line.substr(startsWithNoCase(line, "#rule") ? 5 : 2));
  if (rule.starts_with('=') || rule.starts_with(':')) rule = trim(rule.substr(1));
  // A notation is a rule even if it is wrong. Anything else is one only if it is a rule's name.
  const bool isNotation = holds(rule, '/') && std::ranges::any_of(rule, isDigit) && !isProse(rule);
  if (!isNotation && findNamedRule(rule) == nullptr) return false;
  setRule(rule);
  return true;
}

void PatternBuilder::addRemark(std::string_view line) {
  if (line.empty()) return;
  const bool isPicture = isPictureRow(line) && holds(line, '.') && holdsAnyOf(line, "O*");
  const bool isCells = !isComment(line) && looksLikeRleCells(line) && holds(line, '!');
  if (!pattern_.holdsAnother && (isPicture || isCells || startsPattern(line))) {
    pattern_.holdsAnother = true;
    warn(fmt::format("line {} belongs to another pattern, which was not opened",
                     lines_->lineNumber()));
  }
  if (line[0] == '#') {
    addHashComment(line);
  } else {
    addComment(line);
  }
}

void PatternBuilder::addProse(std::string_view line) {
  if (cellsBegun_ && proseLine_ == 0) proseLine_ = lines_->lineNumber();
  addComment(line);
}

void PatternBuilder::beginCells() {
  cellsBegun_ = true;
  if (proseLine_ != 0) throw InputError("the cells go on, after words in line {}", proseLine_);
}

void PatternBuilder::warn(std::string message) {
  if (std::ranges::find(pattern_.warnings, message) == pattern_.warnings.end()) {
    pattern_.warnings.push_back(std::move(message));
  }
}

State PatternBuilder::stateFor(int fileState) {
  const int states = rule().states();
  const State state = renamed_.at(fileState);
  if (state <= 1 || (state < states && rule().marks() != Marks::None)) return state;
  if (namesMarks()) {
    if (state == kWallState) {
      warn("state 6 kills its neighbours in Golly, but not under this rule: the future differs");
    }
    return state % 2;
  }
  if (state < states) return state;
  if (states > 2) {
    if (hasState(fileState)) lines_->blame(firstLineOfState_.at(fileState));
    throw InputError("a cell is in state {}, but the rule has only states 0 to {}", fileState,
                     states - 1);
  }
  warn("the rule has two states, so cells in other states were read as alive");
  return 1;
}

void PatternBuilder::noteState(int fileState) {
  if (hasState(fileState)) return;
  firstLineOfState_.at(fileState) = lines_->raw().lineNumber();
  planes_ = std::max(planes_, planesFor(fileState + 1));
}

void PatternBuilder::reserve(const Rect& rect) {
  if (extent_.contains(rect)) return;
  extent_ = extent_ | rect;
  if (extent_.width > kPlane.width || extent_.height > kPlane.height) throw pastLastCoordinate();
  // A small pattern is read to its end, so that its error can name the exact size needed.
  const Size grid = options_->gridSize.value_or(pattern_.metadata.topology.size);
  const bool sticksOut = (grid.width > 0 && extent_.width > grid.width) ||
                         (grid.height > 0 && extent_.height > grid.height);
  if (sticksOut && !options_->clips && extent_.size().cells() > kLargePattern) {
    throw InputError(Cause::CellsOutsideGrid,
                     "the pattern needs a grid of at least {}, but the grid is {}",
                     sizeText(extent_.size()), sizeText(grid));
  }
}

// A tile is held once as it was read, and twice by an engine.
void PatternBuilder::checkTiles(std::uint64_t tiles) const {
  const std::uint64_t each = 3 * (kTileSide * kTileSide / 8) * planes_;
  constexpr std::uint64_t kMostCounted = std::uint64_t{1} << 46;
  tiles = std::min(tiles, kMostCounted);
  const std::uint64_t bytes = tiles * each;
  if (bytes > options_->memoryBudget) {
    const InputError refusal =
        pastBudget(fmt::format("a pattern of {} tiles or more", withCommas(tiles)), bytes,
                   options_->memoryBudget);
    throw InputError(isTree_ ? Cause::PastTileBudget : Cause::PastMemoryBudget, "{}",
                     refusal.what());
  }
}

void PatternBuilder::checkBytes(std::uint64_t bytes) const {
  if (bytes > options_->memoryBudget) throw pastBudget("its tree", bytes, options_->memoryBudget);
}

Task<> PatternBuilder::addTree(CellTree tree) {
  isTree_ = true;
  planes_ = rule().planes();
  pattern_.positioned = true;
  if (!kPlane.contains(tree.bounds())) throw pastLastCoordinate();
  reserve(tree.bounds());
  if (options_->keepsTree) {
    pattern_.tree = std::make_shared<CellTree>(std::move(tree));
    co_return;
  }
  checkTiles(tree.count().tiles);
  pattern_.cells = co_await CellMap::copyOf(tree).showing(Progress("Reading", 0.0), 1);
}

void PatternBuilder::countTilesOf(const Rect& longRun) {
  const Rect tiles = longRun.inSquares(kTileSide);
  Point first = tiles.origin();
  Coord end = tiles.right();
  for (auto after = stretches_.upper_bound({end, first.y}); after != stretches_.begin();) {
    const auto [start, stop] = *std::prev(after);
    if (start.y != first.y || stop < first.x) break;
    first.x = std::min(first.x, start.x);
    end = std::max(end, stop);
    stretchTiles_ -= stop - start.x;
    stretches_.erase(start);
  }
  stretches_.emplace(first, end);
  stretchTiles_ += end - first.x;
  checkTiles(stretchTiles_);
}

void PatternBuilder::addRun(Point first, Coord length, int fileState) {
  if (fileState == 0 || length == 0) return;
  if (fileState >= kMaxStates) throw InputError("state {} is past the last, 255", fileState);
  const Run run{{first.x, first.y, length, 1}, static_cast<State>(fileState)};
  noteState(fileState);
  reserve(run.cells);
  lines_->raw().noteItem();
  if (length >= kLongRun) {
    countTilesOf(run.cells);
    longRuns_.push_back(run);
  } else {
    pattern_.cells.fill(run.cells, run.state);
    checkTiles(pattern_.cells.tileCount());
  }
}

void PatternBuilder::addWord(Point first, Word bits) {
  if (bits == 0) return;
  noteState(1);
  const Coord lowest = std::countr_zero(bits);
  reserve({first.x + lowest, first.y, static_cast<Coord>(std::bit_width(bits)) - lowest, 1});
  if (pattern_.cells.addWord(first, bits)) lines_->raw().noteItem();
  checkTiles(pattern_.cells.tileCount());
}

void PatternBuilder::addPictureRow(Point first, std::string_view row) {
  Word word = 0;
  for (Coord i = 0; i < std::ssize(row); ++i) {
    if (row[i] != '.' && row[i] != 'O' && row[i] != 'o' && row[i] != '*') {
      throw InputError("\"{}\" in column {} is no cell: expected . or O or *",
                       firstCharacter(row.substr(i)), i + 1);
    }
    const Coord x = first.x + i;
    word |= static_cast<Word>(row[i] != '.') << (x & 63);
    if ((x & 63) == 63 || i + 1 == std::ssize(row)) {
      addWord({x & ~Coord{63}, first.y}, std::exchange(word, 0));
    }
  }
  if (lines_->raw().lineGoesOn()) {
    throw InputError("a row is too long: plaintext holds at most {} cells a side",
                     withCommas(kMaxSide));
  }
}

Task<> PatternBuilder::giveStatesTheirMeaning() {
  if (namesMarks() && rule().marks() == Marks::None) {
    warn(fmt::format("the markings of {} were dropped", excerpt(ruleName_)));
  }
  StateMap meanings{0, 1};
  bool changesAny = false;
  for (int state = 2; state < kMaxStates; ++state) {
    if (!hasState(state)) continue;
    meanings.at(state) = stateFor(state);
    changesAny = changesAny || meanings.at(state) != state;
  }
  if (!changesAny) co_return;
  CellMap cells = co_await mappedTiles(pattern_.cells, meanings, rule().states());
  pattern_.cells = std::move(cells);
}

Task<Pattern> PatternBuilder::finish(Point offset) {
  readToEnd();
  planes_ = rule().planes();
  checkTiles(std::max<std::uint64_t>(pattern_.cells.tileCount(), stretchTiles_));
  if (!kPlane.contains(extent_.moved(offset))) throw pastLastCoordinate();
  for (std::size_t i = 0; i < longRuns_.size(); ++i) {
    if (i % 64 == 0) {
      co_await Progress("Reading", i, longRuns_.size());
    }
    pattern_.cells.fill(longRuns_[i].cells, longRuns_[i].state);
  }
  checkTiles(pattern_.cells.tileCount());
  co_await giveStatesTheirMeaning();
  pattern_.cells.move(offset);
  pattern_.frame = pattern_.frame.moved(offset);
  if (!embeddedRules_.empty() && fileOf(rule()) == nullptr && !ruleIsOverridden()) {
    warn(fmt::format("the rule in line {} is not used, as the pattern does not name it",
                     embeddedRules_.front().firstLine));
  }
  std::vector<std::string>& comments = pattern_.metadata.description.comments;
  while (!comments.empty() && comments.back().empty()) comments.pop_back();
  if (hasScript(pattern_.metadata.description)) {
    pattern_.metadata.description.scriptFrame = scriptFrameOf(pattern_, extent_.moved(offset));
  }
  co_return std::move(pattern_);
}

}  // namespace lifescope
