#include "life/engine/hashlife/stream_stepper.h"

#include "life/engine/hashlife/ship_motion.h"

namespace lifescope {
namespace {

constexpr int kSmallestLevel = kLeafLevel + 1;
/// The lanes of a larger square do not fit in 32 bits.
constexpr int kMostTrackedLevel = 28;
/// Added to the kind of a result, it gives that of a track.
constexpr std::uint32_t kTrackKind = 128;
constexpr std::uint32_t kMergeKind = 256;

LeafWords unionOf(const Word* first, const Word* second, int planes) {
  LeafWords words;
  for (int i = 0; i < planes * kLeafPlaneWords; ++i) words[i] = first[i] | second[i];
  return words;
}

}  // namespace

StreamMemory::Key StreamStepper::keyOfTrack(QuadId id, std::size_t layer, int level) const {
  StreamMemory::Key key = keyOf(layer == 0 ? Layers{id, 0} : Layers{0, id}, level);
  key.kind += kTrackKind;
  return key;
}

void StreamStepper::remember(const StreamMemory::Key& key, const Layers& answer) {
  memory_->add(key, answer);
  if (++added_ % StreamMemory::kBatch == 0) memory_->noteBatchAdded();
}

std::int32_t StreamStepper::laneOf(Point cell) const {
  const auto sign = [](Coord value) { return std::clamp<Coord>(value, -1, 1); };
  return static_cast<std::int32_t>(cell.x * sign(drift_.y) - cell.y * sign(drift_.x));
}

void StreamStepper::checkLimits(int level) {
  // Smaller results take too little time and room to be worth a check.
  constexpr int kLeastCheckedLevel = 7;
  // More than it takes to get back down to where a step was broken off, so each call gets further.
  constexpr unsigned kChecksPerLookAtClock = 128;
  if (level < kLeastCheckedLevel) return;
  if (mustBreakOff(++checks_ % kChecksPerLookAtClock == 0) || memory_->isFull()) throw BrokenOff();
}

StreamStepper::Seams StreamStepper::seamsOf(QuadId id, int level) const {
  Seams seams;
  requestSeams(id, level, seams.data());
  return seams;
}

StreamStepper::Nine StreamStepper::nineOf(QuadId id, const Seams& seams, int level) {
  const Quarters corners = store_->quartersOf(id);
  std::array<QuadId, 5> ids;
  adder_.findOrAddAll(level - 1, seams, ids.data());
  const auto [north, west, middle, east, south] = ids;
  return {corners[0], north, corners[1], west, middle, east, corners[2], south, corners[3]};
}

Quarters StreamStepper::fourOf(const Nine& nine, int level) {
  std::array<QuadAdder::Request, 4> requests;
  requestFour(nine, level, requests.data());
  Quarters four;
  adder_.findOrAddAll(level, requests, four.data());
  return four;
}

std::array<std::size_t, 9> StreamStepper::turnsFor(std::size_t count, int level) const {
  std::array<std::size_t, 9> turns{0, 1, 2, 3, 4, 5, 6, 7, 8};
  if (isShared(level)) putInOwnOrder(std::span(turns).first(count));
  return turns;
}

template <typename MarkOf, typename Advance>
void StreamStepper::shareOut(std::size_t count, int level, MarkOf markOf, Advance advance) {
  const auto take = [&](std::size_t i) {
    const QuadId id = markOf(i);
    const TakenMarks mark(*store_, {&id, 1});
    advance(i);
  };
  std::array turns = turnsFor(count, level);
  std::size_t passed = 0;
  for (const std::size_t i : std::span(turns).first(count)) {
    if (store_->isTaken(markOf(i))) {
      turns[passed++] = i;
    } else {
      take(i);
    }
  }
  while (passed > 0) take(turns[--passed]);
}

QuadId StreamStepper::keep(const LaneSet& lanes) {
  if (nextLanes_ == endOfLanes_) {
    nextLanes_ = memory_->takePlaces();
    endOfLanes_ = nextLanes_ + StreamMemory::kBatch;
  }
  memory_->lanesAt(nextLanes_) = lanes;
  return nextLanes_++;
}

// The four leaves decide a smaller square with each generation, and only cells inside that count.
// To see them all, the leaves are set in empty space and run in nine windows.
StreamStepper::Track StreamStepper::computeSmallestTrack(QuadId id, std::size_t layer) {
  const Quarters quarters = store_->quartersOf(id);
  const int planes = store_->planes();
  LeafWords cells;
  kernel_.run(leavesOf(quarters), kDriftGenerations, false, cells);
  if (rowsOfLeaf(cells.data(), planes) !=
      driftedMiddle(leavesOf(quarters), planes, layer == 0 ? drift_ : -drift_)) {
    return {};
  }
  const QuadId result = adder_.addLeaf(cells.data());

  // Two cells have a neighbour in common only if their lanes, each widened by this, meet.
  const std::int32_t reach = std::abs(laneOf({1, 0})) + std::abs(laneOf({0, 1}));
  LaneSet lanes;
  const auto leafAt = [&](Point place) {
    return Rect{0, 0, 2, 2}.contains(place) ? quarters[2 * place.y + place.x] : 0;
  };
  forEachPoint({-1, -1, 3, 3}, [&](Point place) {
    const Quarters window{leafAt(place), leafAt(place + Point{1, 0}), leafAt(place + Point{0, 1}),
                          leafAt(place + Point{1, 1})};
    const Point corner = place * kLeafSide + Point{kLeafSide / 2, kLeafSide / 2};
    for (int generation = 0; generation < kDriftGenerations && window != Quarters{}; ++generation) {
      kernel_.run(leavesOf(window), generation, false, cells);
      const Rect decided = squareAt({}, kSmallestLevel).grown(-generation);
      const LeafRows rows = rowsOfLeaf(cells.data(), planes);
      for (Coord y = 0; y < kLeafSide; ++y) {
        for (std::uint32_t row = rows[y]; row != 0; row &= row - 1) {
          const Point cell = corner + Point{std::countr_zero(row), y};
          if (decided.contains(cell)) lanes.add(laneOf(cell) - reach, laneOf(cell) + reach);
        }
      }
    }
  });
  return {result, keep(lanes)};
}

StreamStepper::Track StreamStepper::computeTrack(QuadId id, std::size_t layer, int level) {
  checkLimits(level);
  LaneSet lanes;
  const Coord quarter = Coord{1} << (level - 2);
  // The squares lie in rows of `columns`, a quarter of the side apart, from `first` on each axis.
  const auto follow = [&](std::span<QuadId> squares, Coord columns, Coord first) {
    std::array<QuadId, std::tuple_size_v<Nine>> places;
    for (const QuadId square : squares) {
      if (square != 0) memory_->prefetch(keyOfTrack(square, layer, level - 1));
    }
    const std::array turns = turnsFor(squares.size(), level);
    for (const std::size_t i : std::span(turns).first(squares.size())) {
      const Track track = trackOf(squares[i], layer, level - 1);
      if (track.lanes == kNoTrack) return false;
      squares[i] = track.result;
      places[i] = track.lanes;
      __builtin_prefetch(&memory_->lanesAt(track.lanes));
    }
    for (Coord i = 0; i < std::ssize(squares); ++i) {
      if (places[i] == kNoLanes) continue;
      lanes.add(memory_->lanesAt(places[i]),
                laneOf(Point{i % columns, i / columns} * quarter + Point{first, first}));
    }
    return true;
  };
  Nine nine = nineOf(id, seamsOf(id, level), level);
  if (!follow(nine, 3, 0)) return {};
  Quarters four = hasSecondHalf(level) ? fourOf(nine, level - 1) : middlesOf(nine, level - 2);
  if (hasSecondHalf(level) && !follow(four, 2, quarter / 2)) return {};
  return {adder_.join(level - 1, four), keep(lanes)};
}

StreamStepper::Track StreamStepper::trackOf(QuadId id, std::size_t layer, int level) {
  if (id == 0) return {0, kNoLanes};
  const StreamMemory::Key key = keyOfTrack(id, layer, level);
  if (const Layers* known = memory_->find(key)) return {(*known)[0], (*known)[1]};
  const Track track =
      level == kSmallestLevel ? computeSmallestTrack(id, layer) : computeTrack(id, layer, level);
  remember(key, {track.result, track.lanes});
  return track;
}

std::optional<Layers> StreamStepper::resultApart(const Layers& square, int level) {
  if (square[0] == 0 || square[1] == 0 || level > kMostTrackedLevel) return std::nullopt;
  const Track going = trackOf(square[0], 0, level);
  if (going.lanes == kNoTrack) return std::nullopt;
  const Track oncoming = trackOf(square[1], 1, level);
  if (oncoming.lanes == kNoTrack ||
      memory_->lanesAt(going.lanes).meets(memory_->lanesAt(oncoming.lanes))) {
    return std::nullopt;
  }
  return Layers{going.result, oncoming.result};
}

Layers StreamStepper::computeSmallest(const Layers& square) {
  const int planes = store_->planes();
  const FourLeaves first = leavesOf(store_->quartersOf(square[0]));
  const FourLeaves second = leavesOf(store_->quartersOf(square[1]));
  std::array<LeafWords, 4> together;
  FourLeaves leaves;
  for (std::size_t i = 0; i < 4; ++i) {
    together[i] = unionOf(first[i], second[i], planes);
    leaves[i] = together[i].data();
  }
  LeafWords result;
  kernel_.run(leaves, kDriftGenerations, false, result);

  const LeafRows oncoming = oncomingCells(leaves, result.data(), planes, drift_);
  if (oncoming == LeafRows{}) return {adder_.addLeaf(result.data()), 0};
  LeafWords sorted{};
  for (int plane = 0; plane < planes; ++plane) {
    for (Coord y = 0; y < kLeafSide; ++y) {
      addToLeafRow(sorted, plane, y, leafRow(result.data(), plane, y) & oncoming[y]);
    }
  }
  for (int word = 0; word < planes * kLeafPlaneWords; ++word) result[word] ^= sorted[word];
  return {adder_.addLeaf(result.data()), adder_.addLeaf(sorted.data())};
}

Layers StreamStepper::compute(const Layers& square, int level) {
  checkLimits(level);
  const auto forLayers = [&](auto make) {
    using Made = decltype(make(0));
    return std::array{square[0] != 0 ? make(0) : Made{}, square[1] != 0 ? make(1) : Made{}};
  };
  const std::array seams = forLayers([&](int i) { return seamsOf(square[i], level); });
  std::array nine = forLayers([&](int i) { return nineOf(square[i], seams[i], level); });
  advanceAll(nine[0], nine[1], level - 1);
  std::array<Quarters, 2> four{};
  for (std::size_t i = 0; i < 2; ++i) {
    if (std::ranges::max(nine[i]) == 0) continue;
    four[i] = hasSecondHalf(level) ? fourOf(nine[i], level - 1) : middlesOf(nine[i], level - 2);
  }
  if (hasSecondHalf(level)) advanceAll(four[0], four[1], level - 1);
  const QuadAdder::Request second = adder_.request(level - 1, Halves::of(four[1]));
  return {adder_.join(level - 1, four[0]), adder_.findOrAdd(level - 1, second)};
}

Layers StreamStepper::resultOf(const Layers& square, int level) {
  const StreamMemory::Key key = keyOf(square, level);
  if (const Layers* known = memory_->find(key)) return *known;
  // Pairings of two streams that pass each other are too many to remember.
  if (const std::optional<Layers> apart = resultApart(square, level)) return *apart;
  const Layers result = level == kSmallestLevel ? computeSmallest(square) : compute(square, level);
  remember(key, result);
  return result;
}

void StreamStepper::prefetchFor(const Layers& square, int level) const {
  for (std::size_t layer = 0; layer < 2; ++layer) {
    if (square[layer] == 0) continue;
    if (square[1 - layer] != 0) memory_->prefetch(keyOfTrack(square[layer], layer, level));
    for (const QuadId quarter : store_->quartersOf(square[layer])) {
      if (level == kSmallestLevel) {
        __builtin_prefetch(store_->leaf(quarter));
      } else {
        __builtin_prefetch(&store_->node(quarter));
      }
    }
  }
}

template <std::size_t kCount>
void StreamStepper::advanceAll(std::array<QuadId, kCount>& first,
                               std::array<QuadId, kCount>& second, int level) {
  // As in `Stepper`, each stage asks in advance for what the next will read.
  std::array<std::size_t, kCount> unknown;
  std::size_t occupied = 0;
  for (std::size_t i = 0; i < kCount; ++i) {
    unknown[occupied] = i;
    occupied += (first[i] | second[i]) != 0 ? 1 : 0;
  }
  const auto squareAt = [&](std::size_t i) {
    return Layers{first[unknown[i]], second[unknown[i]]};
  };
  const auto replace = [&](std::size_t i, const Layers& result) {
    first[unknown[i]] = result[0];
    second[unknown[i]] = result[1];
  };
  for (std::size_t i = 0; i < occupied; ++i) memory_->prefetch(keyOf(squareAt(i), level));
  std::size_t count = 0;
  for (std::size_t i = 0; i < occupied; ++i) {
    const Layers square = squareAt(i);
    if (const Layers* known = memory_->find(keyOf(square, level))) {
      replace(i, *known);
      continue;
    }
    unknown[count++] = unknown[i];
    prefetchFor(square, level);
  }

  std::size_t working = 0;
  const auto advance = [&](std::size_t i) {
    working = i;
    replace(i, resultOf(squareAt(i), level));
  };
  try {
    if (isShared(level)) {
      shareOut(
          count, level, [&](std::size_t i) { return std::ranges::max(squareAt(i)); }, advance);
    } else {
      for (std::size_t i = 0; i < count; ++i) advance(i);
    }
  } catch (const BrokenOff&) {
    // The squares before the one in work had results already, or have them now.
    shareDone_ = (static_cast<double>(occupied - count + working) + shareDone_) /
                 static_cast<double>(occupied);
    if (hasSecondHalf(level + 1)) shareDone_ = (shareDone_ + (kCount == 4 ? 1 : 0)) / 2;
    throw;
  }
}

QuadId StreamStepper::merged(const Layers& square, int level) {
  if (square[0] == 0 || square[1] == 0) return square[0] | square[1];
  if (level == kLeafLevel) {
    return adder_.addLeaf(
        unionOf(store_->leaf(square[0]), store_->leaf(square[1]), store_->planes()).data());
  }
  const StreamMemory::Key key{square, kMergeKind};
  if (const Layers* known = memory_->find(key)) return (*known)[0];
  checkLimits(level);
  Quarters quarters;
  for (std::size_t i = 0; i < 4; ++i) {
    quarters[i] =
        merged({store_->quartersOf(square[0])[i], store_->quartersOf(square[1])[i]}, level - 1);
  }
  const QuadId id = adder_.join(level, quarters);
  remember(key, {id, 0});
  return id;
}

QuadId StreamStepper::resultOfTop() {
  const Quad top = order().top;
  shareDone_ = 0;
  checks_ = 0;
  const Layers result = resultOf({top.id, 0}, top.level);
  shareDone_ = 1;
  return merged(result, top.level - 1);
}

}  // namespace lifescope
