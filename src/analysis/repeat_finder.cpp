#include "analysis/repeat_finder.h"

#include "analysis/verify.h"

namespace lifescope {

World RepeatFinder::replayTo(Generation generation, const World& like,
                             const Progress& progress) const {
  World world(start_, like.factory(), progress);
  world.run(generation - world.generation(), progress);
  return world;
}

Generation RepeatFinder::firstRecurring(Repeat known, const World& like,
                                        const Progress& progress) const {
  if (stride_ == 1) return known.generation;
  const Generation from =
      known.generation - std::min(stride_, known.generation - start_.setting.generation);
  World early = replayTo(from, like, progress);
  World late = replayTo(from + known.period, like, progress);
  while (compareWorlds(early, late, progress)) {
    early.run(1, progress);
    late.run(1, progress);
  }
  return early.generation();
}

std::optional<Repeat> RepeatFinder::observe(const World& world, const Progress& progress) {
  const Summary summary = world.summary();
  // Under a B0 rule the same stored cells mean another state in a generation of the other parity.
  const Generation parity = world.setting().rule.alternates() ? world.generation() % 2 : 0;
  const std::uint64_t key = hashIn(hashIn(summary.hash, summary.population), parity);

  const Progress confirming = progress.showing("Confirming a repeat", Progress::kUnknown);
  for (auto [match, end] = seen_.equal_range(key); match != end; ++match) {
    if (compareWorlds(replayTo(match->second, world, confirming), world, confirming)) continue;
    const Repeat repeat{match->second, world.generation() - match->second};
    return Repeat{firstRecurring(repeat, world, confirming), repeat.period};
  }

  const auto isSkipped = [&](Generation generation) {
    return (generation - start_.setting.generation) % stride_ != 0;
  };
  if (seen_.size() >= capacity_) {
    stride_ *= 2;
    std::erase_if(seen_, [&](const auto& entry) { return isSkipped(entry.second); });
  }
  if (!isSkipped(world.generation())) seen_.emplace(key, world.generation());
  return std::nullopt;
}

}  // namespace lifescope
