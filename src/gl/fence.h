// Knowing how far the card has come, without making it stop.
#pragma once

#include <memory>
#include <type_traits>

#include "core/clock.h"
#include "gl/object.h"

namespace lifescope::gl {

/// Marks the end of all that has been asked of the card so far.
class Fence {
 public:
  Fence();

  /// Whether the card gets there by `deadline`. Throws `ContextLost` if the work failed.
  bool isPassedBy(Deadline deadline) const;

 private:
  struct Deleter {
    void operator()(GLsync sync) const { glDeleteSync(sync); }
  };

  std::unique_ptr<std::remove_pointer_t<GLsync>, Deleter> sync_;
#ifdef __EMSCRIPTEN__
  std::uint64_t drainsBefore_;
#endif
};

/// Waits until the card has done all that it was asked.
void finish();

/// Times the work between its construction and `stop` by the card's own clock.
class Stopwatch {
 public:
  Stopwatch();

  void stop();
  /// It waits unless a fence that was made after `stop` has been passed.
  double seconds() const;

 private:
#ifdef __EMSCRIPTEN__
  Clock::time_point began_;
  double seconds_ = 0;
#else
  Object<Kind::Query> start_;
  Object<Kind::Query> end_;
#endif
};

}  // namespace lifescope::gl
