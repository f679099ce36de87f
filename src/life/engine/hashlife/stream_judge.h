#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace lifescope {

/// Decides when to look for opposing streams, and whether layers are paying their way. It looks at
/// no cell and reads no clock.
///
/// A trial begins with some credit, since the `StreamStepper` has all to learn. Each step then
/// earns in advance half of what its generations cost in the last plain step, since plain steps
/// might have become cheaper too. The trial ends when it has spent more than it has.
class StreamJudge {
 public:
  /// Shorter steps gain nothing from layers.
  static constexpr int kLeastExponent = 9;

  void notePlainStep(int exponent, double seconds) {
    seconds_ += seconds;
    cheapestStep_ = std::min(cheapestStep_, seconds);
    stepSeconds_.at(exponent) = seconds;
    if (exponent < kLeastExponent - 1) return;
    stepOfQuarterLength_ = stepSeconds_.at(exponent - 2);
    lastStep_ = seconds;
    secondsPerGeneration_ = std::ldexp(seconds, -exponent);
  }
  /// Whether to look at the cells, with so many generations `left` to run. That is so only if a
  /// trial could succeed, and at most once each time that the work has doubled.
  bool takesLook(double left) {
    // Layers can gain only where the cost of a step grows about as its length does.
    constexpr double kCostlyStep = 2.5;
    // Learning the streams was measured at 20 to 30 times such a walk.
    const double learning = 32 * cheapestStep_;
    // Frames ask for a few generations at a time, so after so much work any run is taken to go on.
    constexpr double kSecondsOfLongWork = 1;
    const double rest =
        std::max(left * secondsPerGeneration_, seconds_ > kSecondsOfLongWork ? seconds_ : 0);
    // A trial that fails loses about its credit.
    const double credit = firstCredit() + lastStep_;
    if (seconds_ < nextLook_ || lastStep_ < kCostlyStep * stepOfQuarterLength_ ||
        credit < learning || rest < 2 * learning ||
        rest < std::min(4 * credit, kSecondsOfLongWork)) {
      return false;
    }
    nextLook_ = 2 * seconds_;
    return true;
  }

  void beginTrial() { credit_ = firstCredit(); }
  void beginStreamStep(int exponent) { credit_ += std::ldexp(secondsPerGeneration_, exponent) / 2; }
  /// Gives whether the trial may go on.
  bool noteStreamWork(double seconds) {
    seconds_ += seconds;
    credit_ -= seconds;
    return credit_ >= 0;
  }
  /// Puts the next trial off, after one that has failed.
  void noteFailure() { nextLook_ = 4 * seconds_; }

 private:
  double firstCredit() const { return std::min(4 * seconds_, 0.3) + seconds_ / 4; }

  double seconds_ = 0;
  double nextLook_ = 0.02;
  double cheapestStep_ = std::numeric_limits<double>::infinity();
  double lastStep_ = 0;  ///< The seconds of the last plain step that was long enough to compare.
  double stepOfQuarterLength_ = 0;
  std::array<double, 64> stepSeconds_{};  ///< Of the last plain step with each exponent.
  double secondsPerGeneration_ = 0;
  double credit_ = 0;
};

}  // namespace lifescope
