#include "life/rules/exploring/transitions.h"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "life/rules/life_like/hensel.h"

namespace lifescope {
namespace {

char letterOf(unsigned configuration, Neighbourhood around, Grain grain) {
  if (grain == Grain::Counts || around == Neighbourhood::VonNeumann) return 0;
  return around == Neighbourhood::Hexagonal ? hexagonalLetter(configuration)
                                            : henselLetter(configuration);
}

std::vector<Transition> listTransitions(Neighbourhood around, Grain grain) {
  std::map<std::tuple<bool, int, char>, Transition> found;
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    const bool isSurvival = (configuration & kCentreBit) != 0;
    const int count = std::popcount(configuration & neighbourBits(around));
    const char letter = letterOf(configuration, around, grain);
    Transition& transition =
        found.try_emplace({isSurvival, count, letter}, Transition{isSurvival, count, letter})
            .first->second;
    transition.configurations.set(configuration);
    // The last one has its neighbours towards the top left, as the usual charts do.
    transition.example = configuration & (neighbourBits(around) | kCentreBit);
  }
  std::vector<Transition> list;
  list.reserve(found.size());
  for (const auto& [key, transition] : found) list.push_back(transition);
  return list;
}

}  // namespace

std::string Transition::name() const {
  const std::string start = fmt::format("{}{}", isSurvival ? 'S' : 'B', count);
  return letter == 0 ? start : start + letter;
}

const std::vector<Transition>& transitionsOf(Neighbourhood around, Grain grain) {
  static const auto kLists = [] {
    std::map<std::pair<Neighbourhood, Grain>, std::vector<Transition>> lists;
    for (const Neighbourhood each :
         {Neighbourhood::Moore, Neighbourhood::VonNeumann, Neighbourhood::Hexagonal}) {
      for (const Grain fineness : {Grain::Counts, Grain::Letters}) {
        lists[{each, fineness}] = listTransitions(each, fineness);
      }
    }
    return lists;
  }();
  return kLists.at({around, grain});
}

Rule withTable(const Rule& rule, const RuleTable& table) {
  const LifeLikeRule& base = *rule.lifeLikeBase();
  return withMarks(LifeLikeRule(table, base.neighbourhood(), base.states()), rule.marks());
}

Rule withSwitched(const Rule& rule, const Transition& transition) {
  const RuleTable& table = rule.lifeLikeBase()->table();
  return withTable(rule, transition.isWhollyIn(table) ? table & ~transition.configurations
                                                      : table | transition.configurations);
}

}  // namespace lifescope
