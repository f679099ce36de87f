#include "life/rules/rule.h"

#include "life/rules/compiled_rule.h"

namespace lifescope {

int Rule::states() const {
  return std::visit([](const auto& family) { return family.states(); }, family_);
}

Neighbourhood Rule::neighbourhood() const {
  return std::visit([](const auto& family) { return family.neighbourhood(); }, family_);
}

std::string Rule::text() const {
  return std::visit([](const auto& family) { return family.text(); }, family_);
}

bool Rule::isRanged() const {
  return std::visit(
      [](const auto& family) {
        return !requires { family.nextState(Surroundings(), false); };
      },
      family_);
}

int Rule::range() const {
  return std::visit(
      [](const auto& family) -> int {
        if constexpr (requires { family.range(); }) return family.range();
        return 1;
      },
      family_);
}

bool Rule::alternates() const {
  return std::visit(
      [](const auto& family) -> bool {
        if constexpr (requires { family.alternates(); }) return family.alternates();
        return false;
      },
      family_);
}

std::span<const StateLook> Rule::looks() const {
  return std::visit(
      [](const auto& family) -> std::span<const StateLook> {
        if constexpr (requires { family.looks(); }) return family.looks();
        return {};
      },
      family_);
}

const LifeLikeRule* Rule::lifeLike() const {
  return std::visit(
      [](const auto& family) -> const LifeLikeRule* {
        if constexpr (requires { family.lifeLike(); }) return family.lifeLike();
        return nullptr;
      },
      family_);
}

const LifeLikeRule* Rule::lifeLikeBase() const {
  const auto* marked = as<MarkedRule>();
  return marked != nullptr ? &marked->base : lifeLike();
}

Marks Rule::marks() const {
  if (const auto* ranged = as<RangeRule>()) return ranged->spec().marks;
  const auto* marked = as<MarkedRule>();
  return marked != nullptr ? marked->marks : Marks::None;
}

std::optional<Counts> Rule::counts() const {
  const auto* marked = as<MarkedRule>();
  const LifeLikeRule* base = marked != nullptr ? &marked->base : as<LifeLikeRule>();
  return base != nullptr ? base->counts() : std::nullopt;
}

std::optional<State> Rule::nextState(const Surroundings& cells, bool oddGeneration) const {
  return std::visit(
      [&](const auto& family) -> std::optional<State> {
        if constexpr (requires { family.nextState(cells, oddGeneration); }) {
          return family.nextState(cells, oddGeneration);
        }
        return std::nullopt;
      },
      family_);
}

std::shared_ptr<const CompiledRule> Rule::compiled() const {
  thread_local Rule last;
  thread_local std::shared_ptr<const CompiledRule> known;
  if (!known || last != *this) {
    auto made = std::make_shared<const CompiledRule>(
        std::visit([](const auto& family) { return family.compiled(); }, family_));
    known.reset();  // In case the copy of the rule runs out of memory.
    last = *this;
    known = std::move(made);
  }
  return known;
}

Rule withCounts(const Rule& rule, Counts counts, Neighbourhood around) {
  const int states = withMarks(rule, Marks::None).states();
  return withMarks(LifeLikeRule::fromCounts(counts, around, states), rule.marks());
}

Rule withStates(const Rule& rule, int states) {
  if (const auto* old = rule.as<LifeLikeRule>()) {
    return LifeLikeRule(old->table(), old->neighbourhood(), states);
  }
  if (rule.as<RangeRule>() == nullptr) return rule;
  RangeSpec spec = rule.as<RangeRule>()->spec();
  if (spec.marks != Marks::None) return rule;
  spec.states = states;
  return RangeRule(std::move(spec));
}

}  // namespace lifescope
