#include "life/engine/auto/engine_chooser.h"

#include <algorithm>
#include <utility>

namespace lifescope {
namespace {

constexpr double kLongestTrial = 0.2;
/// The favourite is left only after it has been behind for so long, in a run and in frames.
constexpr double kPatienceInRun = 0.1;
constexpr double kPatienceInFrames = 0.5;
/// Frames never say how long they will go on. They are taken to go on for at least so long.
constexpr double kSecondsOfFrames = 4;

}  // namespace

EngineChooser::EngineChooser(std::span<const SpeedHints> engines,
                             std::optional<std::size_t> favourite)
    : favourite_(favourite) {
  for (const SpeedHints& hints : engines) {
    if (hints.learns) learner_ = records_.size();
    records_.push_back({.hints = hints, .isStarted = hints.startSeconds == 0});
  }
}

double EngineChooser::likelyRate(const Record& record) const {
  const double rate = record.rate > 0 ? record.rate * record.tiles : record.hints.tilesPerSecond;
  return std::min(rate / tiles_, std::max(record.rate, record.hints.generationsPerSecond));
}

double EngineChooser::hopedRate(const Record& record) const {
  return record.rate > 0 ? 2 * std::max(record.rate, likelyRate(record)) : likelyRate(record);
}

double EngineChooser::secondsLeftAt(double rate) const {
  const double asked = last_.left / std::max(rate, 1e-9);
  if (last_.isFrame) return std::max(elapsed_, std::min(asked, kSecondsOfFrames));
  // A caller who asks for a few generations at a time is taken to go on for as long again.
  return last_.left > 0 ? asked : elapsed_;
}

double EngineChooser::allowance(double share, double steadyRate) const {
  // The learner's first moments say next to nothing, so in a run the worst start earns a twentieth.
  const double ofRest = std::clamp(1.5 * share, last_.isFrame ? 0 : 0.05, 0.25);
  const double rest = secondsLeftAt(steadyRate);
  return std::min(0.04, rest / 4) + 0.08 * elapsed_ + ofRest * rest - lost_;
}

std::optional<std::size_t> EngineChooser::bestSteady() const {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < records_.size(); ++i) {
    const Record& record = records_[i];
    if (i == learner_ || record.isExcluded || !record.isStarted) continue;
    if (!best || likelyRate(record) > likelyRate(records_[*best])) best = i;
  }
  return best;
}

std::optional<std::size_t> EngineChooser::worthATrial(double rate, double patience) const {
  for (std::size_t i = 0; i < records_.size(); ++i) {
    const Record& record = records_[i];
    if (i == current_ || i == learner_ || record.isExcluded || elapsed_ < record.notBefore) {
      continue;
    }
    const double start = record.isStarted ? 0 : record.hints.startSeconds;
    const double moves = 2 * moveSeconds() + kShortestWindow;
    // A GPU promises far more than the other engines on the processor, so it is tried sooner.
    if ((start > 0 ? (start + moves) / 2 : 2 * moves) > patience) continue;
    if (hopedRate(record) > rate && secondsLeftAt(rate) > 2 * (start + moves)) return i;
  }
  return std::nullopt;
}

std::size_t EngineChooser::beginTrial(std::size_t engine, double rate) {
  triedFrom_ = current_;
  windowLength_ = std::max({std::min(secondsLeftAt(rate) / 100, elapsed_ / 8), kShortestWindow,
                            records_[engine].hints.startSeconds / 4});
  windowLength_ = std::max(std::min(windowLength_, kLongestTrial), moveSeconds());
  return engine;
}

bool EngineChooser::learnerIsDue(double rate) const {
  if (!learner_ || records_[*learner_].isExcluded || elapsed_ < records_[*learner_].notBefore) {
    return false;
  }
  const double least = 2 * moveSeconds() + kShortestWindow;
  return secondsLeftAt(rate) > 2 * least &&
         allowance(lastShare_, rate) > std::max(least, 2 * lastStintSeconds_);
}

bool EngineChooser::waitsForLearner(const Record& record) const {
  if (lastStintSeconds_ > 0) return false;
  return record.hints.startSeconds > 0 ? 2 * moveSeconds() < record.hints.startSeconds
                                       : !favourite_;
}

bool EngineChooser::learnerIsOverdrawn(double steadyRate) const {
  const double rate = records_[*learner_].rate;
  const double loss = stint_.seconds - stint_.generations / steadyRate;
  // A stint of frames remembers only its last few seconds, so it can show no greater loss.
  return rate < steadyRate && (loss > allowance(rate / steadyRate, steadyRate) ||
                               (last_.isFrame && loss > kSecondsOfFrames));
}

void EngineChooser::endStint(double steadyRate) {
  lost_ += std::max(stint_.seconds - stint_.generations / steadyRate, 0.0);
  lastShare_ = records_[*learner_].rate / steadyRate;
  lastStintSeconds_ = std::exchange(stint_, {}).seconds;
}

std::size_t EngineChooser::judgeSteady(double rate) {
  Record& own = records_[current_];
  own.rate = rate;
  own.tiles = tiles_;
  own.notBefore = std::max(2 * elapsed_, elapsed_ + 16 * (2 * moveSeconds() + kShortestWindow));
  windowLength_ = std::max(kShortestWindow, elapsed_ / 8);
  if (mayReturnToLearner()) {
    const std::size_t best = *bestSteady();
    const double bestRate = std::max(rate, likelyRate(records_[best]));
    if (!learnerIsOverdrawn(bestRate)) return *learner_;
    endStint(bestRate);
    if (best != current_ && records_[best].rate > 0) return beginTrial(best, rate);
  } else if (triedFrom_ && rate < records_[*triedFrom_].rate) {
    return *std::exchange(triedFrom_, std::nullopt);
  }
  triedFrom_.reset();

  const std::optional<std::size_t> other = worthATrial(rate);
  if ((!other || waitsForLearner(records_[*other])) && learnerIsDue(rate)) return *learner_;
  return other ? beginTrial(*other, rate) : current_;
}

std::size_t EngineChooser::judgeLearner(double rate) {
  // Its progress comes in lumps, so one slow window does not count against a good stint.
  records_[current_].rate = rate = std::max(rate, stint_.rate());
  windowLength_ = std::max(kShortestWindow, stint_.seconds / 4);
  if (last_.isFrame && stint_.seconds > 2 * kSecondsOfFrames) {
    stint_ = {stint_.seconds / 2,
              std::min(stint_.generations / 2, window_.rate() * stint_.seconds)};
  }
  // The learner first gets some time, in which it often ends the run.
  if (const auto other = worthATrial(rate, stint_.seconds)) return beginTrial(*other, rate);
  const std::optional<std::size_t> best = bestSteady();
  if (!best || (records_[*best].rate == 0 && elapsed_ < records_[*best].notBefore)) return current_;
  const double steadyRate = likelyRate(records_[*best]);
  const bool isWorthMoving =
      secondsLeftAt(rate) > 2 * moveSeconds() && stint_.seconds > moveSeconds();
  if (!isWorthMoving || !learnerIsOverdrawn(steadyRate)) return current_;
  return beginTrial(worthATrial(steadyRate).value_or(*best), rate);
}

std::size_t EngineChooser::noteEasyWork(const Work& work) {
  constexpr double kMostTilesMovedUnasked = 4096;
  // A rare slow frame is no reason to leave.
  window_ = {0.9 * window_.seconds, 0.9 * window_.generations};
  const Record& favourite = records_[*favourite_];
  if (!work.isFrame || current_ == favourite_ || favourite.isExcluded) return current_;
  // The favourite may have been timed while the machine was busy, so it gets the benefit of a
  // doubt.
  const bool mayKeepUp =
      tiles_ <= kMostTilesMovedUnasked && 15 * work.generations < hopedRate(favourite);
  easyFrames_ = mayKeepUp ? easyFrames_ + 1 : 0;
  if (easyFrames_ < framesBeforeReturn_) return current_;
  framesBeforeReturn_ = std::min(2 * framesBeforeReturn_, 64 * kFirstFramesBeforeReturn);
  triedFrom_.reset();
  stint_ = {};
  return *favourite_;
}

std::size_t EngineChooser::note(const Work& work) {
  last_ = work;
  tiles_ = std::max(work.tiles, 1.0);
  if (favourite_ && work.left == 0) return noteEasyWork(work);
  easyFrames_ = 0;
  elapsed_ += work.seconds;
  const bool learns = current_ == learner_;
  for (Tally* tally : {&window_, learns ? &stint_ : nullptr}) {
    if (tally != nullptr) {
      *tally = {tally->seconds + work.seconds, tally->generations + work.generations};
    }
  }
  const double patience = work.isFrame ? kPatienceInFrames : kPatienceInRun;
  const bool isFavoured = current_ == favourite_ && !triedFrom_;
  if (window_.seconds < std::max(windowLength_, isFavoured ? patience : 0)) return current_;
  if (!learns && window_.generations <= 0) return current_;
  const std::size_t next = learns ? judgeLearner(window_.rate()) : judgeSteady(window_.rate());
  window_ = {};
  return next;
}

void EngineChooser::noteMove(std::size_t engine, double seconds, double tiles) {
  constexpr double kLeastTelling = 64;
  if (tiles >= kLeastTelling && seconds > 0) secondsToMoveTile_ = seconds / tiles;
  tiles_ = std::max(tiles, 1.0);
  elapsed_ += seconds;
  current_ = engine;
  records_.at(engine).isStarted = true;
  window_ = {};
  easyFrames_ = 0;
  if (engine != learner_) return;
  triedFrom_.reset();
  stint_.seconds += seconds;
  windowLength_ = std::max(kShortestWindow, stint_.seconds / 4);
}

void EngineChooser::noteFailure(std::size_t engine, double seconds) {
  elapsed_ += seconds;
  Record& record = records_.at(engine);
  record.rate = 0;
  record.notBefore = 2 * elapsed_ + 1;
  triedFrom_.reset();
  if (engine == learner_) lost_ += std::exchange(stint_, {}).seconds + seconds;
}

void EngineChooser::noteChange() {
  triedFrom_.reset();
  stint_ = {};
  elapsed_ = lost_ = lastStintSeconds_ = 0;
  lastShare_ = 1;
  windowLength_ = kShortestWindow;
  for (Record& record : records_) record.notBefore = 0;
}

}  // namespace lifescope
