#include "life/search/hauls/soup_ranges.h"

#include <algorithm>

#include "life/core/text.h"

namespace lifescope {
namespace {

SoupRange overlapOf(SoupRange a, SoupRange b) {
  const std::uint64_t first = std::max(a.first, b.first);
  return {first, std::max(first, std::min(a.end(), b.end())) - first};
}

/// Calls `visit(own, offset)` for each length of index. `own` is the indices of that length under a
/// root that ends in `digits`, and adding `offset` gives their indices under the root without them.
template <typename Visit>
void forEachIndexLength(std::string_view digits, Visit visit) {
  const auto number = parseNumber<std::uint64_t>(digits);
  if (!number || !isDigit(digits[0]) || digits[0] == '0') return;
  for (std::uint64_t scale = 10; *number < kMostSoups / scale; scale *= 10) {
    const std::uint64_t first = scale == 10 ? 0 : scale / 10;
    visit(SoupRange{first, scale - first}, *number * scale);
  }
}

}  // namespace

std::optional<std::uint64_t> SoupRanges::lowestHeld(const std::string& root,
                                                    SoupRange range) const {
  const auto entry = ranges_.find(root);
  if (entry == ranges_.end() || range.count == 0) return std::nullopt;
  const auto held = std::ranges::upper_bound(entry->second, range.first, {}, &SoupRange::end);
  if (held == entry->second.end() || held->first >= range.end()) return std::nullopt;
  return std::max(held->first, range.first);
}

bool SoupRanges::contains(const SoupId& soup) const {
  return lowestHeld(soup.root, {soup.index, 1}).has_value();
}

std::optional<SoupId> SoupRanges::firstHeld(const std::string& root, SoupRange range) const {
  std::optional<SoupId> found;
  const auto look = [&](const std::string& under, SoupRange part) {
    if (const auto index = lowestHeld(under, part); index && !found) found = {under, *index};
  };
  look(root, range);
  for (std::size_t length = root.size(); length-- > 0 && isDigit(root[length]);) {
    forEachIndexLength(std::string_view(root).substr(length),
                       [&](SoupRange own, std::uint64_t offset) {
                         const SoupRange part = overlapOf(own, range);
                         look(root.substr(0, length), {part.first + offset, part.count});
                       });
  }
  // These are the roots that go on with a digit from 1 to 9.
  const auto end = ranges_.lower_bound(root + static_cast<char>('9' + 1));
  for (auto longer = ranges_.lower_bound(root + '1'); longer != end; ++longer) {
    forEachIndexLength(std::string_view(longer->first).substr(root.size()),
                       [&](SoupRange own, std::uint64_t offset) {
                         const SoupRange part = overlapOf({own.first + offset, own.count}, range);
                         look(longer->first, {part.first - offset, part.count});
                       });
  }
  return found;
}

std::vector<SoupRange> SoupRanges::missing(const std::string& root, SoupRange range) const {
  std::vector<SoupRange> parts;
  std::uint64_t from = range.first;
  const auto addUpTo = [&](std::uint64_t end) {
    const SoupRange part = overlapOf({from, std::max(end, from) - from}, range);
    if (part.count > 0) parts.push_back(part);
  };
  if (const auto entry = ranges_.find(root); entry != ranges_.end()) {
    for (const SoupRange& held : entry->second) {
      addUpTo(held.first);
      from = std::max(from, held.end());
    }
  }
  addUpTo(range.end());
  return parts;
}

void SoupRanges::merge(const std::string& root, std::span<const SoupRange> more) {
  std::vector<SoupRange>& held = ranges_[root];
  if (more.empty()) return;
  // The ranges that end before the first new one stay as they are, so adding at the end is quick.
  const auto untouched =
      std::ranges::lower_bound(held, more[0].first, {}, &SoupRange::end) - held.begin();
  const auto added = held.insert(held.end(), more.begin(), more.end());
  auto last = held.begin() + untouched;
  std::inplace_merge(last, added, held.end(),
                     [](SoupRange a, SoupRange b) { return a.first < b.first; });
  for (const SoupRange range : std::span(last + 1, held.end())) {
    if (last->end() == range.first) {
      last->count += range.count;
    } else {
      *++last = range;
    }
  }
  held.erase(last + 1, held.end());
  for (const SoupRange range : more) count_ += range.count;
}

void SoupRanges::add(const std::string& root, SoupRange range) {
  merge(root, std::span(&range, range.count > 0 ? 1 : 0));
}

void SoupRanges::add(const SoupRanges& other) {
  for (const auto& [root, ranges] : other.ranges_) merge(root, ranges);
}

}  // namespace lifescope
