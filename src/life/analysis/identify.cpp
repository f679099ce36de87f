#include "life/analysis/identify.h"

#include <algorithm>
#include <numeric>

#include "life/analysis/growth/growth_code.h"
#include "life/analysis/growth/rhythm.h"
#include "life/analysis/objects/names.h"
#include "life/analysis/objects/seams.h"
#include "life/analysis/settling/settling_watch.h"
#include "life/analysis/settling/start_matcher.h"
#include "life/core/error.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

using Kind = Identity::Kind;

/// Codes and names are only worked out for patterns up to this many cells across.
constexpr Coord kWidestNamed = 2000;
/// A pattern that gains this many cells is exploding.
constexpr std::uint64_t kMostGrowth = 100'000;

Identity identityOf(Kind kind, std::optional<Generation> period = {},
                    std::optional<Generation> generation = {}) {
  return {.kind = kind, .period = period, .generation = generation};
}

/// The box around the live cells, which the summary's is not if there are walls.
Rect liveBoundsOf(const World& world, const Summary& summary) {
  if (world.metadata().rule.marks() == Marks::None) return summary.bounds;
  return LiveCells(world.cells()).bounds();
}

/// What the generations of one period add up to.
struct Phases {
  Rect box;
  double changes = 0;

  void add(const Summary& summary) {
    const Turnover turnover = summary.turnover.value_or(Turnover{});
    box = box | summary.bounds;
    changes += static_cast<double>(turnover.births + turnover.deaths);
  }
};

class Identifier {
 public:
  Identifier(World world, StartMatcher matcher, const IdentifyOptions& options)
      : options_(options), world_(std::move(world)), matcher_(std::move(matcher)) {}

  Task<Identity> run() {
    if (matcher_.summary().population == 0) co_return identityOf(Kind::Empty);
    if (hasObjects(rule()) && std::max(firstBox_.width, firstBox_.height) <= kWidestNamed) {
      firstShape_ = shapeOf(*start().cells, firstBox_);
      if (hasWalls()) std::erase_if(firstShape_, [](const Cell& cell) { return cell.state != 1; });
    }
    std::optional<Identity> identity = co_await cycleAwayFromSeams();
    if (!identity) {
      identity = co_await follow();
    }
    if (identity->name.empty() && !firstShape_.empty()) {
      identity->name = nameOfShape(firstShape_, rule());
    }
    co_return *identity;
  }

 private:
  const Snapshot& start() const { return matcher_.start(); }
  const Rule& rule() const { return start().metadata.rule; }
  const Topology& topology() const { return start().metadata.topology; }
  bool hasWalls() const { return rule().marks() != Marks::None; }
  Generation elapsed() const { return world_.generation() - start().metadata.generation; }

  /// A pattern's box jumps as it crosses a joined edge, so it is first followed on the plane. What
  /// it does there holds on the grid too, if it never meets itself.
  Task<std::optional<Identity>> cycleAwayFromSeams() const {
    const Coord extra = rule().range() - 1;
    if (!topology().joinsEdges() || hasWalls() || !copiesRunAlike(topology(), rule()) ||
        !canShift(rule(), topology().origin()) ||
        topology().letsMeetItself(firstBox_.grown(extra))) {
      co_return std::nullopt;
    }
    Snapshot alone = start();
    alone.metadata.topology = {};
    try {
      World plane = co_await World::create(alone, world_.factory());
      Phases phases{firstBox_};
      for (Generation period = 1; period <= options_.maxPeriod; ++period) {
        co_await plane.run(1).showing(Progress("Identifying", 0.0));
        const Summary now = plane.summary();
        if (now.population == 0 || topology().letsMeetItself(now.bounds.grown(extra))) break;
        const std::optional<Point> way = matcher_.displacementOf(plane, now);
        const Rect envelope = phases.box;
        phases.add(now);
        if (!way) continue;
        if (willMeetItself(topology(), envelope.grown(extra), *way)) break;
        co_return co_await cycleIdentity(period, *way, phases);
      }
    } catch (const InputError&) {
      co_return std::nullopt;  // There is no memory for a second copy.
    }
    co_return std::nullopt;
  }

  Task<Identity> follow() {
    SettlingWatch watch(start(), options_.maxPeriod);
    co_await watch.observe(world_, false);
    Phases phases;
    const Generation limit = std::max(options_.maxGenerations, options_.maxPeriod);
    while (elapsed() < limit) {
      const Progress progress("Identifying", elapsed(), limit);
      try {
        co_await world_.run(1).showing(progress);
      } catch (const InputError&) {
        break;  // It has outgrown the memory.
      }
      const Summary now = world_.summary();
      phases.add(now);
      if (now.population == 0) co_return identityOf(Kind::Dies, {}, world_.generation());
      if (const std::optional<Point> way = matcher_.displacementOf(world_, now)) {
        if (elapsed() > options_.maxPeriod) break;
        co_return co_await cycleIdentity(elapsed(), *way, phases).showing(progress);
      }
      const std::optional<Repeat> repeat =
          co_await watch.observe(world_, elapsed() == limit).showing(progress);
      if (repeat) {
        co_return co_await settledIdentity(*repeat).showing(progress);
      }
      if (now.population > 4 * matcher_.summary().population + kMostGrowth) break;
      if (!watch.growth()) continue;
      const std::optional<Identity> grower = co_await asGrowing(*watch.growth()).showing(progress);
      if (grower) co_return *grower;
      if (hasGrownForLong(*watch.growth())) break;
    }
    co_return identityOf(Kind::Unknown);
  }

  /// By then even a slow ship has crossed the home, and steady growth will bring no more news.
  bool hasGrownForLong(const Trend& trend) const {
    const auto side = static_cast<Generation>(std::max(home_.width, home_.height));
    return trend.length > 1000 + 4 * trend.period &&
           (trend.length - 1000 - 4 * trend.period) / 8 > side;
  }

  /// The box around the live cells of one period.
  Task<Rect> liveEnvelope(Generation period) const {
    World replay = co_await World::create(start(), world_.factoryAtWork());
    Rect box;
    for (Generation i = 0; i < period; ++i) {
      co_await replay.run(1);
      box = box | liveBoundsOf(replay, replay.summary());
    }
    co_return box;
  }

  Task<Identity> cycleIdentity(Generation period, Point displacement, Phases phases) const {
    Identity identity{.kind = period == 1 ? Kind::StillLife : Kind::Oscillator,
                      .period = period,
                      .displacement = displacement};
    if (hasWalls()) {
      phases.box = co_await liveEnvelope(period);
    }
    if (displacement != Point{}) identity.kind = Kind::Spaceship;
    if (displacement == Point{}) identity.box = phases.box;
    if (rule().states() == 2 || hasWalls()) {
      identity.heat = phases.changes / static_cast<double>(period);
    }
    if (firstShape_.empty()) co_return identity;
    // An object that needs walls or the edges of its grid to repeat gets no code.
    const ApgcodeMaker maker(rule());
    const ShapeStepper plane(rule(), start().metadata.isOddGeneration());
    identity.apgcode = co_await maker.codeOf(firstShape_, plane, static_cast<int>(period));
    identity.name = nameOfApgcode(identity.apgcode);
    co_return identity;
  }

  /// The world must have settled by now.
  Task<Identity> settledIdentity(Repeat repeat) const {
    Identity identity = identityOf(Kind::Settles, repeat.period, repeat.generation);
    if (!hasObjects(rule()) || !options_.listsProducts) co_return identity;
    Snapshot snapshot = co_await world_.snapshot();
    Census census = co_await takeCensus(std::move(snapshot));
    if (census.active.count == 0) identity.products = std::move(census.objects);
    co_return identity;
  }

  Task<std::optional<Identity>> asGrowing(Trend trend) {
    if (!hasObjects(rule())) co_return std::nullopt;
    const Periods periods{trend.period, options_.maxPeriod};
    std::optional<Rhythm> rhythm = co_await standingRhythm(world_, home_, periods);
    const bool isGun = rhythm && !rhythm->ships.empty();
    if (!isGun) {
      rhythm = co_await movingRhythm(world_, firstBox_, periods);
    }
    if (!rhythm) co_return std::nullopt;
    Identity identity = identityOf(isGun ? Kind::Gun : Kind::Puffer, rhythm->period);
    if (options_.listsProducts) {
      identity.growthCode = co_await growthCodeOf(*rhythm);
    }
    identity.emits = std::move(rhythm->ships);
    if (isGun) co_return identity;
    identity.displacement = rhythm->displacement;
    identity.products = std::move(rhythm->debris);
    co_return identity;
  }

  /// It runs the world on, for three periods of its population.
  Task<std::string> growthCodeOf(const Rhythm& rhythm) {
    Generation period = std::lcm<Generation>(rhythm.period, 4);
    for (const auto* list : {&rhythm.ships, &rhythm.debris}) {
      for (const CensusEntry& entry : *list) {
        period = std::min<Generation>(std::lcm<Generation>(period, entry.sighting.period),
                                      kGrowthCodeGenerations / 3 - 1);
      }
    }
    std::vector<std::int64_t> populations;
    while (populations.size() < 3 * (period + 1)) {
      co_await world_.run(1);
      populations.push_back(static_cast<std::int64_t>(world_.summary().population));
    }
    co_return linearGrowthCode(populations);
  }

  IdentifyOptions options_;
  World world_;
  StartMatcher matcher_;
  Rect firstBox_ = liveBoundsOf(world_, matcher_.summary());
  Shape firstShape_;                ///< The live cells at the start, if they can have a name.
  Rect home_ = firstBox_.grown(8);  ///< What must repeat in a gun.
};

}  // namespace

Task<Identity> identify(Snapshot start, EngineFactory factory, IdentifyOptions options) {
  start = co_await withWallsOnly(std::move(start));
  World world = co_await World::create(std::move(start), std::move(factory));
  StartMatcher matcher = co_await StartMatcher::create(world);
  Identifier identifier(std::move(world), std::move(matcher), options);
  co_return co_await identifier.run();
}

}  // namespace lifescope
