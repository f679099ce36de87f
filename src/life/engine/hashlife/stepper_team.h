#pragma once

#include <functional>
#include <memory>

#include "life/engine/hashlife/step_worker.h"

namespace lifescope {

/// Takes a root through one step, with a `StepWorker` for each thread that is worth waking.
class StepperTeam {
 public:
  using Maker = std::function<std::unique_ptr<StepWorker>()>;

  /// `store` must outlive it.
  StepperTeam(QuadStore& store, Maker make, unsigned mostThreads);

  /// The root after 2^`exponent` generations; empty if the step was broken off, at the deadline or
  /// for lack of room. `startsOdd` must be false unless the rule alternates.
  std::optional<Quad> step(Quad root, int exponent, bool startsOdd, Deadline deadline);
  /// A rough share of the step that was broken off.
  double shareDone() const { return shareDone_; }
  /// The squares of that step which hold its work so far, and their results.
  std::vector<Quad> squaresInUse() const;
  /// Call it when the store has numbered its squares anew.
  void forgetPaths();
  /// From now on steps hold on to as few squares as they can, and are slower for it. Gives false if
  /// they did so already.
  bool cramp() { return !std::exchange(isCramped_, true); }
  std::size_t helpers() const { return workers_.size() - 1; }
  /// How often a step has been shared out.
  std::uint64_t sharedSteps() const { return sharedSteps_; }

 private:
  unsigned threadsToUse() const;
  std::optional<Quad> attempt(StepOrder& order, unsigned threads);

  QuadStore* store_;
  Maker make_;
  unsigned mostThreads_;
  std::vector<std::unique_ptr<StepWorker>> workers_;
  unsigned threadsUsed_ = 0;  ///< By the step that was broken off.
  bool isLongWork_ = false;   ///< Whether the last call took long enough to be worth sharing.
  bool isCramped_ = false;
  double shareDone_ = 0;
  std::uint64_t sharedSteps_ = 0;
};

}  // namespace lifescope
