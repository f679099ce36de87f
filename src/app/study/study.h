#pragma once

#include <variant>

#include "app/notices.h"
#include "app/study/subject.h"
#include "life/analysis/census.h"
#include "life/analysis/identify.h"
#include "life/analysis/live_verifier.h"
#include "life/analysis/sweep.h"
#include "life/core/job.h"
#include "life/engine/engines.h"

namespace lifescope {

struct DatedCensus {
  Census census;
  StudySubject subject;
};

struct SweepResult {
  /// Such as "B3/S23 on a torus of 50 × 50: 40 soups each from seed 7, for 1,000 generations".
  std::string subject() const;

  SweepPlan plan;
  std::vector<SweepRow> rows;
};

/// The outcome of Verify.
struct Verdict {
  std::optional<Mismatch> mismatch;
  std::string text;  ///< Which engines matched, if there is no mismatch.
};

/// What the analyses have found.
struct Findings {
  std::string identity;      ///< Emptied once the cells are edited.
  std::string identityCode;  ///< Its apgcode or growth code, if it has one.
  StudySubject identitySubject;
  std::optional<DatedCensus> census;
  SweepResult sweep;
  std::uint64_t sweepsDone = 0;
  std::size_t lastBusyPlace = 0;  ///< The index of the place that "Jump to activity" went to.
  bool foundMismatch = false;
  Generation verified = 0;  ///< The generations that were checked while running.
};

/// The analyses that go on while the user does other things, one at a time.
class BackgroundAnalysis {
 public:
  using Result = std::variant<Identity, DatedCensus, SweepResult, Verdict>;

  explicit BackgroundAnalysis(Threads threads) : threads_(threads) {}

  /// The task takes the place of the analysis under way. `title` must be a literal. With
  /// `usesOpenGl`, it gets a share of each frame instead of a thread.
  void start(std::string_view title, Task<Result> task, bool usesOpenGl = false);
  void cancel();

  /// The progress of the analysis under way; empty if there is none.
  std::optional<Progress> progress() const;
  bool needsTime() const { return job_ && job_->needsTime(); }
  /// Lets the analysis proceed. When it ends, this returns its result once, or throws its error.
  std::optional<Result> work(Deadline deadline);

 private:
  Threads threads_;
  std::string_view title_;
  bool isCancelled_ = false;
  std::unique_ptr<Job<Result>> job_;
};

/// A document's analyses and checks, and their findings.
struct Study {
  explicit Study(Threads threads) : analysis(threads) {}

  /// Gives the analysis its time, and adds its result to the findings once there is one. Returns
  /// the mismatch, if that is what Verify has found.
  std::optional<Mismatch> work(Deadline deadline, Notices& notices);
  /// Starts a live verifier afresh.
  void verifyWhileRunning(const World& world, const Engines& engines);
  /// Whether the world must wait for the live verifier.
  bool isCatchingUp() const { return liveVerifier && liveVerifier->isBusy(); }
  /// Drops the analysis and the findings of a world that has been replaced.
  void forgetWorld();

  Findings findings;
  BackgroundAnalysis analysis;
  std::optional<LiveVerifier> liveVerifier;
  bool mustVerify = false;  ///< The command line asked for it, so the panel cannot switch it off.
};

/// The engine that follows `world` to check it. Under Auto, one of the two is always the GPU's.
EngineType liveJudgeFor(const World& world);

}  // namespace lifescope
