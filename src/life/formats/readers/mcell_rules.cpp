#include "life/formats/readers/mcell_rules.h"

#include <fmt/ranges.h>

#include <set>

#include "life/core/cells/bits.h"
#include "life/core/find.h"
#include "life/core/text.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

int mcellNumber(std::string_view text, int least, int most) {
  const std::optional<int> number = parseNumber<int>(text);
  if (!number || *number < least || *number > most) {
    throw InputError("expected a number from {} to {} in the rule, not \"{}\"", least, most,
                     excerpt(text));
  }
  return *number;
}

/// MCell writes 0 for a rule whose cells do not age.
int mcellStates(std::string_view text) { return std::max(mcellNumber(text, 0, kMaxStates), 2); }

/// The notation of the rule in which `lives(configuration)` says who lives next.
template <typename Lives>
MCellRule lifeLikeNotation(Neighbourhood neighbourhood, int states, Lives lives) {
  RuleTable table;
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    table[configuration] = lives(configuration);
  }
  return {LifeLikeRule(table, neighbourhood, states).text()};
}

/// A rule file for `table`, under a name that follows from its content.
MCellRule tableFile(std::string_view game, const std::string& table) {
  std::uint64_t hash = 0;
  for (const char c : table) hash = hashIn(hash, c);
  const std::string name = fmt::format("MCell-{:08x}", hash >> 32);
  return {name, fmt::format("@RULE {}\nFrom MCell's {} game.\n@TABLE\n{}", name, game, table)};
}

MCellRule asItIs(std::string_view rule, int /*leastStates*/) { return {std::string(rule)}; }

/// The rule's digits are the counts, the cell itself included, at which a cell lives next.
MCellRule voteForLife(std::string_view counts, int /*leastStates*/) {
  if (!consistsOf(counts, "0123456789")) {
    throw InputError("a Vote for Life rule is digits, not \"{}\"", excerpt(counts));
  }
  return lifeLikeNotation(Neighbourhood::Moore, 2, [&](unsigned configuration) {
    return holds(counts, static_cast<char>('0' + std::popcount(configuration)));
  });
}

/// Reads a list such as "a3b", in which a is 0, b is 1, and a number repeats the letter after it.
std::bitset<256> binaryList(std::string_view text) {
  std::bitset<256> bits;
  for (std::size_t at = 0; !text.empty();) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size() - 1);
    const std::size_t end = at + (digits == 0 ? 1 : mcellNumber(text.substr(0, digits), 1, 256));
    if (!holds("ab", text[digits]) || end > bits.size()) {
      throw InputError("expected at most 256 of a and b in the rule, at \"{}\"", excerpt(text));
    }
    for (; at < end; ++at) bits[at] = text[digits] == 'b';
    text.remove_prefix(digits + 1);
  }
  return bits;
}

/// As in "C0,NN,S3ba,B7ab". The lists are indexed by the neighbours, clockwise from the north.
MCellRule generalBinary(std::string_view rule, int /*leastStates*/) {
  int states = 2;
  bool isMoore = true;
  std::bitset<256> birth;
  std::bitset<256> survival;
  for (const std::string_view part : split(rule, ", ")) {
    if (part[0] == 'C') {
      states = mcellStates(part.substr(1));
    } else if (part == "NM" || part == "NN") {
      isMoore = part == "NM";
    } else if (part[0] == 'S' || part[0] == 'B') {
      (part[0] == 'S' ? survival : birth) = binaryList(part.substr(1));
    } else {
      throw InputError("expected C, NM, NN, S or B in the rule, not \"{}\"", excerpt(part));
    }
  }
  const std::string_view places = isMoore ? "12587630" : "1573";
  const auto lives = [&](unsigned configuration) -> bool {
    std::size_t index = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
      index |= (configuration >> ('8' - places[i]) & 1) << i;
    }
    return ((configuration & kCentreBit) != 0 ? survival : birth)[index];
  };
  return lifeLikeNotation(isMoore ? Neighbourhood::Moore : Neighbourhood::VonNeumann, states,
                          lives);
}

/// As in "NW0,NN1,...,HI7,RS2,RB1": nine weights, the states, and the sums that survive and are
/// born.
MCellRule weightedLife(std::string_view rule, int /*leastStates*/) {
  constexpr std::array<std::string_view, 9> kPlaces{"nw", "nn", "ne", "ww", "me",
                                                    "ee", "sw", "ss", "se"};
  constexpr int kLargest = 1 << 20;
  std::array weights{1, 1, 1, 1, 0, 1, 1, 1, 1};
  int states = 2;
  std::set<int> birth;
  std::set<int> survival;
  for (const std::string_view part : split(rule, ", ")) {
    const std::string key = lowerCase(part.substr(0, 2));
    const std::string_view value = part.substr(key.size());
    if (const std::string_view* place = findIn(kPlaces, key)) {
      weights.at(place - kPlaces.data()) = mcellNumber(value, -kLargest, kLargest);
    } else if (key == "hi") {
      states = mcellStates(value);
    } else if (key == "rs" || key == "rb") {
      (key == "rs" ? survival : birth).insert(mcellNumber(value, 0, kLargest));
    } else {
      throw InputError("expected a weight, HI, RS or RB in the rule, not \"{}\"", excerpt(part));
    }
  }
  birth.erase(0);  // MCell has no birth on a sum of 0, and takes a negative sum for 0.
  return lifeLikeNotation(Neighbourhood::Moore, states, [&](unsigned configuration) {
    int sum = 0;
    for (std::size_t place = 0; place < weights.size(); ++place) {
      if ((configuration >> (8 - place) & 1) != 0) sum += weights.at(place);
    }
    return ((configuration & kCentreBit) != 0 ? survival : birth).contains(std::max(sum, 0));
  });
}

/// The number of states, and then the next state for each of centre, north, east, south and west,
/// counting up with the west fastest.
MCellRule neumannBinary(std::string_view rule, int /*leastStates*/) {
  const int states = mcellNumber(rule.substr(0, 1), 2, 4);
  const std::size_t count = states * states * states * states * states;
  const std::string_view next = rule.substr(1);
  if (next.size() != count || !consistsOf(next, std::string_view("0123").substr(0, states))) {
    throw InputError("a Neumann binary rule of {} states has {} of them after its first digit",
                     states, count);
  }
  if (states == 2) {
    return lifeLikeNotation(Neighbourhood::VonNeumann, 2, [&](unsigned configuration) {
      std::size_t index = 0;
      for (const int place : {4, 1, 5, 7, 3}) {
        index = 2 * index + (configuration >> (8 - place) & 1);
      }
      return next[index] == '1';
    });
  }
  std::string table =
      fmt::format("n_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n", states);
  for (std::size_t index = 0; index < count; ++index) {
    for (std::size_t unit = count / states; unit > 0; unit /= states) {
      table += static_cast<char>('0' + index / unit % states);
    }
    table += {next[index], '\n'};
  }
  return tableFile("Neumann binary", table);
}

/// Three settings, and then for each state the next one with 0 to 9 firing cells around it. Zeros
/// at the end are left out.
class MCellTable {
 public:
  MCellTable(std::string_view rule, int leastStates) : states_(std::max(leastStates, 2)) {
    for (const std::string_view part : split(rule, ", ")) {
      next_.push_back(mcellNumber(part, 0, kMaxStates - 1));
    }
    if (next_.size() < 3 || next_.size() > 3 + 10 * kMaxStates) {
      throw InputError("a Rules table has three settings, and ten numbers for each state");
    }
    neighbours_ = next_[0] == 2 ? 4 : 8;
    countsCentre_ = next_[1] == 1;
    oddStatesFire_ = next_[2] == 1;
    next_.erase(next_.begin(), next_.begin() + 3);
    states_ = std::max(states_, static_cast<int>(ceilDiv(std::ssize(next_), 10)));
    for (const int state : next_) states_ = std::max(states_, state + 1);
    next_.resize(10 * states_);
    next_[0] = 0;  // MCell keeps empty space empty.
  }

  MCellRule translated() const {
    if (states_ > 2) return tableFile("Rules table", text());
    const Neighbourhood around =
        neighbours_ == 4 ? Neighbourhood::VonNeumann : Neighbourhood::Moore;
    return lifeLikeNotation(around, 2, [&](unsigned configuration) {
      return nextState((configuration & kCentreBit) != 0 ? 1 : 0,
                       std::popcount(configuration & neighbourBits(around))) == 1;
    });
  }

 private:
  bool fires(int state) const { return (oddStatesFire_ ? state % 2 : state) == 1; }
  int nextState(int state, int firing) const {
    return next_[10 * state + firing + (countsCentre_ && fires(state) ? 1 : 0)];
  }

  std::string text() const {
    std::vector<int> on;
    std::vector<int> off;
    for (int state = 0; state < states_; ++state) (fires(state) ? on : off).push_back(state);
    std::string table = fmt::format(
        "n_states:{}\nneighborhood:{}\nsymmetries:permute\nvar on0={{{}}}\nvar off0={{{}}}\n",
        states_, neighbours_ == 4 ? "vonNeumann" : "Moore", fmt::join(on, ","),
        fmt::join(off, ","));
    for (int i = 1; i < neighbours_; ++i) {
      table += fmt::format("var on{0}={{on0}}\nvar off{0}={{off0}}\n", i);
    }
    for (int state = 0; state < states_; ++state) {
      for (int firing = 0; firing <= neighbours_; ++firing) {
        if (nextState(state, firing) == state) continue;
        table += std::to_string(state);
        for (int i = 0; i < neighbours_; ++i) {
          table += fmt::format(",{}{}", i < firing ? "on" : "off", i);
        }
        table += fmt::format(",{}\n", nextState(state, firing));
      }
    }
    return table;
  }

  int states_;
  int neighbours_ = 8;
  bool countsCentre_ = false;
  bool oddStatesFire_ = false;
  std::vector<int> next_;
};

MCellRule rulesTable(std::string_view rule, int leastStates) {
  return MCellTable(rule, leastStates).translated();
}

struct MCellGame {
  std::string_view name;
  MCellRule (*translate)(std::string_view rule, int leastStates);
};

constexpr std::array<MCellGame, 8> kMCellGames{{{"Life", asItIs},
                                                {"Generations", asItIs},
                                                {"Larger than Life", asItIs},
                                                {"Vote for Life", voteForLife},
                                                {"General binary", generalBinary},
                                                {"Weighted Life", weightedLife},
                                                {"Neumann binary", neumannBinary},
                                                {"Rules table", rulesTable}}};

}  // namespace

MCellRule translateMCellRule(std::string_view game, std::string_view rule, int leastStates) {
  // The "special rules" go by their names, of which some are known, such as WireWorld.
  if (nameKey(game) == "specialrules" && !rule.empty()) return {std::string(rule)};
  const std::string key = nameKey(game) == "rulestables" ? "rulestable" : nameKey(game);
  const auto* known =
      findIn(kMCellGames, key, [](const MCellGame& other) { return nameKey(other.name); });
  if (known != nullptr) return known->translate(rule, leastStates);
  std::vector<std::string_view> names;
  std::ranges::transform(kMCellGames, std::back_inserter(names), &MCellGame::name);
  throw InputError("MCell's \"{}\" rules are not supported, only {}", excerpt(game),
                   fmt::join(names, ", "));
}

}  // namespace lifescope
