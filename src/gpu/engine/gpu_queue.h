#pragma once

#include <deque>
#include <optional>

#include "gpu/gl/fence.h"
#include "life/engine/tiled/work_rate.h"

namespace lifescope {

/// Keeps the GPU's queue a few milliseconds long: never empty while there is work, and never so
/// long that a frame would wait behind it. A fence follows each slice's worth of work, and the host
/// waits only for the oldest, while a newer one still has work before it.
class GpuQueue {
 public:
  const WorkRate& rate() const { return rate_; }
  /// An estimate of the time that the GPU has spent on all work so far.
  double seconds() const { return seconds_; }

  /// Forgets all times, since they were of another rule. `cost` is the new one's `GpuRule::cost`.
  void restart(double cost);
  /// Calls `draw`, which must queue about so much of `WorkRate`'s work under the rule.
  template <typename Draw>
  void add(double work, Draw draw) {
    std::optional<gl::Stopwatch> stopwatch;
    if (wantsToTime(work)) stopwatch.emplace();
    draw();
    endDraw(work, std::move(stopwatch));
  }
  /// The same for counting. That takes as long under any rule, so to learn from it would make a
  /// costly rule's slices far too long.
  template <typename Draw>
  void addUntimed(double work, Draw draw) {
    draw();
    endDraw(work, std::nullopt);
  }
  /// Whether more work may be queued by `deadline`. It waits until then if it must.
  bool hasRoomBy(Deadline deadline);

 private:
  static constexpr std::size_t kMostInFlight = 2;

  struct Timing {
    gl::Stopwatch stopwatch;
    double work;
  };

  struct Batch {
    gl::Fence fence;
    std::optional<Timing> timing;
  };

  bool wantsToTime(double work);
  void endDraw(double work, std::optional<gl::Stopwatch> stopwatch);

  WorkRate rate_;
  std::uint64_t chancesToTime_ = 0;
  double seconds_ = 0;
  double unfencedSeconds_ = 0;
  std::optional<Timing> timing_;  ///< The stopwatch on one of the draws since the last fence.
  std::deque<Batch> inFlight_;
};

}  // namespace lifescope
