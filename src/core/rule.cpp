#include "core/rule.h"

namespace lifescope {

unsigned orientedBlock(unsigned block, Orientation orientation) {
  unsigned result = 0;
  forEachPoint(kAround, [&](Point offset) {
    if ((block & blockBit(offset)) != 0) result |= blockBit(orientation(offset));
  });
  return result;
}

Rule Rule::fromCounts(Counts counts, Neighbourhood neighbourhood, int states) {
  Rule rule{.table = {}, .states = states, .neighbourhood = neighbourhood};
  for (unsigned block = 0; block < kBlockCount; ++block) {
    const unsigned allowed = (block & kCentreBit) != 0 ? counts.survival : counts.birth;
    rule.table[block] = (allowed >> std::popcount(block & neighbourBits(neighbourhood)) & 1) != 0;
  }
  return rule;
}

Rule Rule::life() { return fromCounts({.birth = 1U << 3, .survival = 1U << 2 | 1U << 3}); }

std::optional<Counts> Rule::counts() const {
  Counts found;
  for (unsigned block = 0; block < kBlockCount; ++block) {
    if (!table[block]) continue;
    unsigned& allowed = (block & kCentreBit) != 0 ? found.survival : found.birth;
    allowed |= 1U << std::popcount(block & neighbourBits(neighbourhood));
  }
  if (fromCounts(found, neighbourhood).table != table) return std::nullopt;
  return found;
}

RuleTable Rule::storedTable(bool oddGeneration) const {
  if (!table[0]) return table;
  const bool invertedNow = !alternates() || oddGeneration;
  const bool invertedNext = !alternates() || !oddGeneration;
  RuleTable stored;
  for (unsigned block = 0; block < kBlockCount; ++block) {
    stored[block] = table[invertedNow ? block ^ (kBlockCount - 1) : block] != invertedNext;
  }
  return stored;
}

}  // namespace lifescope
