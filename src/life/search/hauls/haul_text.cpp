#include "life/search/hauls/haul_text.h"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "life/core/text.h"
#include "life/io/digest.h"
#include "life/io/line_reader.h"
#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

constexpr std::array<std::pair<SoupEnd, std::string_view>, 4> kBoundNames{{
    {SoupEnd::PastGenerations, "generations"},
    {SoupEnd::PastPopulation, "population"},
    {SoupEnd::PastReach, "reach"},
    {SoupEnd::PastWork, "work"},
}};

/// Such as "b3s23" or "g4b2s345". A rule that Catagolue has no name for keeps Golly's.
std::string catagolueRuleText(const LifeLikeRule& rule) {
  const std::string text = LifeLikeRule(rule.table(), rule.neighbourhood()).text();
  if (!text.starts_with('B')) return rule.text();
  std::string name = lowerCase(text);
  std::erase(name, '/');
  return rule.states() == 2 ? name : fmt::format("g{}{}", rule.states(), name);
}

class HaulReader {
 public:
  explicit HaulReader(LineReader& lines) : lines_(&lines) {}

  void readLines() {
    while (const std::optional<std::string_view> line = lines_->next()) {
      if (lines_->lineGoesOn()) throw InputError("the line is too long");
      const std::vector<std::string_view> words = split(*line);
      if (words.empty() || words[0].starts_with('#')) continue;
      if (words[0].starts_with('@')) {
        readKey(words[0], std::span(words).subspan(1));
      } else if (section_ == Section::Census) {
        readCount(words);
      } else if (section_ == Section::Samples) {
        readSamples(words);
      }
    }
  }

  HaulFile finish() {
    for (const std::string_view key :
         {"@ROOT", "@RULE", "@SYMMETRY", "@NUM_SOUPS", "@NUM_OBJECTS", "@CENSUS"}) {
      if (!seen_.contains(std::string(key))) {
        throw InputError("it is not a haul, since it has no {} line", key);
      }
    }
    addListedSoups();
    Haul& haul = file_.haul;
    if (haul.soups.byRoot().empty()) haul.soups.add(root_, {0, soupCount_});
    if (haul.soups.count() != soupCount_ || !haul.soups.byRoot().contains(root_)) {
      throw InputError("its @SOUPS lines do not agree with @ROOT and @NUM_SOUPS");
    }
    if (objectsRead_ != objectCount_) {
      throw InputError(
          "its census has {} objects and not the {} of @NUM_OBJECTS, so it is cut short or damaged",
          objectsRead_, objectCount_);
    }
    if (!md5_.empty() && lowerCase(md5_) != md5Hex(root_)) {
      throw InputError("its @MD5 is not that of its @ROOT");
    }
    if (file_.plan && haul.soups.byRoot().size() > 1) {
      throw InputError("it has a @PLAN, but several roots");
    }
    if (std::accumulate(haul.lifespans.begin(), haul.lifespans.end(), std::uint64_t{0}) >
        soupCount_) {
      throw InputError("it has more lifespans than soups");
    }
    for (const auto& [apgcode, tally] : haul.objects) {
      for (const SoupId& soup : tally.samples) checkIsHeld(soup);
    }
    for (const auto& [soup, end] : haul.unsettled) checkIsHeld(soup);
    for (const LongLivedSoup& entry : haul.longestLived) checkIsHeld(entry.soup);
    return std::move(file_);
  }

 private:
  enum class Section { Other, Census, Samples };
  struct ListedSoups {
    std::string root;
    SoupRange range;
    std::uint64_t line;
  };
  using Words = std::span<const std::string_view>;

  static std::uint64_t numberOf(std::string_view word, std::uint64_t most) {
    const auto number = parseNumber<std::uint64_t>(word);
    if (!number || *number > most) {
      throw InputError("expected a whole number up to {}, but found \"{}\"", withCommas(most),
                       excerpt(word));
    }
    return *number;
  }

  static SoupRange rangeOf(std::string_view firstWord, std::string_view countWord) {
    const std::uint64_t first = numberOf(firstWord, kMostSoups);
    return {first, numberOf(countWord, kMostSoups - first)};
  }

  static void expectWords(std::string_view key, Words words, std::size_t count) {
    if (words.size() != count) {
      throw InputError("{} takes {} words, and has {}", key, count, words.size());
    }
  }

  SoupId soupOf(std::string_view word) const {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos) return {root_, numberOf(word, kMostSoups)};
    checkSoupRoot(word.substr(0, colon));
    return {std::string(word.substr(0, colon)), numberOf(word.substr(colon + 1), kMostSoups)};
  }

  void checkIsHeld(const SoupId& soup) const {
    if (!file_.haul.soups.contains(soup)) {
      throw InputError("it names soup {}, which is not one of its soups", soup.text());
    }
  }

  void readKey(std::string_view key, Words words) {
    section_ = key == "@CENSUS"           ? Section::Census
               : key == "@SAMPLE_SOUPIDS" ? Section::Samples
                                          : Section::Other;
    if (key == "@SOUPS") return readSoups(words);
    if (key == "@UNSETTLED") return readUnsettled(words);
    if (key == "@LONG_LIVED") return readLongLived(words);
    if (!seen_.emplace(key).second) {
      throw InputError("a second {} line; give each haul a file of its own", excerpt(key));
    }
    const auto only = [&] {
      expectWords(key, words, 1);
      return words[0];
    };
    Haul& haul = file_.haul;
    if (key == "@MD5") md5_ = only();
    if (key == "@ROOT") checkSoupRoot(root_ = only());
    if (key == "@RULE") haul.rule = searchableRule(parseRule(only()));
    if (key == "@SYMMETRY") haul.symmetry = &symmetryNamed(only());
    if (key == "@NUM_SOUPS") soupCount_ = numberOf(only(), kMostSoups);
    if (key == "@NUM_OBJECTS") objectCount_ = numberOf(only(), ~std::uint64_t{0});
    if (key == "@EXPLOSIVE") haul.isExplosive = true;
    if (key == "@PLAN") {
      expectWords(key, words, 2);
      file_.plan = rangeOf(words[0], words[1]);
    }
    if (key == "@LIFESPANS") {
      expectWords(key, words, haul.lifespans.size());
      for (std::size_t i = 0; i < words.size(); ++i) {
        haul.lifespans[i] = numberOf(words[i], kMostSoups);
      }
    }
  }

  void readSoups(Words words) {
    expectWords("@SOUPS", words, 3);
    checkSoupRoot(words[0]);
    listed_.push_back({std::string(words[0]), rangeOf(words[1], words[2]), lines_->lineNumber()});
  }

  /// The @SOUPS lines are added in order, since any other would take a time that grows with the
  /// square of their number.
  void addListedSoups() {
    std::ranges::stable_sort(listed_, [](const ListedSoups& a, const ListedSoups& b) {
      return a.root != b.root ? a.root < b.root : a.range.first < b.range.first;
    });
    SoupRanges& soups = file_.haul.soups;
    for (const auto& [root, range, line] : listed_) {
      if (const auto twice = soups.firstHeld(root, range)) {
        throw InputError("line {}: soup {} is counted twice", line, twice->text());
      }
      soups.add(root, range);
      if (soups.count() > kMostSoups) throw InputError("there are too many soups to count");
    }
  }

  void readUnsettled(Words words) {
    expectWords("@UNSETTLED", words, 2);
    for (const auto& [bound, name] : kBoundNames) {
      if (name != words[1]) continue;
      file_.haul.unsettled[soupOf(words[0])] = bound;
      return lines_->noteItem();
    }
    throw InputError("\"{}\" is not one of a search's bounds", excerpt(words[1]));
  }

  void readLongLived(Words words) {
    expectWords("@LONG_LIVED", words, 2);
    std::vector<LongLivedSoup>& list = file_.haul.longestLived;
    list.push_back(
        {soupOf(words[0]), static_cast<std::int64_t>(numberOf(words[1], kMostSoupGenerations))});
    std::sort(list.begin(), list.end());
    list.resize(std::min(list.size(), kMostLongLived));
  }

  void readCount(Words words) {
    const auto isCodeCharacter = [](char c) { return isLetter(c) || isDigit(c) || c == '_'; };
    if (words.size() != 2 || !isLetter(words[0][0]) ||
        !std::ranges::all_of(words[0], isCodeCharacter)) {
      throw InputError("expected an apgcode and a count, but found \"{}\"",
                       excerpt(fmt::format("{}", fmt::join(words, " "))));
    }
    const std::uint64_t count = numberOf(words[1], ~objectsRead_);
    if (count == 0) return;
    objectsRead_ += count;
    if (!file_.haul.objects.emplace(words[0], ObjectTally{count, {}}).second) {
      throw InputError("{} is in the census twice", excerpt(words[0]));
    }
    lines_->noteItem();
  }

  void readSamples(Words words) {
    const auto entry = file_.haul.objects.find(std::string(words[0]));
    if (entry == file_.haul.objects.end()) {
      throw InputError("{} has samples, but is not in the census", excerpt(words[0]));
    }
    std::vector<SoupId>& samples = entry->second.samples;
    if (samples.empty()) lines_->noteItem();
    for (const std::string_view word : words.subspan(1)) samples.push_back(soupOf(word));
    std::sort(samples.begin(), samples.end());
    samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
    samples.resize(std::min(samples.size(), kMostSamples));
  }

  LineReader* lines_;
  HaulFile file_;
  Section section_ = Section::Other;
  std::vector<ListedSoups> listed_;
  std::set<std::string> seen_;
  std::string root_;
  std::string md5_;
  std::uint64_t soupCount_ = 0;
  std::uint64_t objectCount_ = 0;
  std::uint64_t objectsRead_ = 0;
};

/// The lines that apgsearch's format does not have.
template <typename Word>
std::string addedLines(const Haul& haul, const std::optional<SoupRange>& plan, Word wordOf) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const auto& [root, ranges] : haul.soups.byRoot()) {
    if (ranges.empty()) fmt::format_to(out, "@SOUPS {} 0 0\n", root);
    for (const SoupRange range : ranges) {
      fmt::format_to(out, "@SOUPS {} {} {}\n", root, range.first, range.count);
    }
  }
  if (plan) fmt::format_to(out, "@PLAN {} {}\n", plan->first, plan->count);
  if (haul.isExplosive) text += "@EXPLOSIVE yes\n";
  fmt::format_to(out, "@LIFESPANS {}\n", fmt::join(haul.lifespans, " "));
  for (const LongLivedSoup& entry : haul.longestLived) {
    fmt::format_to(out, "@LONG_LIVED {} {}\n", wordOf(entry.soup), entry.lifespan);
  }
  for (const auto& [soup, end] : haul.unsettled) {
    fmt::format_to(out, "@UNSETTLED {} {}\n", wordOf(soup), boundName(end));
  }
  return text;
}

}  // namespace

std::string haulText(const Haul& haul, const std::optional<SoupRange>& plan) {
  const std::string& root = haul.soups.byRoot().begin()->first;
  const auto wordOf = [&](const SoupId& soup) {
    return soup.root == root ? std::to_string(soup.index)
                             : fmt::format("{}:{}", soup.root, soup.index);
  };
  std::string text =
      fmt::format("@VERSION lifescope-" LIFESCOPE_VERSION
                  "\n@MD5 {}\n@ROOT {}\n@RULE {}\n@SYMMETRY {}\n@NUM_SOUPS {}\n@NUM_OBJECTS {}\n",
                  md5Hex(root), root, catagolueRuleText(haul.rule), haul.symmetry->name,
                  haul.soups.count(), haul.objectCount());
  text += addedLines(haul, plan, wordOf) + "\n@CENSUS TABLE\n";
  const std::vector<const Haul::Entry*> entries = haul.commonestFirst();
  for (const Haul::Entry* entry : entries) {
    text += fmt::format("{} {}\n", entry->first, entry->second.count);
  }
  text += "\n@SAMPLE_SOUPIDS\n";
  for (const Haul::Entry* entry : entries) {
    if (entry->second.samples.empty()) continue;
    text += entry->first;
    for (const SoupId& soup : entry->second.samples) text += ' ' + wordOf(soup);
    text += '\n';
  }
  return text;
}

HaulFile readHaul(std::unique_ptr<ByteSource> source, std::string_view name) {
  try {
    LineReader lines(std::move(source), "object to a haul");
    HaulReader reader(lines);
    try {
      reader.readLines();
    } catch (const InputError& error) {
      throw error.at("line {}", lines.lineNumber());
    }
    return reader.finish();
  } catch (const InputError& error) {
    throw error.at("{}", printable(name));
  }
}

std::string_view boundName(SoupEnd end) {
  for (const auto& [bound, name] : kBoundNames) {
    if (bound == end) return name;
  }
  return "";
}

}  // namespace lifescope
