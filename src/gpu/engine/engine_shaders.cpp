#include "gpu/engine/engine_shaders.h"

namespace lifescope {
namespace {

void checkSound(const Shaders* shaders) {
  if (shaders == nullptr || shaders->failure.empty()) return;
  throw InputError(Cause::PastGpuLimit, "{}", shaders->failure);
}

}  // namespace

EngineShaders::Job EngineShaders::samplingAt(int level) {
  return static_cast<Job>(static_cast<int>(Job::Sampling) + std::min(level, kSampleLevels - 1));
}

EngineShaders::EngineShaders(GpuTiles& tiles, std::shared_ptr<ShaderCompiler> compiler)
    : tiles_(&tiles),
      compiler_(std::move(compiler)),
      needs_{tiles.spec(), {}, tiles.directory().layout().topology} {}

void EngineShaders::setRule(const Rule& rule, int depth, bool hasWalls) {
  ShaderNeeds needs{needs_.spec, rule, needs_.topology, hasWalls};
  for (const auto setOf : {quickStepSet, probeSet}) {
    if (compiler_->hasSeenFailure()) checkSound(compiler_->find(setOf(needs)).get());
  }
  tiles_->setRule(*rule.compiled());
  needs_ = std::move(needs);
  depth_ = depth;
  std::fill_n(held_.begin(), static_cast<int>(Job::Counting), Held{});
}

ShaderSet EngineShaders::setFor(Job job) const {
  switch (job) {
    case Job::QuickStep:
      return quickStepSet(needs_);
    case Job::SingleStep:
      return unrolledStepSet(needs_, 1);
    case Job::TripleStep:
      return unrolledStepSet(needs_, 3);
    case Job::DeepStep:
      return unrolledStepSet(needs_, depth_);
    case Job::Probe:
      return probeSet(needs_);
    case Job::Counting:
      return countingSet(needs_);
    case Job::Halo:
      return haloSet(needs_);
    default:
      return samplingSet(needs_, static_cast<int>(job) - static_cast<int>(Job::Sampling));
  }
}

EngineShaders::Held& EngineShaders::heldFor(Job job) {
  Held& held = held_.at(static_cast<std::size_t>(job));
  if (!held.set) {
    held.set = setFor(job);
    hold(held, compiler_->find(*held.set));
  }
  return held;
}

void EngineShaders::hold(Held& held, ShaderCompiler::ShadersPointer shaders) {
  if (shaders) tiles_->adopt(*shaders);
  held.shaders = std::move(shaders);
}

bool EngineShaders::isAwaiting(Job job) {
  Held& held = heldFor(job);
  if (held.shaders) return false;
  const auto start = Clock::now();
  const bool isAwaited = compiler_->isAwaiting(held.set.value());
  if (!isAwaited) hold(held, compiler_->find(held.set.value()));
  seconds_ += secondsSince(start);
  return isAwaited;
}

const Shaders* EngineShaders::ifAtHand(Job job) {
  const Shaders* shaders = heldFor(job).shaders.get();
  return shaders != nullptr && shaders->failure.empty() ? shaders : nullptr;
}

const Shaders* EngineShaders::ifSound(Job job) {
  if (Held& held = heldFor(job); !held.shaders) {
    const auto start = Clock::now();
    hold(held, compiler_->get(held.set.value()));
    seconds_ += secondsSince(start);
  }
  return ifAtHand(job);
}

const Shaders& EngineShaders::need(Job job) {
  ifSound(job);
  const Shaders& shaders = *heldFor(job).shaders;
  checkSound(&shaders);
  return shaders;
}

}  // namespace lifescope
