#include "life/search/hauls/haul.h"

#include <algorithm>

#include "life/core/error.h"

namespace lifescope {
namespace {

/// Merges two sorted lists, and keeps the first `most`.
template <typename Item>
void keepFirstOfBoth(std::vector<Item>& items, const std::vector<Item>& more, std::size_t most) {
  if (more.empty() || (items.size() == most && items.back() < more.front())) return;
  const auto middle = items.insert(items.end(), more.begin(), more.end());
  std::inplace_merge(items.begin(), middle, items.end());
  items.resize(std::min(items.size(), most));
}

void checkAddable(const Haul& haul, const Haul& other) {
  if (other.rule != haul.rule) {
    throw InputError("its rule is {}, and not {}", other.rule.text(), haul.rule.text());
  }
  if (other.symmetry != haul.symmetry) {
    throw InputError("its symmetry is {}, and not {}", other.symmetry->name, haul.symmetry->name);
  }
  for (const auto& [root, ranges] : other.soups.byRoot()) {
    for (const SoupRange range : ranges) {
      const std::optional<SoupId> twice = haul.soups.firstHeld(root, range);
      if (twice) throw InputError("soup {} would be counted twice", twice->text());
    }
  }
  if (haul.soups.count() + other.soups.count() > kMostSoups ||
      haul.objectCount() > ~other.objectCount()) {
    throw InputError("the sum has too many soups or objects to count");
  }
}

}  // namespace

void Haul::add(const Haul& other) {
  checkAddable(*this, other);
  soups.add(other.soups);
  for (const auto& [apgcode, tally] : other.objects) {
    ObjectTally& sum = objects[apgcode];
    sum.count += tally.count;
    keepFirstOfBoth(sum.samples, tally.samples, kMostSamples);
  }
  unsettled.insert(other.unsettled.begin(), other.unsettled.end());
  keepFirstOfBoth(longestLived, other.longestLived, kMostLongLived);
  for (std::size_t bin = 0; bin < lifespans.size(); ++bin) lifespans[bin] += other.lifespans[bin];
  isExplosive = isExplosive || other.isExplosive;
}

void Haul::addLifespan(const std::string& root, std::uint64_t index, std::int64_t lifespan) {
  ++lifespans[std::count_if(kLifespanBins.begin(), kLifespanBins.end() - 1,
                            [&](std::int64_t longest) { return longest < lifespan; })];
  if (longestLived.size() == kMostLongLived && lifespan < longestLived.back().lifespan) return;
  LongLivedSoup entry{{root, index}, lifespan};
  const auto place = std::upper_bound(longestLived.begin(), longestLived.end(), entry);
  longestLived.insert(place, std::move(entry));
  longestLived.resize(std::min(longestLived.size(), kMostLongLived));
}

std::uint64_t Haul::objectCount() const {
  std::uint64_t sum = 0;
  for (const auto& [apgcode, tally] : objects) sum += tally.count;
  return sum;
}

std::vector<const Haul::Entry*> Haul::commonestFirst() const {
  std::vector<const Entry*> sorted;
  sorted.reserve(objects.size());
  for (const Entry& entry : objects) sorted.push_back(&entry);
  // apgsearch too puts equal counts in reverse order of their codes.
  std::ranges::sort(sorted, [](const Entry* a, const Entry* b) {
    return a->second.count != b->second.count ? a->second.count > b->second.count
                                              : a->first > b->first;
  });
  return sorted;
}

std::string Haul::nameOf(const SoupId& soup) const {
  const std::string name = soupName(*symmetry, soup.text());
  return rule == LifeLikeRule::life() ? name : name + '/' + rule.text();
}

LifeLikeRule searchableRule(const Rule& rule) {
  const LifeLikeRule* const lifeLike = rule.lifeLike();
  if (lifeLike == nullptr) {
    throw InputError(
        "a search needs a 3x3 rule with two states, or a Generations rule, and {} is neither",
        rule.text());
  }
  if (lifeLike->table()[0]) {
    throw InputError("a search cannot run {}, in which empty space comes alive", rule.text());
  }
  return *lifeLike;
}

}  // namespace lifescope
