#include "life/rules/exploring/rule_variants.h"

#include <fmt/format.h>

#include <random>

#include "life/core/error.h"

namespace lifescope {
namespace {

void addSwitches(const Rule& rule, Grain grain, std::vector<RuleVariant>& variants) {
  const LifeLikeRule& base = *rule.lifeLikeBase();
  for (const Transition& transition : transitionsOf(base.neighbourhood(), grain)) {
    const bool has = transition.isWhollyIn(base.table());
    if (transition.configurations[0] && !has) continue;
    variants.push_back({withSwitched(rule, transition), (has ? "−" : "+") + transition.name()});
  }
}

void addMovedLimits(const RangeSpec& spec, std::vector<Limits> RangeSpec::*list,
                    std::vector<RuleVariant>& variants) {
  const bool isBirth = list == &RangeSpec::birth;
  // About a sixtieth of the neighbourhood, since under a wide range one cell changes little.
  const int step = std::max(RangeRule::mostCountOf(spec) / 60, 1);
  for (std::size_t i = 0; i < (spec.*list).size(); ++i) {
    for (const auto& [end, by] : {std::pair{&Limits::least, -step},
                                  {&Limits::least, step},
                                  {&Limits::most, -step},
                                  {&Limits::most, step}}) {
      RangeSpec changed = spec;
      Limits& limits = (changed.*list)[i];
      limits.*end += by;
      if (limits.least < (isBirth ? 1 : 0) || limits.least > limits.most) continue;
      try {
        variants.push_back({RangeRule(changed), fmt::format("{}{}–{}", isBirth ? 'B' : 'S',
                                                            limits.least, limits.most)});
      } catch (const InputError&) {
        continue;  // The limit has passed the size of the neighbourhood.
      }
    }
  }
}

/// Gives the same numbers on every machine, which the standard's distributions do not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }

 private:
  std::mt19937_64 random_;
};

/// `births` has the chance in percent of a birth with one, two and three neighbours.
LifeLikeRule randomCounts(Dice& dice, Neighbourhood around, std::array<int, 3> births, int states) {
  Counts counts;
  while (counts.birth == 0) {
    for (int count = 1; count <= neighbourCount(around); ++count) {
      if (dice.chance(count <= 3 ? births.at(count - 1) : 35)) counts.birth |= 1U << count;
    }
  }
  for (int count = 0; count <= neighbourCount(around); ++count) {
    if (dice.chance(40)) counts.survival |= 1U << count;
  }
  return LifeLikeRule::fromCounts(counts, around, states);
}

LifeLikeRule randomIsotropic(Dice& dice) {
  constexpr std::array kBirths{0, 0, 18, 70, 15, 15, 20, 25, 25};
  constexpr std::array kSurvivals{15, 20, 70, 70, 20, 15, 20, 25, 25};
  RuleTable table;
  for (const Transition& transition : transitionsOf(Neighbourhood::Moore, Grain::Letters)) {
    // With B2a, the edge of any pattern can advance at the speed of light.
    const bool isAllowed = transition.name() != "B2a";
    if (dice.chance((transition.isSurvival ? kSurvivals : kBirths).at(transition.count)) &&
        isAllowed) {
      table |= transition.configurations;
    }
  }
  return LifeLikeRule(table);
}

/// The limits are near the shares of the neighbourhood at which bugs like Bosco's live.
RangeRule randomLargerThanLife(Dice& dice) {
  RangeSpec spec;
  spec.range = dice.between(2, 6);
  spec.countsMiddle = true;
  const int cells = (2 * spec.range + 1) * (2 * spec.range + 1);
  const auto share = [&](int least, int most) { return cells * dice.between(least, most) / 100; };
  const int birth = share(22, 34);
  const int survival = share(18, 34);
  spec.birth = {{birth, birth + share(5, 16)}};
  spec.survival = {{survival, survival + share(12, 30)}};
  return RangeRule(spec);
}

}  // namespace

std::vector<RuleVariant> neighboursOf(const Rule& rule, Grain grain) {
  std::vector<RuleVariant> variants;
  if (rule.lifeLikeBase() != nullptr) addSwitches(rule, grain, variants);
  if (const auto* ranged = rule.as<RangeRule>()) {
    addMovedLimits(ranged->spec(), &RangeSpec::birth, variants);
    addMovedLimits(ranged->spec(), &RangeSpec::survival, variants);
  }
  for (const int states : {rule.states() - 1, rule.states() + 1}) {
    if (rule.states() == 2 || states > kMaxStates) continue;
    const Rule other = withStates(rule, states);
    if (other != rule) variants.push_back({other, fmt::format("{} states", states)});
  }
  return variants;
}

Rule randomRule(RandomFamily family, std::uint64_t seed) {
  Dice dice(seed);
  switch (family) {
    case RandomFamily::LifeLike:
      return randomCounts(dice, Neighbourhood::Moore, {0, 0, 90}, 2);
    case RandomFamily::Isotropic:
      return randomIsotropic(dice);
    case RandomFamily::Generations:
      return randomCounts(dice, Neighbourhood::Moore, {0, 45, 55}, dice.between(3, 12));
    case RandomFamily::Hexagonal:
      return randomCounts(dice, Neighbourhood::Hexagonal, {0, 90, 35}, 2);
    case RandomFamily::VonNeumann:
      return randomCounts(dice, Neighbourhood::VonNeumann, {40, 60, 40}, 2);
    case RandomFamily::LargerThanLife:
      break;
  }
  return randomLargerThanLife(dice);
}

Rule randomRuleBetween(const Rule& least, const Rule& greatest, std::uint64_t seed) {
  Dice dice(seed);
  RuleTable table = least.lifeLikeBase()->table();
  // Hexagonal letters have no notation that Golly reads, so such a rule keeps to counts.
  const Grain grain =
      least.neighbourhood() == Neighbourhood::Moore ? Grain::Letters : Grain::Counts;
  for (const Transition& transition : transitionsOf(least.neighbourhood(), grain)) {
    if (dice.chance(50)) table |= transition.configurations & greatest.lifeLikeBase()->table();
  }
  return withTable(least, table);
}

}  // namespace lifescope
