#include "life/history/gap_filler.h"

#include <bit>

#include "life/engine/tiled/word_block.h"

namespace lifescope {
namespace {

/// A step may replay this many generations. At 60 generations a second they take 0.07 s.
constexpr Generation kQuickReplay = 4;

/// Whether `gap` is longer than `slack` times the way back to it from `target`.
bool isTooLong(const Timeline::Gap& gap, Generation target, Generation slack = 1) {
  return gap.to > gap.from + kQuickReplay + slack * (target - gap.to);
}

}  // namespace

void GapFiller::aim(const Timeline::Position& target, const EngineFactory& factory,
                    std::uint64_t checkpoints) {
  constexpr Generation kSlackOfFirstStep = 8;
  const bool isFirst = !target_.event;
  target_ = target;
  factory_ = factory;
  reuse_ = WordBlock::reuseLargeOnes();
  aimedAt_ = Clock::now();
  // Each doubling of the reach takes up to two checkpoints, and the far past needs some too.
  reach_ = kQuickReplay << std::min<std::uint64_t>(checkpoints / 3, 8);
  doneFrom_ = neededFrom_ = target.generation;
  for (const Timeline::Gap& gap : Timeline::gapsBefore(target, reach_)) {
    const bool isOnTheWay = gap.to == target.generation && !Timeline::isSaved(target);
    if ((isFirst || isOnTheWay) && isTooLong(gap, target.generation, kSlackOfFirstStep)) {
      neededFrom_ = gap.from;
    }
  }
  if (!fill_) {
    startNext();
  } else if (const auto gap = pressingGap(); !gap || gap->to != fill_->gap.to) {
    fill_->isCalledOff = true;
  }
}

void GapFiller::rest() {
  constexpr double kSecondsOfPause = 5;
  if (reuse_ && secondsSince(aimedAt_) > kSecondsOfPause) reuse_.reset();
}

std::optional<Timeline::Gap> GapFiller::pressingGap() const {
  for (const Timeline::Gap& gap : Timeline::gapsBefore(target_, reach_)) {
    if (gap.to <= doneFrom_ && isTooLong(gap, target_.generation)) return gap;
  }
  return std::nullopt;
}

void GapFiller::startNext() {
  fill_.reset();
  const std::optional<Timeline::Gap> gap = pressingGap();
  if (!gap) return;
  auto fill = std::make_unique<Fill>(Fill{target_, *gap});
  fill->task = replayGap(*fill, factory_);
  fill_ = std::move(fill);
}

Task<> GapFiller::replayGap(const Fill& fill, EngineFactory factory) {
  const Generation target = fill.target.generation;
  const Timeline::Position start = Timeline::earlier(fill.target, fill.gap.from);
  std::shared_ptr<Timeline::Event> event = start.event;
  World world = co_await Timeline::worldAt(start, std::move(factory));
  // A soup is computed as it is read, and a file is held in another form than the engine's. So a
  // large start is slower to load than a checkpoint of it.
  constexpr std::uint64_t kLeastSlowStartBytes = 32 << 20;
  if (world.cells().copyBytes() >= kLeastSlowStartBytes && !event->parent &&
      fill.gap.from == event->generation && !event->checkpoints.contains(fill.gap.from)) {
    Snapshot checkpoint = co_await world.snapshot();
    event->checkpoints.emplace(fill.gap.from, std::move(checkpoint));
  }
  while (!fill.isCalledOff && isTooLong({world.generation(), fill.gap.to}, target)) {
    // HashLife takes a power of two in one step.
    const Generation length = std::bit_floor((target - world.generation() + 1) / 2);
    Task<> leg =
        Timeline::carry(world, event, Timeline::earlier(fill.target, world.generation() + length));
    for (bool hasEnded = false; !hasEnded && !fill.isCalledOff;) {
      Progress progress({}, world.generation() - fill.gap.from, fill.gap.to - fill.gap.from);
      progress.isWaiting = leg.progress().isWaiting;
      const Deadline deadline = co_await progress;
      hasEnded = leg.resume(deadline);
      if (hasEnded) leg.result();
    }
    if (world.generation() == fill.gap.from) break;
    Snapshot checkpoint = co_await world.snapshot();
    event->checkpoints.emplace(world.generation(), std::move(checkpoint));
  }
}

Progress GapFiller::progress() const {
  Progress progress = fill_ ? fill_->task->progress() : Progress();
  progress.activity = "Going back";
  return progress;
}

void GapFiller::work(Deadline deadline) {
  if (!fill_ || !fill_->task->resume(deadline)) return;
  const std::unique_ptr<Fill> ended = std::move(fill_);
  try {
    ended->task->result();
  } catch (const InputError&) {
    return;  // There is no memory for a second world, and each step replays what it must.
  } catch (const std::bad_alloc&) {
    return;
  }
  if (ended->target == target_) doneFrom_ = ended->gap.from;
  startNext();
}

}  // namespace lifescope
