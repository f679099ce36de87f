#include "app/comparison.h"

namespace lifescope {

Comparison::Comparison(Document& leader, Document& follower) : sides_{&leader, &follower} {
  follower.simulation.pause();
  pairWith(follower.world().generation());
}

void Comparison::noteLeader() {
  followed_ = leader().world().revision();
  followedEdit_ = leader().world().editRevision();
  followedStart_ = Timeline::startOf(leader().simulation.present());
}

void Comparison::pairWith(Generation ofFollower) {
  anchors_.at(leading_) = leader().world().generation();
  anchors_.at(1 - leading_) = ofFollower;
  noteLeader();
  followed_ = 0;
  compared_ = {};
}

void Comparison::noteCopy() {
  copy_ = follower().simulation.present().event;
  copiedAt_ = leader().world().revision();
}

void Comparison::release() {
  follower().navigator = leader().navigator;
  leader().simulation.limitRun({});
}

void Comparison::giveLeadTo(Document& document) {
  if (&document == &leader()) return;
  const bool runs = leader().simulation.isRunning();
  release();
  document.editor.tool = leader().editor.tool;
  document.now = leader().now;
  leader().simulation.pause();
  if (runs) document.play();
  leading_ = 1 - leading_;
  hasUndoStep_ = false;
  noteLeader();
  followed_ = 0;
}

Task<> Comparison::runOneFrame(Settings& settings, const Engines& engines, Deadline deadline) {
  follower().now = leader().now;
  // The follower is always paused, so this tick only makes its checkpoints and the copies to save.
  co_await follower().simulation.tick(follower().now, Clock::now());
  const World& other = follower().world();
  // A step of 2^n is cheap for HashLife only if it is taken whole.
  leader().simulation.limitRun(
      {.mostInFrame = settings.leapExponent > 0 ? kMaxGeneration : stride_,
       .pausesAtStandstill = standstillIn(other.lastSummary(), other.metadata().rule).has_value()});
  const Deadline now = Clock::now();
  co_await leader().runOneFrame(settings, engines, now + (deadline - now) / 2);
}

// A timeline also gets a new start when its oldest part is forgotten, which edits no cell.
bool Comparison::hasNewWorld() const {
  const Document& ahead = side(leading_);
  return ahead.world().editRevision() != followedEdit_ &&
         Timeline::startOf(ahead.simulation.present()) != followedStart_;
}

std::optional<Generation> Comparison::dueGeneration() const {
  const Generation sum = anchors_.at(1 - leading_) + side(leading_).world().generation();
  if (sum < anchors_.at(leading_)) return std::nullopt;
  return std::min(sum - anchors_.at(leading_), kMaxGeneration);
}

bool Comparison::isInStep() const { return dueGeneration() == follower().world().generation(); }

void Comparison::adaptStride(Generation generations, double seconds) {
  constexpr double kQuickSeconds = 0.008;
  constexpr double kSlowSeconds = 0.025;
  constexpr Generation kLongestStride = 1 << 20;
  if (seconds > kSlowSeconds) {
    stride_ = std::max<Generation>(std::min(stride_, std::bit_ceil(generations)) / 2, 1);
  } else if (seconds < kQuickSeconds && generations >= stride_) {
    stride_ = std::min(2 * stride_, kLongestStride);
  }
}

Task<> Comparison::follow() {
  Simulation& behind = follower().simulation;
  const Generation from = behind.world().generation();
  if (hasNewWorld()) pairWith(from);
  noteLeader();
  const Generation to = std::max(dueGeneration().value_or(0), behind.timeline().first());
  if (to == from) co_return;
  const auto start = Clock::now();
  try {
    co_await behind.goTo(to, std::exchange(hasUndoStep_, true));
  } catch (const InputError& error) {
    leader().simulation.pause();
    // Without its cause, since the window would offer a remedy for the leader.
    throw InputError("the other side cannot keep in step: {}", error.what());
  } catch (...) {
    leader().simulation.pause();
    throw;
  }
  if (to > from && leader().simulation.isRunning()) adaptStride(to - from, secondsSince(start));
}

bool Comparison::keepDifferencesCurrent() {
  const World& first = side(0).world();
  const World& second = side(1).world();
  const bool isSmall =
      std::max(first.cells().cellsInPieces(), second.cells().cellsInPieces()) <= kMostCellsCompared;
  const Compared wanted{{first.revision(), second.revision()},
                        isSmall ? kPlane : leader().navigator.camera().visibleCells() & kPlane};
  if (std::exchange(compared_, wanted) == wanted) return false;
  differences_.reset();
  if (isInStep() && (isSmall || wanted.clip.size().cells() <= Coord{kMostCellsCompared})) {
    differences_ = std::make_shared<Differences>(differencesBetween(first, second, wanted.clip));
  }
  return true;
}

}  // namespace lifescope
