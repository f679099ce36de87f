#include "analysis/live_verifier.h"

namespace lifescope {

std::optional<Mismatch> LiveVerifier::tick(const World& world, double now, Deadline deadline,
                                           const Progress& progress) {
  constexpr double kSecondsBetweenChecks = 0.2;
  if (std::exchange(revision_, world.revision()) != world.revision()) comparison_.reset();
  if (!shadow_ || storyline_ != world.storyline()) {
    busy_ = false;
    shadow_.reset();
    shadow_ = std::make_unique<World>(world.setting(), world.cells(), judge_, progress);
    storyline_ = world.storyline();
    agreedAt_ = world.generation();
  }
  if (!busy_ && (world.generation() == agreedAt_ || now < nextCheck_)) return std::nullopt;

  busy_ = true;
  shadow_->advance(world.generation() - shadow_->generation(), deadline);
  if (shadow_->generation() < world.generation()) return std::nullopt;
  if (!comparison_) comparison_.emplace(world, *shadow_);
  if (!comparison_->work(deadline)) return std::nullopt;

  const std::optional<Mismatch> mismatch = comparison_->mismatch();
  comparison_.reset();
  busy_ = false;
  nextCheck_ = now + kSecondsBetweenChecks;
  if (mismatch) {
    shadow_.reset();
  } else {
    checked_ += world.generation() - std::exchange(agreedAt_, world.generation());
  }
  return mismatch;
}

}  // namespace lifescope
