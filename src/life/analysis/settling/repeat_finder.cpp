#include "life/analysis/settling/repeat_finder.h"

#include <cmath>

#include "life/world/agreement.h"

namespace lifescope {
namespace {

std::uint64_t outlineOf(const Summary& summary, const Rule& rule) {
  // Under a B0 rule the same stored cells mean another state in a generation of the other parity.
  std::uint64_t hash = rule.alternates() ? summary.generation % 2 : 0;
  const Rect& box = summary.bounds;
  for (const Coord number : {box.x, box.y, box.width, box.height}) hash = hashIn(hash, number);
  return hashIn(hash, static_cast<std::uint64_t>(summary.population));
}

Task<bool> haveSameCells(const World& a, const World& b) {
  return findAgreement(a.cells(), b.cells(), kPlane, {});
}

}  // namespace

Task<World> RepeatFinder::replayTo(Generation generation, const World& like) const {
  World world = co_await World::create(start_, like.factoryAtWork());
  co_await world.run(generation - world.generation());
  co_return world;
}

// Two replays go a period apart until they agree: first in long steps, then through the last of
// those.
Task<Repeat> RepeatFinder::firstRecurring(Repeat known, Generation from, const World& like) const {
  auto step = static_cast<Generation>(std::sqrt(static_cast<double>(known.generation - from)));
  for (; from < known.generation; step = 1) {
    World early = co_await replayTo(from, like);
    World late = co_await World::create(early.metadata(), early.cells(), early.factory());
    co_await late.run(known.period);
    while (early.generation() < known.generation) {
      const bool recurs = co_await haveSameCells(early, late);
      if (recurs) {
        known.generation = early.generation();
        break;
      }
      from = early.generation() + 1;
      co_await early.run(step);
      co_await late.run(step);
    }
  }
  co_return known;
}

void RepeatFinder::remember(std::uint64_t key, Generation generation) {
  const auto isSkipped = [&](Generation one) { return (one - hashedSince_) % stride_ != 0; };
  if (seen_.size() >= capacity_) {
    stride_ *= 2;
    std::erase_if(seen_, [&](const auto& entry) { return isSkipped(entry.second); });
  }
  if (!isSkipped(generation)) seen_.emplace(key, generation);
}

Task<std::optional<Repeat>> RepeatFinder::observe(const World& world) {
  const Summary summary = world.summary();
  if (std::exchange(hashEpoch_, world.hashEpoch()) != world.hashEpoch()) {
    seen_.clear();
    stride_ = 1;
    hashedSince_ = world.generation();
  }
  const std::uint64_t outline = outlineOf(summary, world.metadata().rule);
  if (outlines_.size() < capacity_) outlines_.push_back(outline);
  const std::uint64_t key = hashIn(summary.hash, outline);

  const Progress confirming("Confirming a repeat");
  const auto matches = seen_.equal_range(key);
  for (auto match = matches.first; match != matches.second; ++match) {
    const Generation then = match->second;
    bool recurs = false;
    {
      const World replay = co_await replayTo(then, world).showing(confirming);
      recurs = co_await haveSameCells(replay, world).showing(confirming);
    }
    if (!recurs) continue;
    const Repeat known{then, world.generation() - then};
    const Generation from = then == hashedSince_ ? start_.metadata.generation : then - stride_ + 1;
    co_return co_await firstRecurring(known, from, world).showing(confirming);
  }
  remember(key, world.generation());
  co_return std::nullopt;
}

Task<std::optional<Repeat>> RepeatFinder::lookBack(const World& world) const {
  const Generation first = start_.metadata.generation;
  if (world.generation() - first >= outlines_.size()) co_return std::nullopt;
  const Progress looking("Looking for a repeat");
  std::optional<World> replay;
  std::optional<Generation> latest;
  for (Generation then = first; then < hashedSince_; ++then) {
    if (outlines_[then - first] != outlines_.back()) continue;
    if (!replay) replay.emplace(co_await replayTo(then, world).showing(looking));
    co_await replay->run(then - replay->generation()).showing(looking);
    const bool recurs = co_await haveSameCells(*replay, world).showing(looking);
    if (recurs) latest = then;
  }
  replay.reset();
  if (!latest) co_return std::nullopt;
  const Repeat known{*latest, world.generation() - *latest};
  co_return co_await firstRecurring(known, first, world).showing(looking);
}

}  // namespace lifescope
