#include "life/analysis/settling/escape.h"

#include <map>
#include <numeric>

#include "life/analysis/census.h"
#include "life/analysis/objects/seams.h"
#include "life/analysis/objects/ship_paths.h"
#include "life/analysis/settling/start_matcher.h"
#include "life/world/agreement.h"

namespace lifescope {
namespace {

/// The populations of one period, from the present generation on.
using PhasePopulations = std::vector<std::int64_t>;

/// All that is not an escaping ship, and how it repeats.
struct Remainder {
  Snapshot cells;
  Sighting sighting;
  PhasePopulations populations;
};

/// The future of a settled world, which can be continued into the past as well. Ages count the
/// generations from the present, and are negative before it.
struct Ending {
  std::vector<Sighting> ships;
  Remainder remainder;

  Generation period() const {
    Generation common = remainder.sighting.period;
    if (remainder.populations[0] > 0) return common;
    for (const Sighting& ship : ships) common = std::lcm<Generation>(common, ship.period);
    return common;
  }

  /// For how many generations into the past it has the populations that the world really had.
  std::int64_t agreementWith(std::span<const std::int64_t> past) const {
    std::map<std::size_t, PhasePopulations> byPeriod{
        {remainder.populations.size(), remainder.populations}};
    for (const Sighting& ship : ships) {
      const std::vector<Shape>& phases = ship.cycle->phases;
      PhasePopulations& sums = byPeriod.try_emplace(phases.size(), phases.size()).first->second;
      for (std::size_t i = 0; i < phases.size(); ++i) sums[i] += std::ssize(phases[i]);
    }
    std::int64_t back = 1;
    for (; back < std::ssize(past); ++back) {
      std::int64_t population = 0;
      for (const auto& [length, sums] : byPeriod) {
        population += sums[floorMod(-back, std::ssize(sums))];
      }
      if (population != past[past.size() - 1 - back]) break;
    }
    return back - 1;
  }
};

Task<> drawShips(std::span<const Sighting> ships, std::int64_t age, const Topology& topology,
                 bool erases, CellMap& cells) {
  for (const Sighting& ship : ships) {
    co_await Progress("Following ships");
    for (const Cell& cell : ship.cycle->after(age)) {
      cells.set(folded(topology, cell + ship.offset), erases ? State{0} : cell.state);
    }
  }
}

Task<std::optional<Remainder>> remainderOf(const World& world, std::span<const Sighting> ships,
                                           Generation maxPeriod) {
  CellMap cells = co_await CellMap::copyOf(world.cells());
  co_await drawShips(ships, 0, world.metadata().topology, true, cells);
  World alone = co_await World::create(world.metadata(), cells, world.factoryAtWork());
  const StartMatcher matcher = co_await StartMatcher::create(alone);
  Remainder remainder{matcher.start(), {}, {}};
  for (Summary now = matcher.summary(); remainder.populations.size() < maxPeriod;) {
    remainder.populations.push_back(static_cast<std::int64_t>(now.population));
    remainder.sighting.envelope = remainder.sighting.envelope | now.bounds;
    co_await alone.run(1);
    now = alone.summary();
    if (const std::optional<Point> way = matcher.displacementOf(alone, now)) {
      remainder.sighting.displacement = *way;
      remainder.sighting.period = static_cast<int>(remainder.populations.size());
      co_return remainder;
    }
  }
  co_return std::nullopt;
}

Task<std::optional<Ending>> endingOf(const World& world, Generation maxPeriod) {
  constexpr Generation kLongestShipPeriod = 240;
  const Topology& topology = world.metadata().topology;
  std::vector<Sighting> objects;
  if (hasObjects(world.metadata().rule)) {
    const CensusOptions options{static_cast<int>(std::min(maxPeriod, kLongestShipPeriod)),
                                &objects};
    Snapshot snapshot = co_await world.snapshot();
    co_await takeCensus(std::move(snapshot), options);
  }
  const std::vector<bool> escapes = findEscapes(objects, topology);
  std::vector<Sighting> ships;
  bool othersStand = true;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (escapes[i]) ships.push_back(objects[i]);
    othersStand = othersStand && (escapes[i] || (objects[i].period > 0 && !objects[i].moves()));
  }
  std::optional<Remainder> remainder = co_await remainderOf(world, ships, maxPeriod);
  if (!remainder) co_return std::nullopt;
  // Only a move along an unbounded axis keeps the whole from repeating, later, cell for cell.
  const Point way = remainder->sighting.displacement;
  const bool leaves =
      (way.x != 0 && topology.size.width == 0) || (way.y != 0 && topology.size.height == 0);
  if (!leaves && (ships.empty() || way != Point{})) co_return std::nullopt;
  if (!othersStand) {
    // The census has not seen all that the remainder does, so the ships must keep clear of its box.
    objects = ships;
    objects.push_back(remainder->sighting);
    const std::vector<bool> clear = findEscapes(objects, topology);
    if (std::count(clear.begin(), clear.end() - 1, false) > 0) co_return std::nullopt;
  }
  Ending ending{std::move(ships), std::move(*remainder)};
  co_return ending;
}

}  // namespace

Task<std::optional<Repeat>> findSettlingWithShips(const Snapshot& start, const World& world,
                                                  std::span<const std::int64_t> populations,
                                                  Generation maxPeriod) {
  const std::optional<Ending> ending = co_await endingOf(world, maxPeriod);
  if (!ending) co_return std::nullopt;

  // The populations may agree a little before the cells do.
  const Sighting& remainder = ending->remainder.sighting;
  std::int64_t age = -ending->agreementWith(populations);
  World replay = co_await World::create(start, world.factoryAtWork());
  co_await replay.run(world.generation() - replay.generation() - static_cast<Generation>(-age));
  World alone = co_await World::create(ending->remainder.cells, world.factoryAtWork());
  co_await alone.run(floorMod(age, remainder.period));
  const Point back = remainder.displacement * floorDiv(age, remainder.period);
  for (; age < 0; ++age) {
    CellMap expected = co_await CellMap::copyOf(alone.cells());
    expected.move(back);
    co_await drawShips(ending->ships, age, world.metadata().topology, false, expected);
    if (agreeIn(replay.cells(), expected, kPlane)) break;
    co_await replay.run(1);
    co_await alone.run(1);
  }
  co_return Repeat{replay.generation(), ending->period()};
}

}  // namespace lifescope
