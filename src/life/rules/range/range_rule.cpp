#include "life/rules/range/range_rule.h"

#include <algorithm>

#include <numeric>
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/rules/circuit/ageing.h"
#include "life/rules/compiled_rule.h"
#include "life/rules/marked/marked_rule.h"
#include "life/rules/range/range_shapes.h"

namespace lifescope {
namespace {

int mostTotalOf(const std::vector<int>& weights, const std::vector<int>& stateWeights) {
  // The shader keeps two bits for each total, in a texture of at most 2048 x 2048 words.
  constexpr std::int64_t kMostTotal = 1 << 25;
  std::int64_t sum = 0;
  for (const int weight : weights) sum += std::max(weight, 0);
  if (!stateWeights.empty()) sum *= std::ranges::max(stateWeights);
  if (sum > kMostTotal) {
    throw InputError("the weights may add up to at most {}", withCommas(kMostTotal));
  }
  return static_cast<int>(sum);
}

/// What a live middle adds to the total that the notation does not count.
int uncountedMiddle(const RangeSpec& spec) {
  return spec.countsMiddle || spec.shape.starts_with('W') ? 0 : 1;
}

/// Sorts the limits and joins those that touch. Throws an `InputError` for one that passes `most`.
void tidyLimits(std::vector<Limits>& list, int most) {
  std::ranges::sort(list, {}, &Limits::least);
  std::vector<Limits> joined;
  for (const Limits limits : list) {
    if (limits.least > limits.most) {
      throw InputError("the limits {} and {} are in the wrong order", limits.least, limits.most);
    }
    if (limits.most > most) {
      throw InputError("a count is at most {} here, so it cannot be {}", most, limits.most);
    }
    if (joined.empty() || limits.least > joined.back().most + 1) joined.push_back(limits);
    joined.back().most = std::max(joined.back().most, limits.most);
  }
  list = joined;
}

template <typename Weight>
std::vector<WeightSpan> spansOf(int range, int widest, const std::vector<WeightTerm>& terms,
                                Weight weightAt) {
  std::vector<WeightSpan> spans;
  for (int y = -range - 1; y <= range; ++y) {
    for (int x = -range, end = x + 1; x <= range; x = end++) {
      const int weight = weightAt(Point{x, y});
      while (end <= range && end - x < widest && weightAt(Point{end, y}) == weight) ++end;
      for (int term = 0; weight != 0 && term < std::ssize(terms); ++term) {
        spans.push_back({y, x, end - x, weight * terms[term].factor, term});
      }
    }
  }
  return spans;
}

/// Adds the gates that tell whether a cell's state is one of `states`, given that its bits above
/// the lowest `planes` are those of `first`.
Signal addStateTest(CircuitBuilder& builder, const std::bitset<kMaxStates>& states, int planes,
                    int first = 0) {
  if (planes == 0) return states[first] ? kOneInput : kZeroInput;
  const Signal bit = planeInput(planes - 1);
  const Signal without = addStateTest(builder, states, planes - 1, first);
  const Signal with = addStateTest(builder, states, planes - 1, first + (1 << (planes - 1)));
  return without == with ? with
                         : builder.either(builder.butNot(without, bit), builder.both(with, bit));
}

}  // namespace

RangeRule::RangeRule(RangeSpec spec)
    : spec_(std::move(spec)),
      weights_(std::make_shared<const std::vector<int>>(weightsOf(spec_))),
      stateWeights_(stateWeightsOf(spec_)),
      sumOfWeights_(std::reduce(weights_->begin(), weights_->end())),
      mostTotal_(mostTotalOf(*weights_, stateWeights_)) {
  tidyLimits(spec_.birth, mostTotal_);
  tidyLimits(spec_.survival, mostTotal_);
  const int middle = uncountedMiddle(spec_);
  for (const Limits limits : spec_.survival) {
    survival_.push_back({limits.least + middle, limits.most + middle});
  }
  if (spec_.marks == Marks::Super) {
    throw InputError("a rule with a range can have History, but not Super");
  }
  storedLimits_.fill({spec_.birth, survival_});
  if (!hasB0()) return;
  if (spec_.states > 2 || !stateWeights_.empty() || hasNegativeWeights()) {
    throw InputError(
        "empty space comes alive in this rule, which with a range needs two states, and no weights "
        "that are negative or for states");
  }
  for (const int odd : {0, 1}) {
    storedLimits_.at(odd) = {limitsAgainstBackground(false, odd == 1),
                             limitsAgainstBackground(true, odd == 1)};
  }
}

std::vector<Limits> RangeRule::limitsAgainstBackground(bool isAlive, bool oddGeneration) const {
  const bool invertedNow = !alternates() || oddGeneration;
  const bool invertedNext = !alternates() || !oddGeneration;
  std::vector<Limits> list;
  for (int total = 0; total <= mostTotal_; ++total) {
    if (lives(isAlive != invertedNow, invertedNow ? mostTotal_ - total : total) == invertedNext) {
      continue;
    }
    if (list.empty() || list.back().most + 1 < total) list.push_back({total, total});
    list.back().most = total;
  }
  return list;
}

int RangeRule::mostCountOf(const RangeSpec& spec) {
  return mostTotalOf(weightsOf(spec), stateWeightsOf(spec)) - uncountedMiddle(spec);
}

int RangeRule::states() const { return spec_.marks == Marks::None ? spec_.states : kHistoryStates; }

Neighbourhood RangeRule::neighbourhood() const {
  if (spec_.shape.ends_with('L')) return Neighbourhood::Triangular;
  const bool isHexagonal = spec_.shape.ends_with('H') || spec_.shape == "A" || spec_.shape == "3";
  return isHexagonal ? Neighbourhood::Hexagonal : Neighbourhood::Moore;
}

std::span<const StateLook> RangeRule::looks() const {
  return looksOfMarks(spec_.marks == Marks::None ? 0 : kHistoryStates);
}

bool RangeRule::canHaveMarks() const {
  return spec_.states == 2 && stateWeights_.empty() && !alternates();
}

int RangeRule::weightAt(Point offset) const {
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > range()) return 0;
  return (*weights_)[(offset.y + range()) * (2 * range() + 1) + offset.x + range()];
}

int RangeRule::weightOfState(State state) const {
  if (!stateWeights_.empty()) {
    return state < stateWeights_.size() ? stateWeights_[state] : stateWeights_[0];
  }
  return (spec_.marks == Marks::None ? state == 1 : state % 2 == 1) ? 1 : 0;
}

std::vector<WeightTerm> RangeRule::terms() const {
  std::vector<WeightTerm> all;
  for (int state = 1; state < 1 << planesFor(states()); ++state) {
    const int factor = weightOfState(static_cast<State>(state)) - weightOfState(0);
    if (factor == 0) continue;
    auto term = std::ranges::find(all, factor, &WeightTerm::factor);
    if (term == all.end()) term = all.insert(term, {{}, factor});
    term->states.set(state);
  }
  if (all.empty()) all.emplace_back();  // The kernels take at least one.
  return all;
}

bool RangeRule::hasNegativeWeights() const { return std::ranges::min(*weights_) < 0; }

bool RangeRule::lives(bool isAlive, int total) const {
  return isWithin(isAlive ? survival_ : spec_.birth, total);
}

bool isWithin(const std::vector<Limits>& list, int total) {
  const auto found = std::ranges::lower_bound(list, total, {}, &Limits::most);
  return found != list.end() && found->least <= total;
}

CountingPlan RangeRule::plan(int widest) const {
  using Kind = CountingPlan::Kind;
  const auto spans = [&](auto weight) { return spansOf(range(), widest, terms(), weight); };
  auto whole = spans([&](Point at) { return weightAt(at); });
  if (neighbourhood() == Neighbourhood::Triangular) {
    return {Kind::Triangular, std::move(whole), spans([&](Point at) {
              return weightAt({at.x, -at.y});
            })};
  }
  auto changes = spans([&](Point at) { return weightAt(at) - weightAt(at + Point{0, 1}); });
  if (changes.size() < whole.size()) {
    return {Kind::Incremental, std::move(whole), std::move(changes)};
  }
  return {Kind::Afresh, std::move(whole), {}};
}

CompiledRule RangeRule::compiled() const {
  CircuitBuilder counting;
  Signals counted;
  for (const WeightTerm& term : terms()) {
    counted.push_back(addStateTest(counting, term.states, planesFor(states())));
  }
  CircuitBuilder builder;
  if (spec_.marks == Marks::None) {
    return {RangeKernel{*this, counting.finish(counted),
                        builder.finish(addAgeing(builder, states(), kLivesInput))}};
  }
  counted.push_back(counting.both(planeInput(1), planeInput(2)));
  Circuit next = builder.finish(addMarks(builder, spec_.marks, Neighbourhood::Moore, kLivesInput));
  next.hasMarks = true;
  return {RangeKernel{*this, counting.finish(counted), std::move(next)}};
}

}  // namespace lifescope
