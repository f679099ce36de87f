#include "life/engine/hashlife/stepper_team.h"

#include "life/engine/cpu/workers.h"
#include "life/quadtree/tree_editing.h"

namespace lifescope {

StepperTeam::StepperTeam(QuadStore& store, Maker make, unsigned mostThreads)
    : store_(&store), make_(std::move(make)), mostThreads_(mostThreads) {
  workers_.push_back(make_());
}

// Each thread may leave a batch of numbers unused, which must be a small part of a small store.
unsigned StepperTeam::threadsToUse() const {
  constexpr std::size_t kNodesPerThread = 64 * QuadAdder::kBatch;
  const auto [nodes, leaves] = store_->capacity();
  const std::size_t most = std::min(
      {nodes / kNodesPerThread, leaves / (8 * QuadAdder::kBatch), workers_[0]->mostThreads()});
  return static_cast<unsigned>(std::clamp<std::size_t>(most, 1, mostThreads_));
}

std::optional<Quad> StepperTeam::step(Quad root, int exponent, bool startsOdd, Deadline deadline) {
  /// About five times what it takes to wake the helpers and to stop them again.
  constexpr double kSecondsWorthSharing = 0.0005;
  if (root.id == 0) return root;
  if (!store_->hasRoomFor(StepWorker::kRoomNeeded)) return std::nullopt;
  const auto start = Clock::now();
  // The result is the middle half, and must have room for all that the cells can reach.
  Quad top = root;
  while (top.level < std::max(root.level, exponent + 1) + 2) top = widened(*store_, top);
  const auto attemptWith = [&](unsigned threads, Deadline end) {
    StepOrder order{top, exponent, startsOdd, end, threads > 1, isCramped_};
    return attempt(order, threads);
  };
  // After short work it begins alone, and wakes the helpers only if this work turns out longer.
  const unsigned threads = threadsToUse();
  std::optional<Quad> next;
  const bool beginsAlone = threads > 1 && !isLongWork_;
  if (beginsAlone) {
    next = attemptWith(1, std::min(deadline, laterBy(start, 2 * kSecondsWorthSharing)));
  }
  if (!beginsAlone || (!next && Clock::now() < deadline)) next = attemptWith(threads, deadline);
  isLongWork_ = secondsSince(start) > kSecondsWorthSharing || !next;
  return next;
}

std::optional<Quad> StepperTeam::attempt(StepOrder& order, unsigned threads) {
  while (workers_.size() < threads) workers_.push_back(make_());
  std::vector<std::optional<QuadId>> results(threads);
  forEachAtOnce(threads,
                [&](std::size_t seat) { results[seat] = workers_[seat]->work(order, seat); });
  sharedSteps_ += threads > 1 ? 1 : 0;

  threadsUsed_ = 0;
  shareDone_ = 0;
  for (const std::optional<QuadId>& result : results) {
    // Trimming adds a node for each level, and must not make the store grow.
    if (result && store_->hasRoomFor(order.top.level)) {
      return trimmed(*store_, {*result, order.top.level - 1});
    }
  }
  threadsUsed_ = threads;
  shareDone_ = workers_[0]->shareDone();
  return std::nullopt;
}

std::vector<Quad> StepperTeam::squaresInUse() const {
  std::vector<Quad> squares;
  for (unsigned i = 0; i < threadsUsed_; ++i) {
    std::ranges::copy(workers_[i]->squaresInUse(), std::back_inserter(squares));
  }
  return squares;
}

void StepperTeam::forgetPaths() {
  for (const auto& worker : workers_) worker->forgetPath();
}

}  // namespace lifescope
