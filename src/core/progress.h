// How long work reports on itself, and how it is told when to pause.
#pragma once

#include <chrono>
#include <functional>
#include <string_view>
#include <utility>

namespace lifescope {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline kNoDeadline = Deadline::max();

inline Deadline laterBy(Deadline time, double seconds) {
  return time + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

inline Deadline deadlineIn(double seconds) { return laterBy(Clock::now(), seconds); }

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Long work calls this many times a second. The callback may throw `Cancelled`.
class Progress {
 public:
  /// The share done when the total is not known.
  static constexpr double kUnknown = -1;
  using Callback = std::function<void(std::string_view task, double done)>;

  Progress() = default;
  explicit Progress(Callback callback) : callback_(std::move(callback)) {}

  void operator()(std::string_view task, double done) const {
    if (callback_) callback_(task, done);
  }
  template <typename Done, typename Total>
  void operator()(std::string_view task, Done done, Total total) const {
    (*this)(task, static_cast<double>(done) / static_cast<double>(total));
  }

  /// For a step inside larger work: whatever the step reports, `task` and `done` are shown.
  Progress showing(std::string_view task, double done) const {
    return Progress([this, task, done](std::string_view, double) { (*this)(task, done); });
  }

 private:
  Callback callback_;
};

}  // namespace lifescope
