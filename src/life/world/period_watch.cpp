#include "life/world/period_watch.h"

#include <numeric>

#include "life/world/agreement.h"
#include "life/world/edges.h"

namespace lifescope {
namespace {

constexpr Generation kLeastWatchedRun = 4096;
/// A look costs about ten generations, which is known only after the first.
constexpr Generation kLeastGenerationsPerLook = 200;
/// A look that is as quick as this is at a small pattern, which is the likeliest to repeat.
constexpr double kQuickLookSeconds = 50e-6;
constexpr double kFirstLookSeconds = 100e-6;

}  // namespace

// The reference engine judges the others, so it takes no short cut.
PeriodWatch::PeriodWatch(const World& world, Generation generations)
    : world_(&world),
      end_(world.generation() + generations),
      isOn_(generations >= kLeastWatchedRun && world.factory().type != kReferenceEngine),
      nextLook_(laterBy(start_, kFirstLookSeconds)),
      lastLook_(world.generation()) {}

Generation PeriodWatch::shortened(Generation generations) const {
  return suspect_ ? suspect_->generation - world_->generation() : generations;
}

Deadline PeriodWatch::hastened(Deadline deadline) const {
  return isLooking() && !suspect_ ? std::min(deadline, nextLook_) : deadline;
}

bool PeriodWatch::isDue() {
  if (suspect_) return world_->generation() == suspect_->generation;
  if (!isLooking() || world_->generation() == end_ || Clock::now() < nextLook_) return false;
  if (world_->generation() - lastLook_ >= kLeastGenerationsPerLook) return true;
  nextLook_ = laterBy(Clock::now(), secondsSince(start_) / 16);
  return false;
}

std::uint64_t PeriodWatch::hashOf(const Summary& summary) const {
  constexpr Coord kWidestShip = 1024;
  const Rect& box = summary.bounds;
  if (!isOnPlane() || std::max(box.width, box.height) > kWidestShip) return summary.hash;
  const Grid cells = world_->cells().read(box);
  return std::accumulate(cells.words().begin(), cells.words().end(), std::uint64_t{0}, hashIn);
}

Task<std::optional<PeriodWatch::Cycle>> PeriodWatch::look() {
  const Generation now = world_->generation();
  if (suspect_) {
    const Generation distance = now - suspect_->summary.generation;
    const std::optional<Point> displacement = co_await displacementOfSuspect();
    suspect_.reset();
    if (!displacement) co_return std::nullopt;
    isOn_ = false;
    co_return Cycle{distance, *displacement};
  }
  const auto begun = Clock::now();
  const Summary summary = world_->summary();
  // Over an even distance, a rule that alternates is in step, and so are an engine's two buffers.
  const auto [known, isNew] = seen_.try_emplace(hashIn(hashOf(summary), now % 2), now);
  const Generation distance = now - std::exchange(known->second, now);
  lastLook_ = now;
  // The second term keeps the hashes of a run of hours to some tens of thousands.
  const double seconds = secondsSince(begun);
  nextLook_ = laterBy(Clock::now(), std::max((seconds < kQuickLookSeconds ? 25 : 100) * seconds,
                                             secondsSince(start_) / 4000));
  if (!isNew && distance % 2 == 0 && distance <= (end_ - now) / 2) {
    co_await suspect(summary, distance);
  }
  co_return std::nullopt;
}

Task<> PeriodWatch::suspect(Summary summary, Generation distance) {
  const MemoryBudget& budget = *world_->factoryAtWork().memory;
  if (world_->cells().copyBytes() > budget.limit() - budget.used()) co_return;
  const Snapshot copy = co_await world_->snapshot();
  suspect_.emplace(Suspect{copy.cells, summary, summary.generation + distance});
}

Task<std::optional<Point>> PeriodWatch::displacementOfSuspect() const {
  const Summary summary = world_->summary();
  const Summary& before = suspect_->summary;
  const Point way = isOnPlane() ? summary.bounds.origin() - before.bounds.origin() : Point();
  if (summary.population != before.population || summary.marks != before.marks ||
      !canShift(world_->metadata().rule, way)) {
    co_return std::nullopt;
  }
  const bool isSame = co_await findAgreement(*suspect_->cells, world_->cells(), kPlane, way);
  co_return isSame ? std::optional(way) : std::nullopt;
}

}  // namespace lifescope
