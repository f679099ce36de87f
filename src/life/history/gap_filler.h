#pragma once

#include "life/history/timeline.h"

namespace lifescope {

/// Keeps checkpoints close behind a user who steps back, so that no step has far to replay.
///
/// A gap is the run between two saved states. It is too long if it is longer than the way back to
/// it, by more than a few generations. A second world replays such a gap, and leaves a checkpoint
/// each time that it has come half of the way to the user. So the checkpoints lie about 4, 8, 16
/// and so on generations back, and each gap is split well before the user gets there.
class GapFiller {
 public:
  /// Starts work on the gaps before `target`. `checkpoints` is about how many the history has room
  /// for. Work on a gap that is still the most pressing goes on.
  void aim(const Timeline::Position& target, const EngineFactory& factory,
           std::uint64_t checkpoints);
  /// Drops all work, and frees its memory.
  void stop() { *this = {}; }

  /// Frees the memory that is kept for the next steps, once none has come for a few seconds.
  void rest();

  bool isBusy() const { return fill_ != nullptr; }
  /// Whether the step to the target should wait for more work. The first of a series of steps also
  /// waits for gaps that the later ones would reach too soon.
  bool holdsStep() const { return isBusy() && doneFrom_ > neededFrom_; }
  /// Works until about `deadline`. The checkpoints go straight into the timeline's events.
  void work(Deadline deadline);
  Progress progress() const;

 private:
  /// The work on one gap.
  struct Fill {
    Timeline::Position target;
    Timeline::Gap gap;
    bool isCalledOff = false;  ///< Whether to leave a checkpoint where it has come to, and end.
    std::optional<Task<>> task = {};
  };

  static Task<> replayGap(const Fill& fill, EngineFactory factory);
  /// The nearest gap that is too long, of those not yet worked on for this target.
  std::optional<Timeline::Gap> pressingGap() const;
  void startNext();

  Timeline::Position target_;
  EngineFactory factory_;
  Generation reach_ = 0;       ///< Gaps that end further back than this are left alone.
  Generation doneFrom_ = 0;    ///< The gaps from this generation on have been worked on.
  Generation neededFrom_ = 0;  ///< The step waits for the gaps from this generation on.
  std::unique_ptr<Fill> fill_;
  /// Each step frees an engine and makes another like it, so their memory is reused.
  std::shared_ptr<void> reuse_;
  Deadline aimedAt_;
};

}  // namespace lifescope
