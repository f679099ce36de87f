#include "life/rules/file/rule_file.h"

#include "life/core/find.h"
#include "life/core/text.h"
#include "life/rules/built_in/investigator.h"
#include "life/rules/compiled_rule.h"
#include "life/rules/file/icons.h"
#include "life/rules/file/table_circuit.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

using Sections = std::vector<std::pair<std::string, std::vector<RuleLine>>>;

/// `text` with its lines trimmed, and with spaces for the control codes that a terminal would obey.
std::string printableLines(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.append(trim(printable(text.substr(0, end)))) += '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  while (lines.ends_with("\n\n")) lines.pop_back();
  return lines;
}

/// The sections of `text`, each under its name in lower case and without the "@". The first line of
/// @RULE is the rule's name. `number` is that of the first line.
Sections sectionsOf(std::string_view text, std::int64_t number) {
  Sections sections;
  for (; !text.empty(); ++number) {
    const std::size_t end = text.find('\n');
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end + 1);
    // In an icon's quoted strings, "#" starts a colour and not a comment.
    if (!line.starts_with('"')) line = trim(line.substr(0, line.find('#')));
    if (line.starts_with('@')) {
      const std::string_view name = split(line)[0];
      sections.emplace_back(lowerCase(name.substr(1)), std::vector<RuleLine>());
      line = name == "@RULE" ? trim(line.substr(name.size())) : "";
    }
    if (!line.empty() && !sections.empty()) sections.back().second.push_back({number, line});
  }
  return sections;
}

std::uint32_t packedColour(std::span<const int> parts) {
  std::uint32_t colour = 0;
  for (const int part : parts.first(3)) {
    colour = colour << 8 | static_cast<std::uint32_t>(std::clamp(part, 0, 255));
  }
  return colour;
}

void shadeLiveStates(std::vector<StateLook>& looks, std::span<const int> fromAndTo) {
  const auto steps = static_cast<int>(std::max<std::size_t>(looks.size(), 3) - 2);
  for (int state = 1; state < std::ssize(looks); ++state) {
    std::array<int, 3> parts{};
    for (std::size_t i = 0; i < 3; ++i) {
      parts.at(i) = (fromAndTo[i] * (steps - state + 1) + fromAndTo[i + 3] * (state - 1)) / steps;
    }
    looks[state].colour = packedColour(parts);
  }
}

// As in Golly, a line that makes no sense is passed over: looks never stop a rule from running.
void readLook(std::vector<StateLook>& looks, bool isName, std::string_view line) {
  std::vector<int> numbers;
  for (const std::string_view word : split(line, " \t,")) {
    const auto number = parseNumber<std::uint8_t>(word);
    if (!number) break;
    numbers.push_back(*number);
  }
  const bool hasState = !numbers.empty() && numbers[0] < std::ssize(looks);
  if (isName) {
    if (hasState) {
      looks[numbers[0]].name = excerpt(trim(line.substr(split(line, " \t,")[0].size())));
    }
  } else if (numbers.size() >= 6) {
    shadeLiveStates(looks, numbers);
  } else if (hasState && numbers.size() >= 4) {
    looks[numbers[0]].colour = packedColour(std::span(numbers).subspan(1));
  }
}

RuleTable tableOfTwoStates(const RuleTree& tree) {
  RuleTable table;
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    table[configuration] = tree.nextState(surroundingsOf(configuration)) == 1;
  }
  return table;
}

std::vector<StateLook> looksOf(const Sections& sections, int states) {
  std::vector<StateLook> looks(states);
  shadeLiveStates(looks, std::array{255, 0, 0, 255, 255, 0});  // Golly's red to yellow.
  for (const auto& [name, lines] : sections) {
    if (name != "colors" && name != "names") continue;
    for (const RuleLine& line : lines) readLook(looks, name == "names", line.text);
  }
  if (const auto* icons = findIn(sections, "icons", &Sections::value_type::first)) {
    readIcons(looks, icons->second);
  }
  return looks;
}

State oneOrZero(State /*own*/, std::size_t /*place*/, State state) { return state == 1 ? 1 : 0; }

bool isWireWorld(const RuleFile& file) {
  const auto law = [](const Surroundings& cells) {
    const auto heads = std::ranges::count(cells, 1);
    return std::array{0, 2, 3, heads == 1 || heads == 2 ? 1 : 3}.at(cells[kCentrePlace]);
  };
  return file.name == "WireWorld" && file.tree.states == 4 && followsLaw(file.tree, law, oneOrZero);
}

}  // namespace

bool isRuleFileName(std::string_view name) {
  constexpr std::size_t kLongestName = 200;
  return !name.empty() && name.size() <= kLongestName && name[0] != '.' &&
         std::ranges::all_of(name,
                             [](char c) { return isLetter(c) || isDigit(c) || holds("-_.+", c); });
}

bool startsTableOrTree(std::string_view line) {
  return startsWithNoCase(line, "@TABLE") || startsWithNoCase(line, "@TREE");
}

void checkRuleFileSize(std::size_t bytes) {
  if (bytes > kMostRuleFileBytes) {
    throw InputError("a rule file may have at most {}", bytesText(kMostRuleFileBytes));
  }
}

Rule readRuleFile(std::string_view text, std::int64_t firstLine) {
  checkRuleFileSize(text.size());
  auto file = std::make_shared<RuleFile>();
  const std::string lines = printableLines(text);
  const Sections sections = sectionsOf(lines, firstLine);
  if (sections.empty() || sections[0].first != "rule" || sections[0].second.empty()) {
    throw InputError("line {}: a rule file starts with @RULE and its name", firstLine);
  }
  atLine(sections[0].second[0], [&](std::string_view line) {
    file->name = split(line)[0];
    if (!isRuleFileName(file->name)) {
      throw InputError("a rule's name has only letters, digits and - _ . +, unlike \"{}\"",
                       excerpt(line));
    }
    // Golly finds an embedded rule only by a first line of just this form.
    file->text = "@RULE " + file->name + lines.substr(lines.find('\n', line.data() - lines.data()));
  });

  const auto law = std::ranges::find_if(sections, [](const auto& section) {
    return section.first == "table" || section.first == "tree";
  });
  if (law == sections.end()) throw InputError("it has neither @TABLE nor @TREE");
  if (law->first == "table") file->table = readTransitionTable(law->second);
  file->tree = file->table ? compileTable(*file->table) : readRuleTree(law->second);
  if (file->tree.nextState({}) != 0) {
    throw InputError("in this rule empty space does not stay empty, which is not supported");
  }

  file->looks = looksOf(sections, file->tree.states);
  file->isStandard = isWireWorld(*file);
  // Golly 3.3's WireWorld has the names of an electron's head and tail the wrong way round.
  if (file->isStandard && file->looks[1].name.ends_with("tail")) {
    std::swap(file->looks[1].name, file->looks[2].name);
  }
  if (file->tree.inputs.size() != 9) file->neighbourhood = Neighbourhood::VonNeumann;
  if (file->table) file->neighbourhood = file->table->neighbourhood;
  if (file->tree.states == 2) {
    file->twoStates.emplace(tableOfTwoStates(file->tree), file->neighbourhood);
  }
  return FileRule{std::move(file)};
}

Rule builtInTreeRule(std::string name, RuleTree tree, Neighbourhood neighbourhood,
                     std::vector<StateLook> looks) {
  auto file = std::make_shared<RuleFile>();
  file->name = std::move(name);
  file->tree = std::move(tree);
  file->neighbourhood = neighbourhood;
  file->looks = std::move(looks);
  file->isStandard = true;
  return FileRule{std::move(file)};
}

bool behavesAs(const RuleFile& file, const Rule& other) {
  const bool hasHistory = other.marks() == Marks::History && other.range() == 1;
  if (file.tree.states != other.states() || other.alternates() ||
      (!hasHistory && other.as<LifeLikeRule>() == nullptr)) {
    return false;
  }
  const auto kindInHistory = [](State /*own*/, std::size_t /*place*/, State state) {
    return static_cast<State>(state == kWallState ? state : state % 2);
  };
  return followsLaw(
      file.tree, [&](const Surroundings& cells) { return other.nextState(cells, false).value(); },
      hasHistory ? NeighbourKind(kindInHistory) : oneOrZero);
}

const RuleFile* fileOf(const Rule& rule) {
  const auto* family = rule.as<FileRule>();
  return family != nullptr ? family->file.get() : nullptr;
}

CompiledRule FileRule::compiled() const {
  if (file->twoStates) return file->twoStates->compiled();
  if (auto circuit = circuitOfTable(file->tree, file->neighbourhood)) return {std::move(*circuit)};
  return {std::shared_ptr<const RuleTree>(file, &file->tree)};
}

std::optional<Rule> FileRule::parse(std::string_view text) { return parseInvestigatorRule(text); }

}  // namespace lifescope
