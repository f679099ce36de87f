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

Identity identityOf(Kind kind, std::optional<Generation> period = {},
                    std::optional<Generation> generation = {}) {
  return {.kind = kind, .period = period, .generation = generation};
}

Task<World> copyOf(const World& world) {
  return World::create(world.metadata(), world.cells(), world.factory());
}

class Identifier {
 public:
  Identifier(Snapshot start, World world, Snapshot tight, const IdentifyOptions& options)
      : start_(std::move(start)),
        options_(options),
        world_(std::move(world)),
        first_(world_.summary()),
        firstCells_(std::move(tight.cells)) {}

  Task<Identity> run() {
    if (first_.population == 0) co_return identityOf(Kind::Empty);
    Identity identity = co_await follow();
    if (identity.name.empty() && isNameable(first_.bounds)) {
      identity.name = nameOfShape(shapeOf(*firstCells_, first_.bounds), start_.metadata.rule);
    }
    co_return identity;
  }

 private:
  Generation elapsed() const { return world_.generation() - start_.metadata.generation; }
  bool keepsParity(Generation generations) const {
    return !start_.metadata.rule.alternates() || generations % 2 == 0;
  }
  /// Whether a census can tell objects apart under this rule.
  bool hasObjects() const {
    return start_.metadata.rule.states == 2 && !start_.metadata.rule.ranged;
  }
  bool meetsItself(const Rect& box) const {
    return start_.metadata.topology.letsMeetItself(box.grown(start_.metadata.rule.range() - 1));
  }
  bool isNameable(const Rect& box) const {
    return hasObjects() && std::max(box.width, box.height) <= kWidestNamed;
  }

  /// A ship's box jumps as it crosses a seam, so an object is first followed on the plane. That
  /// holds for as long as the grid has room for it not to meet itself.
  Task<std::optional<Identity>> cycleAwayFromSeams() const {
    const Topology& topology = start_.metadata.topology;
    if (!topology.joinsEdges() || meetsItself(first_.bounds)) co_return std::nullopt;
    Snapshot alone{start_.metadata, firstCells_};
    alone.metadata.topology = {};
    try {
      World plane = co_await World::create(alone, world_.factory());
      for (Generation period = 1; period <= options_.maxPeriod; ++period) {
        co_await plane.run(1).showing(Progress("Identifying", 0.0));
        const Rect box = plane.summary().bounds;
        if (box.empty() || meetsItself(box)) break;
        if (isBack(plane)) co_return cycleIdentity(period, box.origin() - first_.bounds.origin());
      }
    } catch (const InputError&) {
      co_return std::nullopt;  // There is no memory for a second copy.
    }
    co_return std::nullopt;
  }

  /// The shortest way round a torus. Empty if no pattern could have come that far.
  std::optional<Point> displacementTo(const Rect& box) const {
    Point way = box.origin() - first_.bounds.origin();
    if (start_.metadata.topology.isPlainTorus()) {
      const auto [width, height] = start_.metadata.topology.extent().size();
      way = {floorMod(way.x + width / 2, width) - width / 2,
             floorMod(way.y + height / 2, height) - height / 2};
    }
    const auto distance = static_cast<Generation>(std::max(std::abs(way.x), std::abs(way.y)));
    return distance <= elapsed() * start_.metadata.rule.range() ? std::optional(way) : std::nullopt;
  }

  Task<Identity> follow() {
    std::optional<Identity> found = co_await cycleAwayFromSeams();
    if (found) co_return *found;
    std::vector<std::int64_t> populations(1, static_cast<std::int64_t>(first_.population));
    const Generation limit = std::max(options_.maxGenerations, options_.maxPeriod);
    for (Generation nextCheck = kCheckEvery; elapsed() < limit;) {
      const Progress progress("Identifying", elapsed(), limit);
      try {
        co_await world_.run(1).showing(progress);
      } catch (const InputError&) {
        break;  // It has outgrown the memory.
      }
      const Summary now = world_.summary();
      populations.push_back(static_cast<std::int64_t>(now.population));
      if (now.population == 0) co_return identityOf(Kind::Dies, {}, world_.generation());
      if (const auto way = isBack(world_) ? displacementTo(now.bounds) : std::nullopt) {
        if (elapsed() > options_.maxPeriod) break;
        co_return cycleIdentity(elapsed(), *way);
      }
      if (now.population > 4 * first_.population + kMostGrowth) break;
      if (elapsed() < std::min(nextCheck, limit)) continue;
      nextCheck += std::max(kCheckEvery, elapsed() / 8);
      const std::optional<Trend> trend = findTrend(populations, options_.maxPeriod);
      if (!trend) continue;
      Task<std::optional<Identity>> look = trend->growth == 0 ? asSettled(*trend) : asGun();
      found = co_await std::move(look).showing(progress);
      if (found) co_return *found;
      // Steady growth for this long, and no gun: a puffer or the like, which will never settle.
      if (trend->growth > 0 && elapsed() - trend->since > 1000 + 4 * trend->period) break;
    }
    co_return identityOf(Kind::Unknown);
  }

  bool isBack(const World& world) const {
    const Summary now = world.summary();
    if (now.population != first_.population || now.bounds.size() != first_.bounds.size() ||
        !keepsParity(world.generation() - start_.metadata.generation)) {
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
    const Habitat plane(start_.metadata.rule, start_.metadata.isOddGeneration());
    const auto cycle =
        findCycle(shapeOf(*firstCells_, first_.bounds), plane, static_cast<int>(period));
    if (cycle && cycle->period() == static_cast<int>(period)) {
      identity.apgcode = canonicalApgcode(*cycle, start_.metadata.rule);
      identity.name = nameOfApgcode(identity.apgcode);
    }
    return identity;
  }

  static Task<std::vector<Sighting>> objectsIn(const World& world, std::size_t maxPeriod) {
    std::vector<Sighting> sightings;
    const CensusOptions options{static_cast<int>(maxPeriod), &sightings};
    Snapshot snapshot = co_await world.snapshot();
    co_await takeCensus(std::move(snapshot), options);
    co_return sightings;
  }

  /// The period of what stays behind, if every object repeats and no ship can ever hit anything.
  static Task<std::optional<Generation>> settledPeriod(const World& world, const Trend& trend,
                                                       bool checkCollisions) {
    const std::size_t maxPeriod = std::max<std::size_t>(4 * trend.period, 32);
    const std::vector<Sighting> objects = co_await objectsIn(world, maxPeriod);
    Generation period = 1;
    for (const Sighting& object : objects) {
      if (object.period == 0) co_return std::nullopt;
      if (object.displacement == Point{}) period = std::lcm<Generation>(period, object.period);
    }
    for (const Sighting& ship : objects) {
      if (ship.displacement == Point{} || !checkCollisions) continue;
      const auto meets = [&](const Sighting& other) { return willMeet(ship, other); };
      if (world.metadata().topology.edge != Edge::Grow || std::ranges::any_of(objects, meets)) {
        co_return std::nullopt;
      }
    }
    co_return period;
  }

  Task<std::optional<Identity>> asSettled(const Trend& trend) const {
    if (!hasObjects()) {
      co_return co_await asRepeating(trend);
    }
    const std::optional<Generation> period = co_await settledPeriod(world_, trend, true);
    if (!period && !start_.metadata.topology.joinsEdges()) co_return std::nullopt;
    if (!period) {
      co_return co_await asRepeating(trend);
    }
    // The population can fall into its rhythm a little before the last object has formed.
    World replay = co_await World::create(start_, world_.factory());
    co_await replay.run(trend.since);
    while (replay.generation() < world_.generation()) {
      const std::optional<Generation> settled = co_await settledPeriod(replay, trend, false);
      if (settled) break;
      co_await replay.run(1);
    }
    co_return identityOf(Kind::Settles, period, replay.generation());
  }

  /// Where a census cannot tell the objects apart, only a grid that repeats as a whole has settled.
  Task<std::optional<Identity>> asRepeating(const Trend& trend) const {
    // Where cells only change their state, as on wires, the population says nothing of the period.
    const Generation longest = std::max<Generation>(
        4 * trend.period, hasObjects() ? 0 : std::min(options_.maxPeriod, kCheckEvery));
    World ahead = co_await copyOf(world_);
    for (Generation period = trend.period; period <= longest; period += trend.period) {
      co_await ahead.run(trend.period);
      const std::optional<Mismatch> mismatch = co_await compareWorlds(ahead, world_);
      if (mismatch) continue;
      World early = co_await World::create(start_, world_.factory());
      co_await early.run(trend.since);
      World late = co_await copyOf(early);
      co_await late.run(period);
      co_await runUntilEqual(early, late);
      co_return identityOf(Kind::Settles, period, early.generation());
    }
    co_return std::nullopt;
  }

  /// A gun repeats where it stands, and all that has left it is spaceships.
  Task<std::optional<Identity>> asGun() const {
    if (!isNameable(first_.bounds)) co_return std::nullopt;
    const Rect home = first_.bounds.grown(16);
    const std::vector<Sighting> objects = co_await objectsIn(world_, 32);
    bool hasFired = false;
    for (const Sighting& object : objects) {
      if (home.contains(object.envelope)) continue;
      if (object.displacement == Point{}) co_return std::nullopt;
      hasFired = true;
    }
    World later = co_await copyOf(world_);
    const Grid now = later.cells().read(home);
    for (Generation period = 1; hasFired && period <= options_.maxPeriod; ++period) {
      co_await later.run(1);
      if (!keepsParity(period) || later.cells().read(home) != now) continue;
      if (period <= 2 || later.summary().population <= world_.summary().population) break;
      co_return identityOf(Kind::Gun, period);
    }
    co_return std::nullopt;
  }

  Snapshot start_;
  IdentifyOptions options_;
  World world_;
  Summary first_;
  std::shared_ptr<const CellSource> firstCells_;
};

/// For one generation and its counts, as identifying needs them. Infinite if it has no room.
Task<double> secondsPerGeneration(const Snapshot& start, const EngineFactory& factory) {
  constexpr int kMostTimed = 200;
  constexpr double kMostSeconds = 0.02;
  try {
    World world = co_await World::create(start, factory);
    co_await world.run(1);  // The first may compile a shader.
    world.summary();
    const auto began = Clock::now();
    int timed = 0;
    for (; timed < kMostTimed && secondsSince(began) < kMostSeconds; ++timed) {
      world.advance(1, kNoDeadline);
      world.summary();
    }
    co_return secondsSince(began) / timed;
  } catch (const InputError&) {
    co_return std::numeric_limits<double>::infinity();
  }
}

}  // namespace

Task<Identity> identify(Snapshot start, EngineFactory factory, IdentifyOptions options) {
  World world = co_await World::create(start, std::move(factory));
  // Unlike a soup, a copy from the engine knows the tight box around its cells.
  Snapshot tight = co_await world.snapshot();
  Identifier identifier(std::move(start), std::move(world), std::move(tight), options);
  co_return co_await identifier.run();
}

Task<Identity> identifyWithFaster(Snapshot start, EngineFactory factory, EngineFactory hashLife,
                                  IdentifyOptions options) {
  if (start.metadata.topology.edge == Edge::Grow) {
    const double given = co_await secondsPerGeneration(start, factory);
    const double inHashLife = co_await secondsPerGeneration(start, hashLife);
    // HashLife gains less as a pattern grows wild, so it must be well ahead.
    if (3 * inHashLife < given) factory = hashLife;
  }
  co_return co_await identify(std::move(start), std::move(factory), options);
}

}  // namespace lifescope
