#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "life/engine/engine_factory.h"

namespace lifescope {

/// Decides which engine should go on with a run, from the time that each takes on the real work. It
/// looks at no cell and reads no clock.
///
/// A steady engine shows its rate within milliseconds. So one that promises to be faster gets a
/// short trial, if enough of the run is left to pay for moving the cells, and the faster goes on.
///
/// The learner, which is HashLife, may start a hundred times slower and end a million times faster,
/// and cannot be judged so. It gets an allowance instead: the time that it may lose against the
/// best steady engine. That is a share of the time that the rest of the run would take there, and a
/// smaller share the worse the learner has done so far. So a long run tries it at once and
/// patiently, a soup drops it soon, and no run loses more than about a third of its time to it.
///
/// With a favourite, only time in which an engine falls behind counts, and the run goes back to the
/// favourite after a while of easy frames.
class EngineChooser {
 public:
  /// One call of `Engine::advance`.
  struct Work {
    double seconds = 0;
    double generations = 0;  ///< Including the finished part of an unfinished step.
    double left = 0;         ///< The generations that were asked for and are not yet done.
    bool isFrame = false;
    double tiles = 0;  ///< The number of tiles that hold cells.
  };

  /// Engines are known by their place in `engines`. At most one of them learns.
  EngineChooser(std::span<const SpeedHints> engines, std::optional<std::size_t> favourite);

  /// Gives the engine that should go on. If that is another, call `noteMove` or `noteFailure` next.
  std::size_t note(const Work& work);
  /// The cells are now in `engine`. It took `seconds` to put so many `tiles` there.
  void noteMove(std::size_t engine, double seconds, double tiles);
  /// Notes that `engine` could not take the cells or go on with them. It is not tried again until
  /// the run has taken over twice as long as it has so far.
  void noteFailure(std::size_t engine, double seconds);
  /// `engine` cannot run this world at all.
  void exclude(std::size_t engine) { records_.at(engine).isExcluded = true; }
  /// The cells or the rule have changed, so what the learner has shown no longer counts.
  void noteChange();

  std::size_t current() const { return current_; }
  bool isExcluded(std::size_t engine) const { return records_.at(engine).isExcluded; }
  /// Whether the run has left the learner only to time another engine, and may well return.
  bool mayReturnToLearner() const { return triedFrom_ && triedFrom_ == learner_; }
  /// The seconds of work that the chooser wants to see before its next decision.
  double secondsToVerdict() const { return windowLength_ - window_.seconds; }

 private:
  static constexpr double kShortestWindow = 0.001;
  static constexpr int kFirstFramesBeforeReturn = 180;

  struct Tally {
    double seconds = 0;
    double generations = 0;

    double rate() const { return seconds > 0 ? generations / seconds : 0; }
  };

  /// What is known of one engine.
  struct Record {
    SpeedHints hints;
    bool isExcluded = false;
    bool isStarted = false;
    double rate = 0;       ///< In generations a second, when it was last timed; 0 if never.
    double tiles = 0;      ///< The number of tiles that held cells at that time.
    double notBefore = 0;  ///< No trial begins before the run has taken so many seconds.
  };

  std::size_t noteEasyWork(const Work& work);
  std::size_t judgeSteady(double rate);
  std::size_t judgeLearner(double rate);
  std::size_t beginTrial(std::size_t engine, double rate);
  /// A steady engine that promises to beat `rate`, and whose trial the run can afford. A trial that
  /// costs more comes only with more `patience`, in seconds.
  std::optional<std::size_t> worthATrial(double rate, double patience = HUGE_VAL) const;
  /// Of the steady engines that need no start, the one with the highest `likelyRate`.
  std::optional<std::size_t> bestSteady() const;
  bool learnerIsDue(double rate) const;
  /// Whether an engine's trial comes only after the learner's first look. One that is slow to start
  /// waits if that look is quicker, and any other unless someone is watching.
  bool waitsForLearner(const Record& record) const;
  bool learnerIsOverdrawn(double steadyRate) const;
  void endStint(double steadyRate);

  /// An engine's rate on the present cells, if its time follows the tiles.
  double likelyRate(const Record& record) const;
  /// The best rate to hope for from an engine, as when all tiles that were added since it was timed
  /// can be skipped.
  double hopedRate(const Record& record) const;
  double secondsLeftAt(double rate) const;
  double moveSeconds() const { return tiles_ * secondsToMoveTile_; }
  /// The seconds that the learner may still lose, given its rate as a share of `steadyRate`.
  double allowance(double share, double steadyRate) const;

  std::vector<Record> records_;
  std::optional<std::size_t> favourite_;
  std::optional<std::size_t> learner_;
  std::size_t current_ = 0;
  std::optional<std::size_t> triedFrom_;  ///< The engine that the present one is on trial against.

  double elapsed_ = 0;
  double tiles_ = 1;
  double secondsToMoveTile_ = 10e-6;  ///< A guess until cells have been moved.
  Work last_;
  Tally window_;  ///< The work since the last verdict.
  double windowLength_ = kShortestWindow;
  Tally stint_;      ///< The learner's work since it last began with an empty memory.
  double lost_ = 0;  ///< The seconds that the learner's earlier stints have lost.
  double lastStintSeconds_ = 0;
  double lastShare_ = 1;  ///< The learner's rate in its last stint, as a share of a steady one.
  int easyFrames_ = 0;
  int framesBeforeReturn_ = kFirstFramesBeforeReturn;
};

}  // namespace lifescope
