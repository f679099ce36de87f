#include "life/engine/hashlife/ship_motion.h"

#include "life/quadtree/tree_reading.h"

namespace lifescope {
namespace {

constexpr std::array<Point, 4> kShipDrifts{{{2, 2}, {2, -2}, {4, 0}, {0, 4}}};

/// The cells of `rows` that are more than two cells from any difference with `expected`.
LeafRows whereAsExpected(const LeafRows& rows, const LeafRows& expected) {
  LeafRows kept = rows;
  for (Coord y = 0; y < kLeafSide; ++y) {
    const std::uint32_t wrong = rows[y] ^ expected[y];
    const std::uint32_t near = wrong | wrong << 1 | wrong << 2 | wrong >> 1 | wrong >> 2;
    for (Coord other = std::max<Coord>(y - 2, 0); other < std::min(y + 3, kLeafSide); ++other) {
      kept[other] &= ~near;
    }
  }
  return kept;
}

/// The corner of the leaf with the cell that comes after `before` others, in the tree's order.
Point leafOfCell(const QuadStore& store, QuadCounts& counts, Quad quad, Population before) {
  Point corner = cornerOfRoot(quad.level);
  for (; quad.level > kLeafLevel; --quad.level) {
    const Quarters quarters = store.quartersOf(quad.id);
    std::size_t quarter = 0;
    for (; quarter < 3; ++quarter) {
      const Population population = counts.of({quarters[quarter], quad.level - 1}).population;
      if (before < population) break;
      before -= population;
    }
    corner = corner + quarterOffset(quad.level, quarter);
    quad.id = quarters[quarter];
  }
  return corner;
}

/// The four leaves that have the one at `corner` as their middle.
std::array<LeafWords, 4> leavesAround(const QuadStore& store, Quad root, Point corner) {
  const Rect square = squareAt(corner, kLeafLevel).grown(kLeafSide / 2);
  std::array<LeafWords, 4> leaves{};
  readTree({&store, root.id, root.level}, square).forEachCell([&](Point cell, State state) {
    const Point at = cell - square.origin();
    for (int plane = 0; plane < store.planes(); ++plane) {
      addToLeafRow(leaves[at.y / kLeafSide * 2 + at.x / kLeafSide], plane, at.y % kLeafSide,
                   static_cast<Word>(state >> plane & 1) << at.x % kLeafSide);
    }
  });
  return leaves;
}

/// How many of `ships`, which fly along `drift`, will come abreast of a distant one of `oncoming`.
std::ptrdiff_t countMeeting(std::span<const Point> ships, std::span<const Point> oncoming,
                            Point drift) {
  // Shorter streams are cheap in plain steps, and are often the signals inside an oscillator.
  constexpr Coord kLeastDistance = 1024;
  const auto way = [](Coord length, Coord speed) {
    return static_cast<double>(length) * static_cast<double>(speed);
  };
  return std::ranges::count_if(ships, [&](Point ship) {
    return std::ranges::any_of(oncoming, [&](Point other) {
      const Point to = other - ship;
      if (std::max(std::abs(to.x), std::abs(to.y)) < kLeastDistance) return false;
      return way(to.x, drift.x) + way(to.y, drift.y) >
             std::abs(way(to.x, drift.y) - way(to.y, drift.x));
    });
  });
}

}  // namespace

LeafRows rowsOfLeaf(const Word* leaf, int planes) {
  const auto occupied = occupiedIn(leaf, planes);
  LeafRows rows;
  for (Coord y = 0; y < kLeafSide; ++y) {
    rows[y] = static_cast<std::uint32_t>(leafRow(occupied.data(), 0, y));
  }
  return rows;
}

LeafRows driftedMiddle(const FourLeaves& leaves, int planes, Point drift) {
  const Point from = Point{kLeafSide / 2, kLeafSide / 2} - drift;
  LeafRows rows{};
  for (int plane = 0; plane < planes; ++plane) {
    for (Coord y = from.y; y < from.y + kLeafSide; ++y) {
      const auto half = [&](Coord column) {
        return leafRow(leaves[y / kLeafSide * 2 + column], plane, y % kLeafSide);
      };
      rows[y - from.y] |= static_cast<std::uint32_t>((half(0) | half(1) << kLeafSide) >> from.x &
                                                     lowBits(kLeafSide));
    }
  }
  return rows;
}

LeafRows oncomingCells(const FourLeaves& leaves, const Word* result, int planes, Point drift) {
  const LeafRows rows = rowsOfLeaf(result, planes);
  const LeafRows oncoming = whereAsExpected(rows, driftedMiddle(leaves, planes, -drift));
  if (oncoming == rows || oncoming == LeafRows{}) return oncoming;
  const LeafRows going = whereAsExpected(rows, driftedMiddle(leaves, planes, drift));
  for (Coord y = 0; y < kLeafSide; ++y) {
    if ((oncoming[y] ^ going[y]) != rows[y]) return {};
  }
  return oncoming;
}

std::optional<Point> driftOfOpposingStreams(const QuadStore& store, QuadCounts& counts, Quad root,
                                            const Rule& rule) {
  constexpr int kPlaces = 128;
  if (root.id == 0 || rule.alternates()) return std::nullopt;
  LeafKernel kernel(rule);
  const Population population = counts.of(root).population;
  // For each drift, the places of the ships that fly with it, and of those that fly against it.
  std::array<std::array<std::vector<Point>, 2>, kShipDrifts.size()> ships;
  for (int i = 0; i < kPlaces; ++i) {
    const Point corner = leafOfCell(store, counts, root,
                                    population / kPlaces * i + population % kPlaces * i / kPlaces);
    const std::array<LeafWords, 4> around = leavesAround(store, root, corner);
    const FourLeaves leaves{around[0].data(), around[1].data(), around[2].data(), around[3].data()};
    LeafWords result;
    kernel.run(leaves, kDriftGenerations, false, result);
    const LeafRows rows = rowsOfLeaf(result.data(), store.planes());
    for (std::size_t way = 0; way < 2 * kShipDrifts.size(); ++way) {
      const Point drift = way % 2 == 0 ? kShipDrifts[way / 2] : -kShipDrifts[way / 2];
      if (whereAsExpected(rows, driftedMiddle(leaves, store.planes(), drift)) != LeafRows{}) {
        ships[way / 2][way % 2].push_back(corner);
      }
    }
  }
  std::optional<Point> best;
  std::ptrdiff_t most = kPlaces / 12;
  for (std::size_t i = 0; i < kShipDrifts.size(); ++i) {
    const auto& [going, oncoming] = ships[i];
    const std::ptrdiff_t meeting = std::min(countMeeting(going, oncoming, kShipDrifts[i]),
                                            countMeeting(oncoming, going, -kShipDrifts[i]));
    if (meeting <= most) continue;
    most = meeting;
    best = kShipDrifts[i];
  }
  return best;
}

}  // namespace lifescope
