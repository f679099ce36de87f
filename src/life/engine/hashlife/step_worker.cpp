#include "life/engine/hashlife/step_worker.h"

namespace lifescope {

std::optional<QuadId> StepWorker::work(StepOrder& order, std::size_t seat) {
  /// Smaller squares are too quickly done to be worth sharing out.
  constexpr int kLeastSharedLevel = 9;
  if (order.isOver) return std::nullopt;
  order_ = &order;
  exponent_ = order.exponent;
  leastSharedLevel_ = order.isShared ? kLeastSharedLevel : kMostLevels;
  seat_ = seat;
  adder_.begin(order.isShared);
  std::optional<QuadId> result;
  try {
    result = resultOfTop();
  } catch (const BrokenOff&) {
    result.reset();
  } catch (...) {
    order.isOver = true;
    adder_.end();
    throw;
  }
  order.isOver = true;
  adder_.end();
  return result;
}

bool StepWorker::mustBreakOff(bool looksAtClock) const {
  const bool isLate = looksAtClock && Clock::now() >= order_->deadline;
  // What is left of its own numbers is room too, and goes back to the store if it breaks off.
  return isLate || order_->isOver.load(std::memory_order_relaxed) ||
         !store_->hasRoomFor(kRoomNeeded - QuadAdder::kBatch);
}

}  // namespace lifescope
