#include "gpu/engine/gpu_queue.h"

namespace lifescope {

void GpuQueue::restart(double cost) {
  rate_ = WorkRate(cost);
  chancesToTime_ = 0;
  timing_.reset();
  for (Batch& batch : inFlight_) batch.timing.reset();
}

// Where timing stalls the GPU, only the first few draws are timed, and then one in several.
bool GpuQueue::wantsToTime(double work) {
  constexpr std::uint64_t kTimingsToLearn = 16;
  constexpr std::uint64_t kOneIn = 8;
  if (timing_ || !rate_.isWorthTiming(work)) return false;
  ++chancesToTime_;
  return !gl::Stopwatch::kStalls || chancesToTime_ <= kTimingsToLearn ||
         chancesToTime_ % kOneIn == 0;
}

void GpuQueue::endDraw(double work, std::optional<gl::Stopwatch> stopwatch) {
  if (stopwatch) {
    stopwatch->stop();
    timing_ = Timing{std::move(*stopwatch), work};
  }
  seconds_ += rate_.secondsFor(work);
  unfencedSeconds_ += rate_.secondsFor(work);
  if (unfencedSeconds_ < WorkRate::kSliceSeconds / 2) return;
  unfencedSeconds_ = 0;
  inFlight_.push_back({gl::Fence(), std::exchange(timing_, std::nullopt)});
}

bool GpuQueue::hasRoomBy(Deadline deadline) {
  while (inFlight_.size() > kMostInFlight) {
    const Batch& oldest = inFlight_.front();
    if (!oldest.fence.isPassedBy(deadline)) return false;
    const double seconds = oldest.timing ? oldest.timing->stopwatch.seconds() : 0;
    if (oldest.timing && seconds > 0) rate_.note(oldest.timing->work, seconds);
    inFlight_.pop_front();
  }
  return true;
}

}  // namespace lifescope
