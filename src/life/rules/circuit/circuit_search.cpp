#include "life/rules/circuit/circuit_search.h"

#include <array>

namespace lifescope {
namespace {

std::vector<Truth> inputTruths() {
  std::vector<Truth> truths(kCircuitInputs);
  for (unsigned index = 0; index < 2 * kConfigurationCount; ++index) {
    for (int row = 0; row < 3; ++row) {
      int sum = 0;
      for (int column = 0; column < 3; ++column) {
        const bool alive = (index & configurationBit({column - 1, row - 1})) != 0;
        truths[cellInput(row, column)][index] = alive;
        sum += alive ? 1 : 0;
      }
      truths[rowSumInput(row, 0)][index] = (sum & 1) != 0;
      truths[rowSumInput(row, 1)][index] = (sum & 2) != 0;
    }
    truths[kOddGenerationInput][index] = index >= kConfigurationCount;
  }
  truths[kOneInput].set();
  return truths;
}

/// Whether all cases with the same three inputs want the same output. A case is a bit of each word.
bool mayDecide(std::uint64_t wanted, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const auto isMixed = [&](std::uint64_t cases) {
    return static_cast<int>((cases & wanted) != 0) & static_cast<int>((cases & ~wanted) != 0);
  };
  const auto hasMixedHalf = [&](std::uint64_t cases) {
    return isMixed(cases & c) | isMixed(cases & ~c);
  };
  return (hasMixedHalf(a & b) | hasMixedHalf(~a & ~b)) == 0 &&
         (hasMixedHalf(a & ~b) | hasMixedHalf(~a & b)) == 0;
}

}  // namespace

CircuitSearch::CircuitSearch(CircuitBuilder builder, std::vector<Signal> splits,
                             const Truth& target)
    : builder_(std::move(builder)), splits_(std::move(splits)), target_(target) {
  static const std::vector<Truth> kInputs = inputTruths();
  truths_ = kInputs;
  evaluateNewGates();
  // In a scattered order, a gate that does not fit is found out within a few cases.
  Cases all(target.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = static_cast<std::uint16_t>(i * 633 % all.size());
  }
  result_ = solve(all, 0);
  if (truths_[result_] != target_) result_ = builder_.butNot(kOneInput, result_);
}

void CircuitSearch::evaluateNewGates() {
  for (std::size_t i = truths_.size() - kCircuitInputs; i < builder_.gates().size(); ++i) {
    const Gate& gate = builder_.gates()[i];
    truths_.push_back(gate.apply(truths_[gate.a], truths_[gate.b]));
  }
}

Signal CircuitSearch::addGate(std::uint8_t table, Signal a, Signal b, Signal c) {
  made_.push_back(builder_.function(table, a, b, c));
  evaluateNewGates();
  return made_.back();
}

std::optional<std::uint8_t> CircuitSearch::fit(const Cases& cases, Signal a, Signal b,
                                               Signal c) const {
  std::array<unsigned, 2> seen{};  // The input patterns that must give 0, and 1.
  for (const std::uint16_t i : cases) {
    const unsigned pattern =
        (truths_[a][i] ? 1U : 0U) | (truths_[b][i] ? 2U : 0U) | (truths_[c][i] ? 4U : 0U);
    seen[target_[i] ? 1 : 0] |= 1U << pattern;
    if ((seen[0] & seen[1]) != 0) return std::nullopt;
  }
  auto best = static_cast<std::uint8_t>(seen[1]);
  const unsigned free = ~(seen[0] | seen[1]) & 0xFFU;
  for (unsigned extra = free; extra != 0; extra = (extra - 1) & free) {
    const auto table = static_cast<std::uint8_t>(seen[1] | extra);
    if (CircuitBuilder::costOf(table) < CircuitBuilder::costOf(best)) best = table;
  }
  return best;
}

std::optional<Signal> CircuitSearch::solveWithOneGate(const Cases& cases) {
  std::optional<std::uint8_t> best;
  std::array<Signal, 3> inputs{};
  // Nearly every gate fails in the first 64 cases, which are tried at once.
  const auto inFirstCases = [&](const Truth& truth) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; ++i) {
      bits |= static_cast<std::uint64_t>(truth[cases[std::min(i, cases.size() - 1)]]) << i;
    }
    return bits;
  };
  const std::uint64_t wanted = inFirstCases(target_);
  std::vector<std::uint64_t> firsts(truths_.size());
  for (const auto* known : {&splits_, &made_}) {
    for (const Signal signal : *known) firsts[signal] = inFirstCases(truths_[signal]);
  }
  const auto consider = [&](Signal a, Signal b, Signal c) {
    if (!mayDecide(wanted, firsts[a], firsts[b], firsts[c])) return;
    const auto table = fit(cases, a, b, c);
    if (!table || (best && CircuitBuilder::costOf(*table) >= CircuitBuilder::costOf(*best))) return;
    best = table;
    inputs = {a, b, c};
  };
  for (std::size_t i = 0; i < splits_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) consider(splits_[i], splits_[j], splits_[k]);
      for (const Signal earlier : made_) consider(splits_[i], splits_[j], earlier);
    }
  }
  if (!best) return std::nullopt;
  return addGate(*best, inputs[0], inputs[1], inputs[2]);
}

Signal CircuitSearch::solve(const Cases& cases, std::size_t depth) {
  if (fit(cases, kZeroInput, kZeroInput, kZeroInput)) return kZeroInput;
  for (const auto* known : {&splits_, &made_}) {
    for (const Signal signal : *known) {
      if (fit(cases, signal, kZeroInput, kZeroInput)) return signal;
    }
  }
  if (const auto signal = solveWithOneGate(cases)) return *signal;

  const Signal split = splits_.at(depth);
  std::array<Cases, 2> halves;
  for (const std::uint16_t i : cases) halves[truths_[split][i] ? 1 : 0].push_back(i);
  const Signal whenClear = solve(halves[0], depth + 1);
  const Signal whenSet = solve(halves[1], depth + 1);
  return addGate(fit(cases, split, whenClear, whenSet).value(), split, whenClear, whenSet);
}

}  // namespace lifescope
