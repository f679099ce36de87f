#include "life/engine/hashlife/stepper.h"

namespace lifescope {

std::uint8_t Stepper::resultKindAt(int level) const {
  return static_cast<std::uint8_t>(1 + exponentAt(level) + (startsOdd_ ? 128 : 0));
}

// Whether a square is unknown, or listed already, is hard to predict, so no branch depends on it.
std::span<QuadId> Stepper::listUnknown(std::span<const QuadId> squares, int level) {
  const std::uint8_t kind = resultKindAt(level);
  const QuadNode* nodes = store_->nodes();
  QuadId* list = lists_[level].unknown.data();
  std::size_t count = 0;
  for (const QuadId id : squares) {
    list[count] = id;
    count += static_cast<std::size_t>(id != 0) &
             static_cast<std::size_t>(nodes[id].loadResultKind() != kind);
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const QuadId id = list[kept] = list[i];
    std::uint16_t& place = placeInList_[id % placeInList_.size()];
    const std::size_t earlier = std::min<std::size_t>(place, kept);
    place = static_cast<std::uint16_t>(list[earlier] == id ? earlier : kept);
    kept += static_cast<std::size_t>(place == kept);
  }
  constexpr std::size_t kMostRecentLists = 1 << 14;
  recentLists_ += static_cast<std::size_t>(kept > 0);
  recentlyListed_ += kept;
  if (recentLists_ == kMostRecentLists) {
    recentLists_ /= 2;
    recentlyListed_ /= 2;
  }
  return {list, kept};
}

// Inlined, its large arrays would be on the stack once for each level.
[[gnu::noinline]] void Stepper::advanceSmallest(std::span<const QuadId> batch) {
  std::array<FourLeaves, kMostInBatch> squares;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    squares[i] = leavesOf(store_->quartersOf(batch[i]));
    for (const Word* leaf : squares[i]) __builtin_prefetch(leaf);
  }
  std::array<LeafWords, kMostInBatch> middles;
  kernel_.runAll(std::span(squares).first(batch.size()), 1 << exponentAt(kLeastRootLevel),
                 startsOdd_, middles.data());
  std::array<IdTable::Hash, kMostInBatch> hashes;
  for (std::size_t i = 0; i < batch.size(); ++i) hashes[i] = adder_.announceLeaf(middles[i].data());
  for (std::size_t i = 0; i < batch.size(); ++i) adder_.prefetchLeaf(hashes[i]);
  const std::uint8_t kind = resultKindAt(kLeastRootLevel);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    store_->setResult(batch[i], adder_.addLeaf(middles[i].data(), hashes[i]), kind);
  }
  resultsSinceClock_ += batch.size();
}

void Stepper::advanceBatch(std::span<const QuadId> batch, int level) {
  // The clock is read only after so many results, so each call gets further than the last.
  constexpr std::size_t kResultsPerLookAtClock = 1024;
  lowestLevel_ = level;
  if (level == kLeastRootLevel) return advanceSmallest(batch);
  const bool looksAtClock = resultsSinceClock_ >= kResultsPerLookAtClock;
  if (looksAtClock) resultsSinceClock_ = 0;
  if (mustBreakOff(looksAtClock)) throw BrokenOff();

  const std::size_t count = batch.size();
  const QuadNode* nodes = store_->nodes();
  const int below = level - 1;
  QuadId* seams = lists_[below].squares.data();
  QuadId* corners = seams + 5 * count;
  QuadId* fours = corners + 4 * count;
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&corners[4 * i], &nodes[batch[i]].quarters, sizeof(Quarters));
#pragma GCC unroll 4
    for (const QuadId quarter : nodes[batch[i]].quarters) __builtin_prefetch(&nodes[quarter]);
  }
  for (std::size_t i = 0; i < count; ++i) requestSeams(batch[i], level, &requests_[5 * i]);
  adder_.findOrAddAll(below, std::span(requests_).first(5 * count), seams);
  advanceHalf({seams, 9 * count}, below, batch[0]);

  const auto resultsOfNine = [&](std::size_t i) __attribute__((always_inline)) {
    const auto seam = [&](std::size_t j) { return nodes[seams[5 * i + j]].loadResult(); };
    const auto corner = [&](std::size_t j) { return nodes[corners[4 * i + j]].loadResult(); };
    return Nine{corner(0), seam(0),   corner(1), seam(1),  seam(2),
                seam(3),   corner(2), seam(4),   corner(3)};
  };
  if (hasSecondHalf(level)) {
    for (std::size_t i = 0; i < count; ++i) requestFour(resultsOfNine(i), below, &requests_[4 * i]);
    adder_.findOrAddAll(below, std::span(requests_).first(4 * count), fours);
    advanceHalf({fours, 4 * count}, below, batch[0]);
    for (std::size_t i = 0; i < count; ++i) {
      const auto part = [&](std::size_t j) { return nodes[fours[4 * i + j]].loadResult(); };
      requests_[i] = adder_.request(below, Halves::of({part(0), part(1), part(2), part(3)}));
    }
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      requests_[i] = adder_.request(below, Halves::of(middlesOf(resultsOfNine(i), level - 2)));
    }
  }

  std::array<QuadId, kMostInBatch> results;
  adder_.findOrAddAll(below, std::span(requests_).first(count), results.data());
  const std::uint8_t kind = resultKindAt(level);
  for (std::size_t i = 0; i < count; ++i) store_->setResult(batch[i], results[i], kind);
  resultsSinceClock_ += count;
}

void Stepper::setIdle(bool isIdle) {
  if (std::exchange(isIdle_, isIdle) != isIdle) order().idleThreads += isIdle ? 1 : -1;
}

// Large batches are quicker, so a list is cut into more parts only for threads that have none.
void Stepper::advanceShared(std::span<QuadId> unknown, int level, Half& half) {
  const std::uint8_t kind = resultKindAt(level);
  const std::size_t parts = 1 + order().idleThreads.load(std::memory_order_relaxed);
  const std::size_t most = std::min((unknown.size() + parts - 1) / parts, mostInBatch_);
  const bool wasIdle = isIdle_;
  std::array<QuadId, kMostInBatch> batch;
  std::size_t count = 0;
  const auto advance = [&](bool isOfOthers) {
    if (count == 0) return;
    half.inWork = std::exchange(count, 0);
    const std::span<const QuadId> taken(batch.data(), half.inWork);
    const TakenMarks marks(*store_, taken);
    setIdle(isOfOthers);
    advanceBatch(taken, level);
    setIdle(wasIdle);
    half.left -= taken.size();
  };
  const auto take = [&](QuadId id, bool isOfOthers) {
    if (store_->node(id).loadResultKind() == kind) {
      --half.left;
      return;
    }
    batch[count++] = id;
    if (count == most) advance(isOfOthers);
  };

  putInOwnOrder(unknown);
  std::size_t passed = 0;
  for (const QuadId id : unknown) {
    if (store_->isTaken(id)) {
      unknown[passed++] = id;
    } else {
      take(id, false);
    }
  }
  advance(false);
  while (passed > 0) take(unknown[--passed], true);
  advance(true);
}

void Stepper::advanceHalf(std::span<const QuadId> squares, int level, QuadId firstOfBatch) {
  const std::span<QuadId> unknown = listUnknown(squares, level);
  const std::size_t before = squares.data() - lists_[level].squares.data();
  Frame& frame = path_[level];
  frame.squareCount = before + squares.size();
  frame.isInSecondHalf = before > 0;
  Half& half = frame.halves[before > 0 ? 1 : 0];
  if (std::exchange(half.firstOfBatch, firstOfBatch) != firstOfBatch) half.unknown = 0;
  half.unknown = std::max(half.unknown, unknown.size());
  half.left = unknown.size();
  if (isShared(level) && !unknown.empty()) advanceShared(unknown, level, half);
  for (; half.left > 0; half.left -= half.inWork) {
    half.inWork = std::min(half.left, mostInBatch_);
    advanceBatch(unknown.last(half.left).first(half.inWork), level);
  }
  lowestLevel_ = level;
}

QuadId Stepper::resultOfTop() {
  const Quad top = order().top;
  startsOdd_ = order().startsOdd;
  mostInBatch_ = order().isCramped ? 1 : kMostInBatch;
  resultsSinceClock_ = 0;
  isIdle_ = false;
  topLevel_ = top.level;
  const std::span<QuadId> squares = std::span(lists_[top.level].squares).first(1);
  squares[0] = top.id;
  advanceHalf(squares, top.level, 0);
  return store_->node(top.id).loadResult();
}

// Where all that is new happens in one place, a list has only the three or four squares that
// overlap there. Threads would then do the same work, and slow each other by writing to the same
// memory.
std::size_t Stepper::mostThreads() const {
  constexpr std::size_t kLeastSharedList = 5;
  return recentlyListed_ < kLeastSharedList * recentLists_ ? 1 : ~std::size_t{0};
}

double Stepper::shareDone() const {
  double share = 0;
  for (int level = lowestLevel_; level < topLevel_; ++level) {
    const Frame& frame = path_[level];
    const Half& half = frame.halves[frame.isInSecondHalf ? 1 : 0];
    const double left = static_cast<double>(half.left) - share * static_cast<double>(half.inWork);
    share = half.left > 0 ? 1 - left / static_cast<double>(half.unknown) : 1;
    if (hasSecondHalf(level + 1)) share = (share + (frame.isInSecondHalf ? 1 : 0)) / 2;
  }
  return share;
}

std::vector<Quad> Stepper::squaresInUse() const {
  std::vector<Quad> squares;
  for (int level = lowestLevel_; level <= topLevel_; ++level) {
    for (const QuadId id : std::span(lists_[level].squares).first(path_[level].squareCount)) {
      if (id == 0) continue;
      squares.push_back({id, level});
      squares.push_back({store_->node(id).result, level - 1});
    }
  }
  return squares;
}

}  // namespace lifescope
