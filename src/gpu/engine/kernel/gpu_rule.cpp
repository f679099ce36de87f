#include "gpu/engine/kernel/gpu_rule.h"

#include "life/core/error.h"
#include "life/rules/range/range_rule.h"

namespace lifescope {
namespace {

constexpr int kTableUnit = 6;
/// llvmpipe silently ends a fragment's loops after 65,535 turns in all, and a GPU's driver resets
/// one that takes too long.
constexpr Coord kMostSpansInBlock = 60'000;
/// The cost of a rule that is worked out a cell at a time.
constexpr double kCostOfLookups = 16;
constexpr double kGatesForCostOfLife = 24;

/// Gives the most blocks of masks that a cell goes through, or throws if a shader cannot do so
/// many.
Coord checkMasks(const RuleTree& masks, const KernelSpec& spec) {
  Coord blocks = 0;
  for (int own = 0; own < masks.states; ++own) {
    const std::size_t entries = masks.entries[2 * own + 1] - masks.entries[2 * own];
    blocks = std::max(blocks, static_cast<Coord>(entries / masks.blockSize()));
  }
  // A fragment goes through the blocks for each of 32 columns in each strip of four rows.
  const Coord turns = (blocks + 2) * 32 * (spec.blockRows / 4);
  if (turns > kMostSpansInBlock || masks.entries.size() > RuleTree::kMostEntries) {
    throw InputError(Cause::PastGpuLimit, "this table has too many transitions for the shader");
  }
  return blocks;
}

}  // namespace

GpuRule::GpuRule(const CompiledRule& compiled, const KernelSpec& spec) {
  std::vector<std::uint32_t> texels;
  if (const RuleTree* tree = compiled.tree()) {
    cost_ = kCostOfLookups * static_cast<double>(tree->hasMasks ? checkMasks(*tree, spec) + 1 : 1);
    texels = tree->entries;
    treeRoot_ = static_cast<int>(tree->root);
  } else if (const RangeKernel* kernel = compiled.range()) {
    ranged_ = kernel->rule;
    texels = tableOfRange(spec);
    cost_ =
        kCostOfLookups + static_cast<double>(ranged_->range() + spanCounts_.x + spanCounts_.y) / 4;
  } else if (const Circuit* circuit = compiled.circuit()) {
    cost_ = std::max(static_cast<double>(circuit->gates.size()) / kGatesForCostOfLife, 1.0);
  }
  if (texels.empty()) return;
  const Size size{kRuleTextureWidth, ceilDiv(std::ssize(texels), kRuleTextureWidth)};
  texels.resize(size.cells());
  table_.emplace(gl::kRed32Unsigned, size).upload(Rect::at({}, size), texels.data());
}

std::vector<std::uint32_t> GpuRule::tableOfRange(const KernelSpec& spec) {
  std::vector<std::uint32_t> texels;
  if (!ranged_->isSquare()) {
    CountingPlan plan = ranged_->plan(32);
    // The shader's loop turns at least once.
    for (auto* spans : {&plan.first, &plan.second}) {
      if (spans->empty()) spans->push_back({0, 0, 1, 0});
      for (const auto& [y, x, width, weight, term] : *spans) {
        texels.push_back((y + 512) | (x + 512) << 10 | width << 20 | term << 26);
        texels.push_back(weight);
      }
    }
    spanCounts_ = {std::ssize(plan.first), std::ssize(plan.second)};
    isIncremental_ = plan.kind == CountingPlan::Kind::Incremental;
    const Coord eachRow = spanCounts_.y + (isIncremental_ ? 0 : spanCounts_.x);
    if (spanCounts_.x + spec.blockRows * eachRow > kMostSpansInBlock) {
      throw InputError(Cause::PastGpuLimit,
                       "this neighbourhood changes its weight in too many places for the shader");
    }
  }
  if (!needsTableOfFates(*ranged_)) return texels;
  // One more total, under which nothing lives, stands for the negative ones.
  const std::size_t words = (ranged_->mostTotal() + 1) / 16 + 1;
  const auto addFates = [&](bool oddGeneration) {
    const std::size_t first = texels.size();
    texels.resize(first + words);
    for (const int alive : {0, 1}) {
      for (const Limits limits : ranged_->storedLimits(alive == 1, oddGeneration)) {
        for (int total = limits.least; total <= std::min(limits.most, ranged_->mostTotal());
             ++total) {
          texels[first + total / 16] |= 1U << (2 * (total % 16) + alive);
        }
      }
    }
    return static_cast<Coord>(first);
  };
  fatesAt_.x = addFates(false);
  fatesAt_.y = ranged_->alternates() ? addFates(true) : fatesAt_.x;
  return texels;
}

void GpuRule::applyTo(const gl::Program& program) const {
  if ((!table_ && !ranged_) || !program.declares("table")) return;
  if (table_) program.set("table", *table_, kTableUnit);
  if (!ranged_) {
    program.set("treeRoot", treeRoot_);
    return;
  }
  program.set("range", ranged_->range())
      .set("emptyTotal", ranged_->emptyTotal())
      .set("spanCounts", spanCounts_)
      .set("isIncremental", isIncremental_ ? 1 : 0)
      .set("fatesAt", fatesAt_)
      .set("totalCount", ranged_->mostTotal() + 1);
  if (needsTableOfFates(*ranged_)) return;
  const auto limitsOf = [&](bool isAlive) {
    const Limits limits = ranged_->storedLimits(isAlive, false)[0];
    return Point{limits.least, limits.most - limits.least};
  };
  program.set("birthLimits", limitsOf(false)).set("survivalLimits", limitsOf(true));
}

}  // namespace lifescope
