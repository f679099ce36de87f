#include "life/search/running/fleet.h"

#include <cmath>

namespace lifescope {
namespace {

/// A ship and the board cannot affect each other while they are further apart than this. Cells
/// within two share a neighbour, and the board's odd generations may reach one further out.
constexpr Coord kShipClearance = 3;
/// The side, in tiles, of the largest island that is looked at.
constexpr Coord kLargestIsland = 4;
constexpr int kLongestShipPeriod = 4000;

/// A box in steady motion, as it is in generation 0.
struct MovingBox {
  explicit MovingBox(const Rect& box)
      : least{static_cast<double>(box.x), static_cast<double>(box.y)},
        size{static_cast<double>(box.width), static_cast<double>(box.height)} {}
  explicit MovingBox(const PlacedCluster& ship) : MovingBox(ship.known->hull.moved(ship.corner)) {
    speed = {static_cast<double>(ship.known->displacement.x) / ship.known->period,
             static_cast<double>(ship.known->displacement.y) / ship.known->period};
    for (const int axis : {0, 1}) least[axis] -= speed[axis] * static_cast<double>(ship.generation);
  }

  std::array<double, 2> least;
  std::array<double, 2> size;
  std::array<double, 2> speed{};
};

/// Whether two boxes come within `gap` cells of each other from a generation on.
bool willMeet(const MovingBox& a, const MovingBox& b, double gap, std::int64_t generation) {
  auto from = static_cast<double>(generation);
  double until = std::numeric_limits<double>::infinity();
  for (const int axis : {0, 1}) {
    // They are near while the way that `a` has gained on `b` lies between these.
    const double least = b.least[axis] - (a.least[axis] + a.size[axis] - 1) - gap;
    const double most = b.least[axis] + b.size[axis] - 1 - a.least[axis] + gap;
    const double speed = a.speed[axis] - b.speed[axis];
    if (speed == 0) {
      if (least > 0 || most < 0) return false;
      continue;
    }
    from = std::max(from, std::min(least / speed, most / speed));
    until = std::min(until, std::max(least / speed, most / speed));
  }
  return from <= until;
}

/// The tiles within which a ship feels the board between two generations.
Rect tilesSweptBy(const PlacedCluster& ship, std::int64_t from, std::int64_t to) {
  const KnownCluster& known = *ship.known;
  const auto hullAt = [&](std::int64_t generation) {
    const Point far = known.displacement * (generation - ship.generation);
    return known.hull.moved(ship.corner + Point{far.x / known.period, far.y / known.period});
  };
  // The division may be out by up to a cell.
  return (hullAt(from) | hullAt(to)).grown(kShipClearance + 1).inSquares(kSoupTile);
}

/// The box around the occupied tiles that are linked to `tile`, with none beside it. If that would
/// be larger than `kLargestIsland`, some of it that is.
Rect islandAround(const TileSet& occupied, Point tile) {
  for (Rect box = Rect::cell(tile);;) {
    const Rect larger = occupied.boundsIn(box.grown(1));
    if (larger == box || std::max(larger.width, larger.height) > kLargestIsland) return larger;
    box = larger;
  }
}

Coord tilesBetween(const Rect& a, const Rect& b) {
  return std::max({a.x - b.right(), b.x - a.right(), a.y - b.bottom(), b.y - a.bottom()});
}

}  // namespace

void Fleet::start(int caution) {
  caution_ = caution;
  ships_.clear();
  if (!sightings_.empty()) sightings_ = {};
}

void Fleet::forgetShapes() {
  shipShapes_.clear();
  shipPopulations_.reset();
}

void Fleet::lift(SoupBoard& board, std::int64_t generation, bool learns) {
  const TileSet& occupied = board.occupiedTiles();
  islands_.clear();
  Rect last;
  board.changedTiles().forEachAlsoIn(occupied, [&](int x, int y) {
    // The quick test passes over a ship that is more than two tiles across.
    if (!learns && !shipPopulations_[std::min(board.populationAround(x, y), kLargestShip + 1)]) {
      return;
    }
    const Point tile{x, y};
    if (last.contains(tile)) return;
    last = islandAround(occupied, tile);
    if (std::max(last.width, last.height) <= kLargestIsland) islands_.push_back(last);
  });
  for (const Rect& island : islands_) liftIfShip(board, island, generation, learns);
}

void Fleet::liftIfShip(SoupBoard& board, const Rect& tiles, std::int64_t generation, bool learns) {
  const int population = board.populationIn(tiles);
  if (population == 0 || population > kLargestShip) return;
  if (!learns && !shipPopulations_[population]) return;
  cells_.clear();
  forEachPoint(tiles, [&](Point tile) {
    board.appendCellsOf(static_cast<int>(tile.x), static_cast<int>(tile.y), cells_);
  });
  const ClusterKey key(cells_);
  PlacedCluster ship{nullptr, key.corner, generation};
  if (const auto found = shipShapes_.find(key.hash); found != shipShapes_.end()) {
    ship.known = found->second;
  } else if (learns) {
    const PlacedCluster earlier = std::exchange(sightings_[key.hash], ship);
    const std::int64_t elapsed = generation - earlier.generation;
    if (earlier.generation == 0 || elapsed == 0 || earlier.corner == ship.corner) return;
    ship.known = catalogue_->find(cells_, key,
                                  static_cast<int>(std::min<Coord>(elapsed, kLongestShipPeriod)));
    if (ship.known == nullptr || !ship.known->isShip()) return;
    shipShapes_.emplace(key.hash, ship.known);
    shipPopulations_.set(population);
  }
  if (ship.known == nullptr || isOnCourseFor(ship, generation)) return;
  add(ship);
  board.erase(tiles);
}

bool Fleet::isOnCourseFor(const PlacedCluster& ship, std::int64_t since) const {
  // Cells three apart share no neighbour. The half cell allows for rounding.
  constexpr double kGap = 2.5;
  const MovingBox box(ship);
  return std::ranges::any_of(
      ships_, [&](const Ship& other) { return willMeet(box, MovingBox(other), kGap, since); });
}

bool Fleet::mayHaveBeenHit(const SoupBoard& board, std::int64_t to) const {
  return std::ranges::any_of(ships_, [&](const Ship& ship) {
    return to > ship.safeUntil && board.changedTiles().meets(ship.swept & board.usedTiles());
  });
}

bool Fleet::putBack(SoupBoard& board, std::int64_t from, std::int64_t to) {
  const std::size_t before = ships_.size();
  for (std::size_t i = 0; i < ships_.size();) {
    Ship& ship = ships_[i++];
    if (to <= ship.safeUntil) continue;
    const Rect swept = ship.swept = tilesSweptBy(ship, from, to);
    // The ship and the board's cells each cover at most a cell in a generation.
    ship.safeUntil = from + (tilesBetween(swept, board.usedTiles()) - caution_ - 1) * kSoupTile / 2;
    if (to <= ship.safeUntil ||
        (!board.occupiedTiles().meets(swept & board.usedTiles()) &&
         !board.changedTiles().meets(swept.grown(caution_) & board.usedTiles()))) {
      continue;
    }
    const std::int64_t elapsed = from - ship.generation;
    const KnownCluster& known = *ship.known;
    board.add(known.phases[elapsed % known.period],
              ship.corner + known.displacement * (elapsed / known.period));
    ships_.erase(ships_.begin() + static_cast<std::ptrdiff_t>(i - 1));
    // The ship that is back on the board may be near the others, so all are checked again.
    for (Ship& other : ships_) other.safeUntil = 0;
    i = 0;
  }
  return ships_.size() != before;
}

bool Fleet::hasLeft(const Rect& tiles, std::int64_t generation) const {
  const MovingBox box(tiles.scaled(kSoupTile));
  return std::ranges::none_of(ships_, [&](const Ship& ship) {
    return willMeet(MovingBox(ship), box, kShipClearance, generation);
  });
}

int Fleet::populationAt(std::int64_t generation) const {
  int sum = 0;
  for (const Ship& ship : ships_) sum += ship.populationAt(generation);
  return sum;
}

}  // namespace lifescope
