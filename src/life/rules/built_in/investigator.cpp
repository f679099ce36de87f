#include "life/rules/built_in/investigator.h"

#include "life/core/text.h"
#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

/// What a state does to the plain cells, in states 0 and 1, beside it.
struct InvestigatorState {
  enum Trait : unsigned {
    AidsBirth = 1,     ///< A dead neighbour counts it as alive.
    AidsSurvival = 2,  ///< A live neighbour counts it as alive.
    On = AidsBirth | AidsSurvival,
    Kills = 4,
    GivesBirth = 8,
    Catalyses = 16,  ///< A cell is born beside it only if it also has a neighbour in state 1.
  };

  std::string_view name;
  std::uint32_t colour = 0;
  unsigned traits = 0;
  int step = 0;  ///< What is added to the state in each generation. Some come in pairs that swap.
};

constexpr auto kInvestigatorStates = [] {
  using enum InvestigatorState::Trait;
  return std::to_array<InvestigatorState>({
      {"dead", 0x000000},
      {"alive", 0x00EC5B, On},
      {"killer, on", 0x00C0FE, Kills | On},
      {"killer, off", 0xFE0000, Kills},
      {"eternal, on", 0xFEFEFE, On},
      {"eternal, off", 0x4B4B4B},
      {"blinking killer, on", 0xEF29FE, Kills | On, 1},
      {"blinking killer, off", 0x400080, Kills, -1},
      {"egg, on", 0xFEE600, GivesBirth | On},
      {"egg, off", 0x968000, GivesBirth},
      {"blinking, on", 0x82C800, On, 1},
      {"blinking, off", 0x007828, 0, -1},
      {"blinking egg, on", 0xFE8C00, GivesBirth | On, 1},
      {"blinking egg, off", 0x8C4600, GivesBirth, -1},
      {"inverter", 0x0000FE, Kills | GivesBirth},
      {"catalyst", 0xC0C0C0, Catalyses | On},
      {"killing catalyst", 0x808080, Catalyses | Kills | On},
      {"on for births", 0xFE708C, AidsBirth},
      {"on for survival", 0xAE00A8, AidsSurvival},
      {"blinking, on for births", 0x00987F, AidsBirth, 1},
      {"blinking, on for survival", 0x00493B, AidsSurvival, -1},
  });
}();

/// One state that stands for all those that a cell in state `own` cannot tell from `state`.
State investigatorKind(State own, std::size_t /*place*/, State state) {
  using enum InvestigatorState::Trait;
  const unsigned traits = kInvestigatorStates.at(state).traits;
  if (own > 1) return 0;
  if ((traits & (own == 1 ? Kills : GivesBirth)) != 0) return 14;
  if ((traits & (own == 1 ? AidsSurvival : AidsBirth)) == 0) return 0;
  if (own == 1 || state == 1) return 1;
  return (traits & Catalyses) != 0 ? 15 : 4;
}

int nextInInvestigator(const RuleTable& table, const Surroundings& cells) {
  using enum InvestigatorState::Trait;
  const State own = cells[kCentrePlace];
  if (own > 1) return own + kInvestigatorStates.at(own).step;
  unsigned around = 0;
  unsigned configuration = 0;
  for (const State state : cells) {
    const unsigned traits = kInvestigatorStates.at(state).traits;
    around |= traits;
    configuration =
        configuration << 1 | ((traits & (own == 1 ? AidsSurvival : AidsBirth)) != 0 ? 1 : 0);
  }
  if ((around & (own == 1 ? Kills : GivesBirth)) != 0) return 1 - own;
  if ((around & Catalyses) != 0 && std::ranges::count(cells, 1) == 0) return 0;
  return table[configuration] ? 1 : 0;
}

}  // namespace

std::optional<Rule> parseInvestigatorRule(std::string_view text) {
  constexpr std::string_view kEnding = "Investigator";
  if (!lowerCase(text).ends_with(lowerCase(kEnding))) return std::nullopt;
  text.remove_suffix(kEnding.size());
  const std::optional<Rule> named = parseBaseRule(text);
  if (!named) return std::nullopt;
  const auto* base = named->as<LifeLikeRule>();
  if (base == nullptr || base->states() > 2 || base->alternates()) {
    throw InputError(
        "Investigator needs a life-like rule of two states, with B0 only if it has S8");
  }
  const RuleTable table = base->storedTable(false);
  std::vector<StateLook> looks(kInvestigatorStates.size());
  std::ranges::transform(kInvestigatorStates, looks.begin(), [](const InvestigatorState& state) {
    return StateLook{state.colour, std::string(state.name)};
  });
  RuleTree tree = treeOfLaw(
      static_cast<int>(looks.size()), base->neighbourhood(),
      [&](const Surroundings& cells) { return nextInInvestigator(table, cells); },
      investigatorKind);
  return builtInTreeRule((*named == Rule::life() ? "Life" : base->text()).append(kEnding),
                         std::move(tree), base->neighbourhood(), std::move(looks));
}

}  // namespace lifescope
