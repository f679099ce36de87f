// Larger than Life and HROT: a cell's fate depends on a weighted count over a wide neighbourhood.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <vector>

#include "life/rules/family.h"

namespace lifescope {

/// From `least` to `most`, both included.
struct Limits {
  int least = 0;
  int most = 0;

  friend bool operator==(Limits, Limits) = default;
};

/// Whether `total` is within any of the limits of `list`, which are in order.
bool isWithin(const std::vector<Limits>& list, int total);

/// A range rule as it is written.
struct RangeSpec {
  /// Golly's limit. The triangular neighbourhood reaches twice its range sideways, so it has half.
  static constexpr int kMostRange = 500;
  static constexpr int kMostGaussianRange = 50;

  int range = 1;
  int states = 2;  ///< Without those of any marks.
  bool countsMiddle = false;
  std::vector<Limits> survival;
  std::vector<Limits> birth;
  std::string shape = "M";    ///< What follows the "N", with any weights for states.
  Marks marks = Marks::None;  ///< Never `Super`.

  bool hasSingleLimits() const { return survival.size() == 1 && birth.size() == 1; }
  friend bool operator==(const RangeSpec&, const RangeSpec&) = default;
};

struct ShapeName {
  char letter;
  const char* name;
};

/// The neighbourhoods that a letter alone stands for.
std::span<const ShapeName> shapeNames();

/// Cells side by side that have the same weight.
struct WeightSpan {
  int y = 0;
  int x = 0;
  int width = 0;
  int weight = 0;
  int term = 0;  ///< Which cells it counts, as a place in `RangeRule::terms`.
};

/// The states that have one weight, and how much more that is than the weight of state 0.
struct WeightTerm {
  std::bitset<kMaxStates> states;
  int factor = 1;
};

/// How to count for one row of cells after another.
struct CountingPlan {
  enum class Kind {
    Incremental,  ///< `first` counts the first row, and `second` is added to the totals of the row
                  ///< above.
    Afresh,       ///< `first` counts every row.
    Triangular,   ///< `first` counts the cells with an even x + y in every row, and `second` the
                  ///< others.
  };

  Kind kind = Kind::Afresh;
  std::vector<WeightSpan> first;
  std::vector<WeightSpan> second;
};

/// The rules in which a weighted count over a square of any range decides who lives. With more than
/// two states, cells age as in Generations.
class RangeRule {
 public:
  /// Throws an `InputError` that says what is wrong.
  explicit RangeRule(RangeSpec spec);

  /// Reads Larger than Life, HROT, and the five numbers of Kellie Evans.
  static std::optional<Rule> parse(std::string_view text);

  /// The highest limit that the notation allows.
  static int mostCountOf(const RangeSpec& spec);

  const RangeSpec& spec() const { return spec_; }
  /// How far neighbours reach, which for the triangular neighbourhood is twice the written range.
  int range() const { return spec_.shape == "L" ? 2 * spec_.range : spec_.range; }
  int states() const;
  Neighbourhood neighbourhood() const;
  std::span<const StateLook> looks() const;
  bool canHaveMarks() const;
  bool isSquare() const { return spec_.shape == "M"; }

  /// The weight of a neighbour of a cell with an even x + y, or 0 beyond the range. On a triangular
  /// grid the other cells have it upside down. The middle has a weight too, whatever the notation
  /// says.
  int weightAt(Point offset) const;
  /// What the weight of a neighbour in this state is multiplied by.
  int weightOfState(State state) const;
  std::vector<WeightTerm> terms() const;
  /// The totals in empty space, and with every cell in state 1.
  int emptyTotal() const { return sumOfWeights_ * weightOfState(0); }
  int fullTotal() const { return sumOfWeights_ * weightOfState(1); }
  int mostTotal() const { return mostTotal_; }
  bool hasNegativeWeights() const;

  /// Whether a dead or a live cell with this total, the middle included, lives next.
  bool lives(bool isAlive, int total) const;
  /// Under B0, cells are stored as their difference from the background, as in `LifeLikeRule`.
  bool hasB0() const { return lives(false, emptyTotal()); }
  bool alternates() const { return hasB0() && !lives(true, fullTotal()); }
  /// The totals of stored cells at which a stored cell lives next. They are in order.
  const std::vector<Limits>& storedLimits(bool isAlive, bool oddGeneration) const {
    return storedLimits_.at(oddGeneration ? 1 : 0).at(isAlive ? 1 : 0);
  }

  /// How an engine adds up the neighbourhood, in spans that are at most `widest` cells wide.
  CountingPlan plan(int widest) const;

  /// The rule's text, in the Larger than Life form where there is one, since every Golly reads
  /// that. Otherwise HROT.
  std::string text() const;
  CompiledRule compiled() const;

  friend bool operator==(const RangeRule& a, const RangeRule& b) { return a.spec_ == b.spec_; }

 private:
  std::vector<Limits> limitsAgainstBackground(bool isAlive, bool oddGeneration) const;

  RangeSpec spec_;
  std::shared_ptr<const std::vector<int>> weights_;
  std::vector<int> stateWeights_;  ///< Empty unless the rule has its own.
  int sumOfWeights_ = 0;
  int mostTotal_ = 0;
  std::vector<Limits> survival_;  ///< As in `spec_`, but always counting the middle cell.
  std::array<std::array<std::vector<Limits>, 2>, 2> storedLimits_;
};

}  // namespace lifescope
