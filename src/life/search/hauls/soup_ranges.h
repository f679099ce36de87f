// Which soups a search has run.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lifescope {

/// One more than the highest index that a soup may have.
inline constexpr std::uint64_t kMostSoups = 1'000'000'000'000'000;

struct SoupId {
  std::string root;
  std::uint64_t index = 0;

  /// The text whose hash gives the soup's cells.
  std::string text() const { return root + std::to_string(index); }
  friend bool operator==(const SoupId&, const SoupId&) = default;
  friend bool operator<(const SoupId& a, const SoupId& b) {
    return a.root != b.root ? a.root < b.root : a.index < b.index;
  }
};

/// Soups of one root that follow each other.
struct SoupRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;

  std::uint64_t end() const { return first + count; }
  friend bool operator==(const SoupRange&, const SoupRange&) = default;
};

/// A set of soups. For each root it has ranges that are in order and do not touch.
class SoupRanges {
 public:
  using ByRoot = std::map<std::string, std::vector<SoupRange>>;

  const ByRoot& byRoot() const { return ranges_; }
  std::uint64_t count() const { return count_; }
  bool contains(const SoupId& soup) const;
  /// One of these soups that the set holds already, if there is any. It may hold it under another
  /// root, since soup 5 of the root "a1" is soup 15 of "a".
  std::optional<SoupId> firstHeld(const std::string& root, SoupRange range) const;
  /// The parts of `range` that the set does not hold under this root.
  std::vector<SoupRange> missing(const std::string& root, SoupRange range) const;

  /// The set must hold none of these soups. An empty range adds only the root.
  void add(const std::string& root, SoupRange range);
  /// Adds the roots and soups of `other`, in a time that follows the ranges of both. The set must
  /// hold none of those soups.
  void add(const SoupRanges& other);

  friend bool operator==(const SoupRanges&, const SoupRanges&) = default;

 private:
  /// `more` must be in order.
  void merge(const std::string& root, std::span<const SoupRange> more);
  /// The lowest index in `range` that is held under exactly this root.
  std::optional<std::uint64_t> lowestHeld(const std::string& root, SoupRange range) const;

  ByRoot ranges_;
  std::uint64_t count_ = 0;
};

}  // namespace lifescope
