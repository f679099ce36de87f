#include "rules/rule.h"

namespace lifescope {

unsigned orientedConfiguration(unsigned configuration, Orientation orientation) {
  unsigned result = 0;
  forEachPoint(kAround, [&](Point offset) {
    if ((configuration & configurationBit(offset)) != 0) {
      result |= configurationBit(orientation(offset));
    }
  });
  return result;
}

Rule Rule::fromCounts(Counts counts, Neighbourhood neighbourhood, int states) {
  Rule rule{.table = {}, .states = states, .neighbourhood = neighbourhood};
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    const unsigned allowed = (configuration & kCentreBit) != 0 ? counts.survival : counts.birth;
    rule.table[configuration] =
        (allowed >> std::popcount(configuration & neighbourBits(neighbourhood)) & 1) != 0;
  }
  return rule;
}

Rule Rule::life() { return fromCounts({.birth = 1U << 3, .survival = 1U << 2 | 1U << 3}); }

std::optional<Counts> Rule::counts() const {
  Counts found;
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    if (!table[configuration]) continue;
    unsigned& allowed = (configuration & kCentreBit) != 0 ? found.survival : found.birth;
    allowed |= 1U << std::popcount(configuration & neighbourBits(neighbourhood));
  }
  if (fromCounts(found, neighbourhood).table != table) return std::nullopt;
  return found;
}

RuleTable Rule::storedTable(bool oddGeneration) const {
  if (!table[0]) return table;
  const bool invertedNow = !alternates() || oddGeneration;
  const bool invertedNext = !alternates() || !oddGeneration;
  RuleTable stored;
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    stored[configuration] =
        table[invertedNow ? configuration ^ (kConfigurationCount - 1) : configuration] !=
        invertedNext;
  }
  return stored;
}

}  // namespace lifescope
