#include "life/rules/marked/marked_rule.h"

#include <tuple>

#include "life/core/text.h"
#include "life/rules/compiled_rule.h"
#include "life/rules/life_like/life_like_circuit.h"
#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

constexpr int kSuperStates = 26;

constexpr std::uint32_t setOf(std::initializer_list<int> states) {
  std::uint32_t set = 0;
  for (const int state : states) set |= 1U << state;
  return set;
}

constexpr std::uint32_t kPlainParents = setOf({1, 5});
constexpr std::uint32_t kTrailingColours = setOf({9, 11});
constexpr std::uint32_t kTracelessColours = setOf({13, 15, 17, 19, 21, 23, 25});
constexpr std::uint32_t kLiveStates =
    kPlainParents | setOf({3, 7}) | kTrailingColours | kTracelessColours;

State bornInSuper(std::uint32_t neighbours) {
  const std::uint32_t parents = neighbours & kLiveStates;
  // One colour is passed on, also beside 3 if it leaves no trail, and beside 7 if it does.
  for (const auto& [colours, beside] : {std::pair{kTracelessColours, 3}, {kTrailingColours, 7}}) {
    const std::uint32_t others = parents & ~(1U << beside);
    if (std::has_single_bit(others) && (others & colours) != 0) {
      return static_cast<State>(std::countr_zero(others));
    }
  }
  const bool leavesNoTrail = parents != 0 && (parents & ~(kTracelessColours | setOf({7}))) == 0;
  return leavesNoTrail ? 13 : 1;
}

/// The even states from 14 up are labels, which pass signals along.
State nextLabel(State own, std::uint32_t neighbours) {
  struct Change {
    State from;
    std::uint32_t beside;
    State to;
  };
  constexpr std::array<Change, 5> kChanges{{{16, kLiveStates | setOf({14}), 14},
                                            {18, setOf({22}), 22},
                                            {20, setOf({18}), 18},
                                            {22, setOf({20}), 20},
                                            {24, kLiveStates | setOf({14, 18}), 18}}};
  for (const Change& change : kChanges) {
    if (own == change.from && (neighbours & change.beside) != 0) return change.to;
  }
  return own == 14 ? 0 : own;
}

/// The tree goes through the cells twice: first to find whether the centre lives, and then, from
/// one of two roots, to find its colour. Done at once, their rows would multiply.
class SuperTreeMaker {
 public:
  explicit SuperTreeMaker(const LifeLikeRule& rule)
      : table_(rule.storedTable(false)),
        places_(centreAndNeighbours(rule.neighbourhood())),
        builder_(kSuperStates, twice(places_)) {}

  RuleTree make() && {
    for (const bool lives : {false, true}) {
      colourRoots_.at(lives ? 1 : 0) = row([&](State own) { return colour(1, own, lives, 0); });
    }
    const std::uint32_t root = life(0, 0);
    return std::move(builder_).finish(root);
  }

 private:
  static std::vector<std::size_t> twice(const std::vector<std::size_t>& places) {
    std::vector<std::size_t> inputs = places;
    inputs.insert(inputs.end(), places.begin(), places.end());
    return inputs;
  }

  template <typename Entry>
  std::uint32_t row(Entry entry) {
    std::vector<std::uint32_t> entries(kSuperStates);
    for (State state = 0; state < kSuperStates; ++state) entries[state] = entry(state);
    return builder_.addRow(entries);
  }

  std::uint32_t life(std::size_t seen, unsigned configuration) {
    if (seen == places_.size()) return colourRoots_.at(table_[configuration] ? 1 : 0);
    const std::array below{life(seen + 1, configuration),
                           life(seen + 1, configuration | 256U >> places_[seen])};
    return row([&](State state) { return below.at(state % 2); });
  }

  /// Forgets what can no longer matter about the neighbours, which keeps the rows few.
  static std::uint32_t gistOf(State own, bool lives, std::uint32_t neighbours) {
    const std::uint32_t wall = neighbours & setOf({kWallState});
    if (own % 2 == 1) return wall;
    const bool hasParent = (neighbours & kLiveStates) != 0;
    if (!lives) return wall | (neighbours & setOf({14, 18, 20, 22})) | (hasParent ? setOf({1}) : 0);
    if ((neighbours & kPlainParents) != 0) return wall | setOf({1});
    if (std::popcount(neighbours & kTracelessColours) > 1) neighbours |= kTracelessColours;
    return wall | (neighbours & kLiveStates);
  }

  std::uint32_t colour(std::size_t seen, State own, bool lives, std::uint32_t neighbours) {
    if (seen == places_.size()) return nextMarkedState(Marks::Super, own, lives, neighbours);
    const std::tuple key(seen, own, lives, gistOf(own, lives, neighbours));
    if (const auto known = colours_.find(key); known != colours_.end()) return known->second;
    return colours_[key] = row([&](State state) {
             return colour(seen + 1, own, lives, std::get<3>(key) | 1U << state);
           });
  }

  RuleTable table_;
  std::vector<std::size_t> places_;
  RuleTreeBuilder builder_;
  std::array<std::uint32_t, 2> colourRoots_{};
  std::map<std::tuple<std::size_t, State, bool, std::uint32_t>, std::uint32_t> colours_;
};

std::string_view suffixOf(Marks marks) { return marks == Marks::Super ? "Super" : "History"; }

}  // namespace

int MarkedRule::states() const { return marks == Marks::Super ? kSuperStates : kHistoryStates; }

std::span<const StateLook> MarkedRule::looks() const { return looksOfMarks(states()); }

std::span<const StateLook> looksOfMarks(int states) {
  static const std::vector<StateLook> kMarkLooks{{0x000000, "dead"},
                                                 {0x00FF00, "alive"},
                                                 {0x1A2A9C, "was alive"},
                                                 {0xD8FFD8, "marked, alive"},
                                                 {0xFF0000, "marked, dead"},
                                                 {0xFFFF00, "start cell"},
                                                 {0x606060, "wall"},
                                                 {0xFF69B4, "pink, alive"},
                                                 {0x800080, "pink's mark"},
                                                 {0x00BFFF, "sky, alive"},
                                                 {0x004080, "sky's trail"},
                                                 {0x40E0D0, "turquoise, alive"},
                                                 {0x008040, "turquoise's trail"},
                                                 {0xFFFFFF, "no trail"},
                                                 {0xFF6347, "label 14"},
                                                 {0xFA8072, "no trail, 15"},
                                                 {0xFFA500, "label 16"},
                                                 {0xE9967A, "no trail, 17"},
                                                 {0xFFD700, "label 18"},
                                                 {0xF5DEB3, "no trail, 19"},
                                                 {0xC0C0C0, "label 20"},
                                                 {0xC0C080, "no trail, 21"},
                                                 {0xFFB6C1, "label 22"},
                                                 {0x00FF7F, "no trail, 23"},
                                                 {0x8A6FB0, "label 24"},
                                                 {0xFF007F, "no trail, 25"}};
  return std::span(kMarkLooks).first(states);
}

bool canHaveMarks(const Rule& rule) {
  if (const auto* ranged = rule.as<RangeRule>()) return ranged->canHaveMarks();
  const auto* base = rule.as<LifeLikeRule>();
  return rule.as<MarkedRule>() != nullptr ||
         (base != nullptr && base->states() == 2 && !base->alternates());
}

Rule withMarks(const Rule& rule, Marks marks) {
  if (!canHaveMarks(rule)) return rule;
  if (const auto* ranged = rule.as<RangeRule>()) {
    RangeSpec spec = ranged->spec();
    return std::exchange(spec.marks, marks) == marks ? rule : RangeRule(std::move(spec));
  }
  const auto* marked = rule.as<MarkedRule>();
  const LifeLikeRule& base = marked != nullptr ? marked->base : *rule.as<LifeLikeRule>();
  return marks == Marks::None ? Rule(base) : Rule(MarkedRule{base, marks});
}

Marks marksNamedBy(std::string_view text) {
  for (const Marks marks : {Marks::History, Marks::Super}) {
    if (lowerCase(trim(text)).ends_with(lowerCase(suffixOf(marks)))) return marks;
  }
  return Marks::None;
}

std::optional<Rule> MarkedRule::parse(std::string_view text) {
  const Marks named = marksNamedBy(text);
  if (named == Marks::None) return std::nullopt;
  text.remove_suffix(suffixOf(named).size());
  // A name such as WireHistory, whose start names no rule, is that of a rule file.
  const std::optional<Rule> unmarked = parseBaseRule(text);
  if (!unmarked) return std::nullopt;
  if (!canHaveMarks(*unmarked)) {
    throw InputError("{} needs a life-like or range rule of two states, with B0 only if it has S8",
                     suffixOf(named));
  }
  return withMarks(*unmarked, named);
}

std::string MarkedRule::text() const {
  return (base == LifeLikeRule::life() ? "Life" : base.text()) + std::string(suffixOf(marks));
}

State MarkedRule::nextState(const Surroundings& cells, bool /*oddGeneration*/) const {
  unsigned configuration = 0;
  std::uint32_t neighbours = 0;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    configuration = configuration << 1 | cells[place] % 2U;
    if ((neighbourBits(neighbourhood()) >> (8 - place) & 1) != 0) neighbours |= 1U << cells[place];
  }
  return nextMarkedState(marks, cells[kCentrePlace], base.storedTable(false)[configuration],
                         neighbours);
}

State nextMarkedState(Marks marks, State own, bool lives, std::uint32_t neighbours) {
  if (own == kWallState) return own;
  const bool isAlive = own % 2 == 1;
  if ((neighbours & setOf({kWallState})) != 0) {
    if (own == 7 || own == 8 || own >= 13) return 0;
    lives = lives && !isAlive;
  }
  if (marks == Marks::Walls) return lives ? 1 : 0;
  if (isAlive && lives) return own;
  if (isAlive) return own == 5 ? 4 : static_cast<State>(own >= 13 ? 0 : own + 1);
  if (!lives) return nextLabel(own, neighbours);
  return own == 4 || own == 8 ? static_cast<State>(own - 1) : bornInSuper(neighbours);
}

Signals addMarks(CircuitBuilder& builder, Marks marks, Neighbourhood neighbourhood, Signal lives) {
  Signal nearWall = kZeroInput;
  forEachPoint(kAround, [&](Point offset) {
    if ((neighbourBits(neighbourhood) & configurationBit(offset)) == 0) return;
    nearWall = builder.either(
        nearWall, wallInput(static_cast<int>(offset.y) + 1, static_cast<int>(offset.x) + 1));
  });
  const Signal ones = planeInput(0);
  const Signal twos = planeInput(1);
  const Signal fours = planeInput(2);
  const Signal isWall = wallInput(1, 1);
  const Signal alive = builder.butNot(lives, builder.either(isWall, builder.both(ones, nearWall)));
  if (marks == Marks::Walls) return {alive, isWall, isWall};
  const Signal isMarked = builder.either(fours, builder.both(ones, twos));
  const Signal becomesThree =
      builder.butNot(builder.both(isMarked, alive), builder.both(ones, fours));
  const Signal becomesTwo =
      builder.butNot(builder.either(ones, twos), builder.either(isMarked, alive));
  return {alive, builder.either(builder.either(becomesTwo, becomesThree), isWall),
          builder.butNot(isMarked, becomesThree)};
}

CompiledRule MarkedRule::compiled() const {
  // Super's births depend on the colours of the parents, which would take too many gates.
  if (marks == Marks::Super) return {std::make_shared<const RuleTree>(SuperTreeMaker(base).make())};
  CircuitBuilder builder;
  const Signal lives = addTable(builder, base);
  Circuit circuit = builder.finish(addMarks(builder, marks, neighbourhood(), lives));
  circuit.hasMarks = true;
  return {std::move(circuit)};
}

}  // namespace lifescope
