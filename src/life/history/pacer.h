#pragma once

#include <deque>
#include <limits>
#include <optional>

#include "life/core/generation.h"

namespace lifescope {

/// Turns the time into a number of generations, whatever the frame rate. Times are in seconds.
class Pacer {
 public:
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

  /// In generations a second.
  double speed() const { return speed_; }
  void setSpeed(double speed) { speed_ = speed; }

  /// With an exponent above 0 the speed is ignored, and each frame is owed a leap of 2^exponent
  /// generations, or what is left of the last leap.
  void setLeap(int exponent);
  /// Whether leaps of this size have been seen for long enough to go on to the next.
  bool hasShownLeap(double now) const { return firstLeapAt_ && now - *firstLeapAt_ >= 0.5; }

  /// While there is a limit, no more generations than that are due at once. A limit means that the
  /// run is on its way to some generation, so a `Runner` does not pause it at a standstill.
  void setLimit(std::optional<Generation> generations) { limit_ = generations; }
  bool hasLimit() const { return limit_.has_value(); }

  /// Forgets what is owed and what was achieved, as after a pause.
  void restart(double now);
  /// The generations owed by `now`. A machine that cannot keep up is let off the backlog.
  Generation due(double now);
  void complete(Generation generations, double now);

  double secondsUntilDue(double now) const { return (1 - owed_) / speed_ - (now - lastTime_); }
  /// The generations a second that were really completed, over the last second or two.
  double achieved() const;

 private:
  struct Mark {
    double time;
    double generations;
  };

  double speed_ = 60;
  int leapExponent_ = 0;
  Generation leapDone_ = 0;
  std::optional<double> firstLeapAt_;
  std::optional<Generation> limit_;
  double owed_ = 0;
  double lastTime_ = 0;
  std::deque<Mark> marks_{{0, 0}};
};

}  // namespace lifescope
