#include "app/study/study.h"

#include "gpu/engine/gpu_type.h"
#include "life/core/text.h"

namespace lifescope {

std::string SweepResult::subject() const {
  return fmt::format("{} on a torus of {} × {}: {} soups each from seed {}, for {} generations",
                     excerpt(plan.metadata.rule.text()), plan.soupSize.width, plan.soupSize.height,
                     withCommas(plan.trials), plan.seed, withCommas(plan.generations));
}

void BackgroundAnalysis::start(std::string_view title, Task<Result> task, bool usesOpenGl) {
  job_.reset();
  job_ = std::make_unique<Job<Result>>(std::move(task), usesOpenGl ? Threads::None : threads_);
  title_ = title;
  isCancelled_ = false;
}

void BackgroundAnalysis::cancel() {
  if (job_) job_->cancel();
  isCancelled_ = true;
}

std::optional<Progress> BackgroundAnalysis::progress() const {
  return job_ ? std::optional(Progress(title_, job_->done())) : std::nullopt;
}

std::optional<BackgroundAnalysis::Result> BackgroundAnalysis::work(Deadline deadline) {
  if (!job_ || !job_->work(deadline)) return std::nullopt;
  const std::unique_ptr<Job<Result>> ended = std::move(job_);
  // It may have ended of itself just before it was cancelled.
  if (isCancelled_) return std::nullopt;
  return ended->finish();
}

std::optional<Mismatch> Study::work(Deadline deadline, Notices& notices) {
  std::optional<BackgroundAnalysis::Result> result = analysis.work(deadline);
  if (!result) return std::nullopt;
  if (const auto* identity = std::get_if<Identity>(&*result)) {
    findings.identity = identity->text();
    findings.identityCode = identity->apgcode.empty() ? identity->growthCode : identity->apgcode;
    notices.say(findings.identity);
  } else if (auto* census = std::get_if<DatedCensus>(&*result)) {
    findings.census = std::move(*census);
  } else if (const auto* verdict = std::get_if<Verdict>(&*result)) {
    if (!verdict->mismatch) notices.add({Notice::Tone::Good, verdict->text});
    return verdict->mismatch;
  } else {
    findings.sweep = std::move(std::get<SweepResult>(*result));
    ++findings.sweepsDone;
  }
  return std::nullopt;
}

EngineType liveJudgeFor(const World& world) {
  const EngineType& atWork = world.engineAtWork();
  const bool isAuto = world.factory().type == kAutoEngine;
  return atWork == kCpuEngine || (isAuto && atWork != kGpuEngine) ? kGpuEngine : kCpuEngine;
}

void Study::verifyWhileRunning(const World& world, const Engines& engines) {
  liveVerifier.emplace(engines.factory(liveJudgeFor(world)));
}

void Study::forgetWorld() {
  analysis.cancel();
  findings.identity.clear();
  findings.census.reset();
}

}  // namespace lifescope
