#include "analysis/identify.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/census.h"
#include "analysis/verify.h"
#include "core/error.h"

namespace lifescope {
namespace {

using Kind = Identity::Kind;

constexpr Generation kCheckEvery = 128;
/// Codes and names are only worked out for patterns up to this many cells across.
constexpr Coord kWidestNamed = 2000;
/// A pattern that gains this many cells is exploding.
constexpr std::uint64_t kMostGrowth = 100'000;

/// The population changes by `growth` every `period` generations, since the one at index `since`.
struct Trend {
  std::size_t period = 0;
  std::int64_t growth = 0;
  std::size_t since = 0;
};

std::optional<Trend> findTrend(const std::vector<std::int64_t>& populations, Generation maxPeriod) {
  for (std::size_t period = 1; period <= maxPeriod; ++period) {
    const std::size_t evidence = std::max<std::size_t>(2 * period, 96);
    if (populations.size() <= period + evidence) break;
    const auto growthAfter = [&](std::size_t i) {
      return populations[i + period] - populations[i];
    };
    const std::size_t last = populations.size() - 1 - period;
    Trend trend{period, growthAfter(last), last};
    while (trend.since > 0 && growthAfter(trend.since - 1) == trend.growth) --trend.since;
    if (last - trend.since >= evidence && trend.growth >= 0) return trend;
  }
  return std::nullopt;
}

/// Whether two objects, each keeping its speed, will ever come close enough to interact.
bool willMeet(const Sighting& a, const Sighting& b) {
  double from = 0;
  double until = std::numeric_limits<double>::infinity();
  const Rect near = a.envelope.grown(2);
  const auto narrow = [&](Coord lowGap, Coord highGap, Coord stepA, Coord stepB) {
    // They overlap on this axis while lowGap < speed * time < highGap.
    const double speed =
        static_cast<double>(stepB * a.period - stepA * b.period) / (a.period * b.period);
    if (speed == 0) {
      if (lowGap >= 0 || highGap <= 0) until = -1;
      return;
    }
    const auto [enter, leave] =
        std::minmax({static_cast<double>(lowGap) / speed, static_cast<double>(highGap) / speed});
    from = std::max(from, enter);
    until = std::min(until, leave);
  };
  narrow(near.x - b.envelope.right(), near.right() - b.envelope.x, a.displacement.x,
         b.displacement.x);
  narrow(near.y - b.envelope.bottom(), near.bottom() - b.envelope.y, a.displacement.y,
         b.displacement.y);
  return from < until && std::isfinite(until);
}

class Identifier {
 public:
  Identifier(const Snapshot& start, const EngineFactory& factory, const IdentifyOptions& options,
             const Progress& progress)
      : start_(start),
        options_(options),
        progress_(&progress),
        world_(start, factory, progress),
        first_(world_.summary()),
        firstCells_(world_.snapshot(progress).cells) {}

  Identity run() {
    if (first_.population == 0) return {.kind = Kind::Empty};
    Identity identity = follow();
    if (identity.name.empty() && isNameable(first_.bounds)) {
      identity.name = nameOfShape(shapeOf(*firstCells_, first_.bounds), start_.setting.rule);
    }
    return identity;
  }

 private:
  Generation elapsed() const { return world_.generation() - start_.setting.generation; }
  bool keepsParity(Generation generations) const {
    return !start_.setting.rule.alternates() || generations % 2 == 0;
  }
  bool isNameable(const Rect& box) const {
    return start_.setting.rule.states == 2 && std::max(box.width, box.height) <= kWidestNamed;
  }

  /// A ship's box jumps as it crosses a seam, so an object is first followed on the plane. That
  /// holds for as long as the grid has room for it not to meet itself.
  std::optional<Identity> cycleAwayFromSeams() const {
    const Topology& topology = start_.setting.topology;
    if (!topology.joinsEdges() || topology.letsMeetItself(first_.bounds)) return std::nullopt;
    Snapshot alone{start_.setting, firstCells_};
    alone.setting.topology = {};
    try {
      World plane(alone, world_.factory(), *progress_);
      for (Generation period = 1; period <= options_.maxPeriod; ++period) {
        plane.run(1, progress_->showing("Identifying", 0));
        const Rect box = plane.summary().bounds;
        if (box.empty() || topology.letsMeetItself(box)) break;
        if (isBack(plane)) return cycleIdentity(period, box.origin() - first_.bounds.origin());
      }
    } catch (const InputError&) {
      return std::nullopt;  // There is no memory for a second copy.
    }
    return std::nullopt;
  }

  /// The shortest way round a torus. Empty if no pattern could have come that far.
  std::optional<Point> displacementTo(const Rect& box) const {
    Point way = box.origin() - first_.bounds.origin();
    if (start_.setting.topology.isPlainTorus()) {
      const auto [width, height] = start_.setting.topology.extent().size();
      way = {floorMod(way.x + width / 2, width) - width / 2,
             floorMod(way.y + height / 2, height) - height / 2};
    }
    const auto distance = static_cast<Generation>(std::max(std::abs(way.x), std::abs(way.y)));
    return distance <= elapsed() ? std::optional(way) : std::nullopt;
  }

  Identity follow() {
    if (auto identity = cycleAwayFromSeams()) return *identity;
    std::vector<std::int64_t> populations{static_cast<std::int64_t>(first_.population)};
    const Generation limit = std::max(options_.maxGenerations, options_.maxPeriod);
    for (Generation nextCheck = kCheckEvery; elapsed() < limit;) {
      try {
        world_.run(1, progress_->showing("Identifying", static_cast<double>(elapsed()) /
                                                            static_cast<double>(limit)));
      } catch (const InputError&) {
        break;  // It has outgrown the memory.
      }
      const Summary now = world_.summary();
      populations.push_back(static_cast<std::int64_t>(now.population));
      if (now.population == 0) return {.kind = Kind::Dies, .generation = world_.generation()};
      if (const auto way = isBack(world_) ? displacementTo(now.bounds) : std::nullopt) {
        if (elapsed() > options_.maxPeriod) break;
        return cycleIdentity(elapsed(), *way);
      }
      if (now.population > 4 * first_.population + kMostGrowth) break;
      if (elapsed() < std::min(nextCheck, limit)) continue;
      nextCheck += std::max(kCheckEvery, elapsed() / 8);
      const std::optional<Trend> trend = findTrend(populations, options_.maxPeriod);
      if (!trend) continue;
      if (auto found = trend->growth == 0 ? asSettled(*trend) : asGun()) return *found;
      // Steady growth for this long, and no gun: a puffer or the like, which will never settle.
      if (trend->growth > 0 && elapsed() - trend->since > 1000 + 4 * trend->period) break;
    }
    return {};
  }

  bool isBack(const World& world) const {
    const Summary now = world.summary();
    if (now.population != first_.population || now.bounds.size() != first_.bounds.size() ||
        !keepsParity(world.generation() - start_.setting.generation)) {
      return false;
    }
    const Point shift = now.bounds.origin() - first_.bounds.origin();
    return std::ranges::all_of(firstCells_->pieces(), [&](const Rect& piece) {
      Grid cells = world.cells().read((piece & first_.bounds).moved(shift));
      cells.moveTo(cells.area().origin() - shift);
      return difference(cells, firstCells_->read(cells.area())).isBlank();
    });
  }

  Identity cycleIdentity(Generation period, Point displacement) const {
    Identity identity{.kind = period == 1 ? Kind::StillLife : Kind::Oscillator,
                      .period = period,
                      .displacement = displacement};
    if (displacement != Point{}) identity.kind = Kind::Spaceship;
    if (!isNameable(first_.bounds)) return identity;
    // An object that needs the edges of its grid to repeat has no code.
    const Habitat plane(start_.setting.rule, start_.setting.isOddGeneration());
    const auto cycle =
        findCycle(shapeOf(*firstCells_, first_.bounds), plane, static_cast<int>(period));
    if (cycle && cycle->period() == static_cast<int>(period)) {
      identity.apgcode = canonicalApgcode(*cycle, start_.setting.rule);
      identity.name = nameOfApgcode(identity.apgcode);
    }
    return identity;
  }

  std::vector<Sighting> objectsIn(const World& world, std::size_t maxPeriod) const {
    std::vector<Sighting> sightings;
    takeCensus(world.snapshot(), {static_cast<int>(maxPeriod), &sightings},
               progress_->showing("Identifying", Progress::kUnknown));
    return sightings;
  }

  /// The period of what stays behind, if every object repeats and no ship can ever hit anything.
  std::optional<Generation> settledPeriod(const World& world, const Trend& trend,
                                          bool checkCollisions) const {
    const std::vector<Sighting> objects =
        objectsIn(world, std::max<std::size_t>(4 * trend.period, 32));
    Generation period = 1;
    for (const Sighting& object : objects) {
      if (object.period == 0) return std::nullopt;
      if (object.displacement == Point{}) period = std::lcm<Generation>(period, object.period);
    }
    for (const Sighting& ship : objects) {
      if (ship.displacement == Point{} || !checkCollisions) continue;
      const auto meets = [&](const Sighting& other) { return willMeet(ship, other); };
      if (world.setting().topology.edge != Edge::Grow || std::ranges::any_of(objects, meets)) {
        return std::nullopt;
      }
    }
    return period;
  }

  std::optional<Identity> asSettled(const Trend& trend) const {
    if (start_.setting.rule.states > 2) return asRepeating(trend);
    const std::optional<Generation> period = settledPeriod(world_, trend, true);
    if (!period) return start_.setting.topology.joinsEdges() ? asRepeating(trend) : std::nullopt;
    // The population can fall into its rhythm a little before the last object has formed.
    World replay(start_, world_.factory());
    replay.run(trend.since, *progress_);
    while (replay.generation() < world_.generation() && !settledPeriod(replay, trend, false)) {
      replay.run(1);
    }
    return Identity{.kind = Kind::Settles, .period = period, .generation = replay.generation()};
  }

  /// Where a census cannot tell the objects apart, only a grid that repeats as a whole has settled.
  std::optional<Identity> asRepeating(const Trend& trend) const {
    for (Generation period = trend.period; period <= 4 * trend.period; period += trend.period) {
      World late = {world_.snapshot(), world_.factory()};
      late.run(period);
      if (compareWorlds(late, world_)) continue;
      World early(start_, world_.factory());
      early.run(trend.since, *progress_);
      late = {early.snapshot(), world_.factory()};
      for (late.run(period); compareWorlds(early, late); late.run(1)) early.run(1, *progress_);
      return Identity{.kind = Kind::Settles, .period = period, .generation = early.generation()};
    }
    return std::nullopt;
  }

  /// A gun repeats where it stands, and all that has left it is spaceships.
  std::optional<Identity> asGun() const {
    if (!isNameable(first_.bounds)) return std::nullopt;
    const Rect home = first_.bounds.grown(16);
    bool hasFired = false;
    for (const Sighting& object : objectsIn(world_, 32)) {
      if (home.contains(object.envelope)) continue;
      if (object.displacement == Point{}) return std::nullopt;
      hasFired = true;
    }
    World later(world_.snapshot(), world_.factory());
    const Grid now = later.cells().read(home);
    for (Generation period = 1; hasFired && period <= options_.maxPeriod; ++period) {
      later.run(1, *progress_);
      if (!keepsParity(period) || later.cells().read(home) != now) continue;
      if (period <= 2 || later.summary().population <= world_.summary().population) break;
      return Identity{.kind = Kind::Gun, .period = period};
    }
    return std::nullopt;
  }

  Snapshot start_;
  IdentifyOptions options_;
  const Progress* progress_;
  World world_;
  Summary first_;
  std::shared_ptr<const CellSource> firstCells_;
};

}  // namespace

Identity identify(const Snapshot& start, const EngineFactory& factory,
                  const IdentifyOptions& options, const Progress& progress) {
  return Identifier(start, factory, options, progress).run();
}

}  // namespace lifescope
