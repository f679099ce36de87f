#include "life/analysis/growth/rhythm.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "life/analysis/objects/ship_paths.h"
#include "life/world/agreement.h"

namespace lifescope {
namespace {

/// A survey leaves out the *home*, the box around a gun or a puffer's start, which may cut ships in
/// two. Their remains lie within this distance of it.
constexpr Coord kCutMargin = 40;

struct Survey {
  Census census;
  std::vector<Sighting> objects;

  Rect activeBox() const {
    Rect box;
    for (const Sighting& object : objects) box = object.period == 0 ? box | object.envelope : box;
    return box;
  }
};

Task<Survey> surveyOf(const World& world, Rect leftOut) {
  constexpr int kLongestPeriod = 48;
  CellMap cells;
  co_await forEachPiece(world.cells(), "Copying cells", [&](Grid& piece) {
    piece.fill(leftOut & piece.area(), 0);
    cells.add(piece);
  });
  Survey survey;
  Snapshot snapshot = Snapshot::of(world.metadata(), std::move(cells));
  const CensusOptions options{kLongestPeriod, &survey.objects};
  survey.census = co_await takeCensus(std::move(snapshot), options);
  co_return survey;
}

Rhythm rhythmBetween(const Census& before, const Census& after, Generation period,
                     Point displacement) {
  std::map<std::string, std::uint64_t> had;
  for (const CensusEntry& entry : before.objects) had[entry.apgcode] = entry.count;
  Rhythm rhythm{period, displacement, {}, {}};
  for (CensusEntry entry : after.objects) {
    if (entry.count <= had[entry.apgcode]) continue;
    entry.count -= had[entry.apgcode];
    (entry.apgcode.starts_with("xq") ? rhythm.ships : rhythm.debris).push_back(std::move(entry));
  }
  for (auto* list : {&rhythm.ships, &rhythm.debris}) {
    std::ranges::stable_sort(*list, std::greater{}, &CensusEntry::count);
  }
  return rhythm;
}

/// `home`, with the places where the lanes of `objects` cross. A gun's streams start at home, so of
/// two lanes that matter, one is among the nearest.
Task<Rect> withCrossings(Rect home, std::span<const Sighting> objects) {
  constexpr std::size_t kNearestLanes = 256;
  const Point source = home.centre();
  std::vector<const Sighting*> ships;
  for (const Sighting& object : objects) {
    if (object.moves()) ships.push_back(&object);
  }
  std::ranges::stable_sort(ships, {}, [&](const Sighting* ship) {
    const Point way = ship->envelope.centre() - source;
    return std::max(std::abs(way.x), std::abs(way.y));
  });
  std::set<std::array<std::uint64_t, 3>> lanes;
  std::erase_if(ships, [&](const Sighting* ship) {
    const auto dx = static_cast<std::uint64_t>(ship->displacement.x);
    const auto dy = static_cast<std::uint64_t>(ship->displacement.y);
    const Point at = ship->envelope.centre();
    return !lanes.insert({dx, dy, at.x * dy - at.y * dx}).second;
  });
  for (std::size_t i = 0; i < std::min(ships.size(), kNearestLanes); ++i) {
    co_await Progress("Following ships");
    for (const Sighting* other : std::span(ships).subspan(i)) {
      const std::optional<Point> place = crossingOf(*ships[i], *other, source);
      if (place) home = (home | Rect::cell(*place)) & kPlane;
    }
  }
  co_return home;
}

/// Whether a move by `step` keeps away from the edges of the grid for ever.
bool avoidsEdges(Point step, const Topology& topology) {
  return (step.x == 0 || topology.size.width == 0) && (step.y == 0 || topology.size.height == 0);
}

bool shipsAvoidEdges(const Rhythm& rhythm, const Topology& topology) {
  return std::ranges::all_of(rhythm.ships, [&](const CensusEntry& ship) {
    return avoidsEdges(ship.sighting.displacement, topology);
  });
}

/// Whether all that lies outside `zone` is ships that leave for good.
bool areLeaving(std::vector<Sighting> objects, const Rect& zone, const Topology& topology) {
  std::erase_if(objects, [&](const Sighting& object) { return zone.contains(object.envelope); });
  const auto comesBack = [&](const Sighting& ship) {
    return (ship.envelope & zone.grown(8)).empty() && willMeet(ship, {zone, {}, 1});
  };
  const std::vector<bool> escapes = findEscapes(objects, topology);
  return std::ranges::none_of(objects, comesBack) &&
         std::find(escapes.begin(), escapes.end(), false) == escapes.end();
}

/// Whether a puffer at `front`, or a ship that it fires, will run into one of `objects`. What lies
/// in the `trail` behind it has been passed already.
bool isInItsWay(std::span<const Sighting> objects, const Rhythm& rhythm, const Rect& front,
                const Rect& trail) {
  const Sighting puffer{front, rhythm.displacement, static_cast<int>(rhythm.period)};
  const Rect near = (front | front.moved(-rhythm.displacement)).grown(kCutMargin);
  const auto isBlocking = [&](const Sighting& object) {
    if (near.contains(object.envelope)) return false;
    if (willMeet(puffer, object)) return true;
    if (!object.moves() && trail.contains(object.envelope)) return false;
    const auto isLike = [&](const CensusEntry& ship) {
      return ship.sighting.displacement == object.displacement;
    };
    return std::ranges::none_of(rhythm.ships, isLike) &&
           std::ranges::any_of(rhythm.ships, [&](const CensusEntry& ship) {
             return willMeetOutput(object, puffer, ship.sighting);
           });
  };
  return std::ranges::any_of(objects, isBlocking);
}

/// The part of `box` that leads when it moves by `step`.
Rect frontOf(const Rect& box, Point step) {
  constexpr Coord kDepth = 64;
  const auto behind = [](Coord side, Coord by) {
    return std::max<Coord>(side - kDepth - 2 * std::abs(by), 0) * std::clamp<Coord>(by, -1, 1);
  };
  return box & box.moved({behind(box.width, step.x), behind(box.height, step.y)});
}

/// The box that `front` has swept on its way from `home`, moving by `step`.
Rect trailOf(const Rect& front, Point step, const Rect& home) {
  const Rect both = front | home;
  const Rect across = step.x == 0 ? front : both;
  const Rect down = step.y == 0 ? front : both;
  return Rect{across.x, down.y, across.width, down.height}.grown(kCutMargin);
}

/// How the front of `before` has moved, if it is the same in `after`.
std::optional<Point> stepOfFront(const World& before, const World& after, const Rect& from,
                                 const Rect& to) {
  for (const Coord dx : {Coord{0}, to.x - from.x, to.right() - from.right()}) {
    for (const Coord dy : {Coord{0}, to.y - from.y, to.bottom() - from.bottom()}) {
      const Point step{dx, dy};
      const Rect front = frontOf(from, step);
      if (step != Point{} && !before.cells().boundsIn(front).empty() &&
          agreeIn(before.cells(), after.cells(), front.grown(2), step)) {
        return step;
      }
    }
  }
  return std::nullopt;
}

bool keepsParity(const World& world, Generation period) {
  return !world.metadata().rule.alternates() || period % 2 == 0;
}

/// The population may take several periods to repeat, as when a blinker stands by. Given that
/// `area` is back after `period` and moved by `step`, this finds the shortest such rhythm.
Task<Rhythm> shortestRhythm(const World& world, Rect area, Rect leftOut, Generation period,
                            Point step) {
  World later = co_await World::create(world.metadata(), world.cells(), world.factoryAtWork());
  const auto whole = static_cast<Coord>(period);
  Coord parts = std::gcd(whole, std::gcd(step.x, step.y));
  for (;; --parts) {
    if (whole % parts != 0 || step.x % parts != 0 || step.y % parts != 0 ||
        !keepsParity(world, whole / parts)) {
      continue;
    }
    co_await later.run(world.generation() + whole / parts - later.generation());
    if (parts == 1 ||
        agreeIn(world.cells(), later.cells(), area, {step.x / parts, step.y / parts})) {
      break;
    }
  }
  const Survey before = co_await surveyOf(world, leftOut);
  const Survey after = co_await surveyOf(later, leftOut);
  co_return rhythmBetween(before.census, after.census, whole / parts,
                          {step.x / parts, step.y / parts});
}

}  // namespace

Task<std::optional<Rhythm>> standingRhythm(const World& world, Rect& home, Periods periods) {
  const Survey survey = co_await surveyOf(world, home);
  const Topology& topology = world.metadata().topology;
  home = co_await withCrossings(home, survey.objects);
  Rect core = home;
  for (const Sighting& object : survey.objects) {
    if (object.displacement == Point{} && !home.grown(kCutMargin).contains(object.envelope)) {
      core = core | object.envelope;
    }
  }
  const Rect zone = core.grown(kCutMargin);
  if (!areLeaving(survey.objects, zone, topology)) co_return std::nullopt;
  World later = co_await World::create(world.metadata(), world.cells(), world.factoryAtWork());
  for (Generation period = periods.unit; period <= periods.most; period += periods.unit) {
    co_await later.run(periods.unit);
    if (!keepsParity(world, period) || !agreeIn(world.cells(), later.cells(), zone)) continue;
    const Survey next = co_await surveyOf(later, core);
    if (!areLeaving(next.objects, zone, topology)) break;
    const Rhythm rhythm = co_await shortestRhythm(world, zone, core, period, Point());
    if (!shipsAvoidEdges(rhythm, topology)) break;
    co_return rhythm;
  }
  co_return std::nullopt;
}

Task<std::optional<Rhythm>> movingRhythm(const World& world, Rect home, Periods periods) {
  constexpr Generation kMostMultiples = 8;
  constexpr Coord kWidestEngine = 400;
  // While all cells are in a small home, the census below could find no front that has left it.
  if (std::max(home.width, home.height) < kWidestEngine && home.contains(world.summary().bounds)) {
    co_return std::nullopt;
  }
  const Rect nothing;
  const Survey survey = co_await surveyOf(world, nothing);
  // Something that works on at home is a gun, of ships that the census does not know.
  const bool isStillHome = std::ranges::any_of(survey.objects, [&](const Sighting& object) {
    return object.period == 0 && home.contains(object.envelope) &&
           std::max(object.envelope.width, object.envelope.height) < kWidestEngine;
  });
  const Rect active = survey.activeBox();
  if (isStillHome || active.empty()) co_return std::nullopt;
  World later = co_await World::create(world.metadata(), world.cells(), world.factoryAtWork());
  const Generation most = std::min(periods.most, kMostMultiples * periods.unit);
  for (Generation period = periods.unit; period <= most; period += periods.unit) {
    co_await later.run(periods.unit);
    const Survey next = co_await surveyOf(later, nothing);
    const std::optional<Point> step = stepOfFront(world, later, active, next.activeBox());
    if (!step || !keepsParity(world, period)) continue;
    // It must hold for longer than a passing likeness would.
    const Generation repeats = 3 + 256 / period;
    co_await later.run((repeats - 1) * period);
    if (!agreeIn(world.cells(), later.cells(), frontOf(active, *step),
                 *step * static_cast<Coord>(repeats))) {
      break;
    }
    const Rhythm rhythm =
        co_await shortestRhythm(world, frontOf(active, *step), nothing, period, *step);
    const Topology& topology = world.metadata().topology;
    if (!avoidsEdges(*step, topology) || !shipsAvoidEdges(rhythm, topology) ||
        isInItsWay(survey.objects, rhythm, active, trailOf(active, *step, home))) {
      break;
    }
    co_return rhythm;
  }
  co_return std::nullopt;
}

}  // namespace lifescope
