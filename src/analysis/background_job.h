#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>

#include "core/progress.h"

namespace lifescope {

/// Work on another thread, with progress and a way to cancel it. It must not touch OpenGL.
class BackgroundJob {
 public:
  /// The work gives a function that takes its result home, on the thread that calls `finish`.
  using Delivery = std::function<void()>;
  using Work = std::function<Delivery(const Progress&)>;

  BackgroundJob(std::string title, Work work);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  /// Cancels the work and waits for it to notice.
  ~BackgroundJob() { cancel(); }

  const std::string& title() const { return title_; }
  double done() const { return done_; }
  void cancel() { cancelled_ = true; }
  bool hasEnded() const;
  /// Waits for the work and delivers its result, or throws what it threw. Call it once.
  void finish() { result_.get()(); }

 private:
  std::string title_;
  std::atomic<double> done_{0};
  std::atomic<bool> cancelled_{false};
  std::future<Delivery> result_;  ///< Last, so that it is waited for before the rest goes.
};

}  // namespace lifescope
