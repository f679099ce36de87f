#include "life/engine/hashlife/stepper.h"

namespace lifescope {

std::uint8_t Stepper::resultKindAt(int level) const {
  return static_cast<std::uint8_t>(1 + exponentAt(level) + (startsOdd_ ? 128 : 0));
}

template <std::size_t kCount>
std::size_t Stepper::takeKnownResults(std::array<QuadId, kCount>& squares, std::uint8_t kind,
                                      std::array<std::size_t, kCount>& unknown) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < kCount; ++i) {
    // With no branch, which would be mispredicted, and so keep these loads from overlapping.
    const auto isUnknown = static_cast<QuadId>(squares[i] != 0) &
                           static_cast<QuadId>(store_->resultKindOf(squares[i]) != kind);
    unknown[count] = i;
    count += isUnknown;
    squares[i] = isUnknown * squares[i] + (1 - isUnknown) * store_->resultOf(squares[i]);
  }
  return count;
}

// Nearly all of HashLife's time is spent waiting for memory. So here and in `advanceAll`, each
// stage is done for all squares before the next, and asks in advance for what the next will read.
template <std::size_t kCount>
void Stepper::advanceSmallest(std::array<QuadId, kCount>& squares) {
  const std::uint8_t kind = resultKindAt(kLeafLevel + 1);
  std::array<std::size_t, kCount> unknown;
  const std::size_t count = takeKnownResults(squares, kind, unknown);
  for (std::size_t i = 0; i < count; ++i) {
    for (const Word* leaf : leavesOf(store_->quartersOf(squares[unknown[i]]))) {
      __builtin_prefetch(leaf);
    }
  }
  std::array<LeafWords, kCount> middles;
  std::array<IdTable::Hash, kCount> hashes;
  const int generations = 1 << exponentAt(kLeafLevel + 1);
  for (std::size_t i = 0; i < count; ++i) {
    kernel_.run(leavesOf(store_->quartersOf(squares[unknown[i]])), generations, startsOdd_,
                middles[i].data());
    hashes[i] = adder_.announceLeaf(middles[i].data());
  }
  for (std::size_t i = 0; i < count; ++i) {
    const QuadId result = adder_.addLeaf(middles[i].data(), hashes[i]);
    store_->setResult(std::exchange(squares[unknown[i]], result), result, kind);
  }
}

template <std::size_t kCount>
void Stepper::advanceShared(std::array<QuadId, kCount>& squares,
                            std::span<const std::size_t> unknown, int level) {
  constexpr std::size_t kFirst = kCount == kFirstHalf ? 0 : kFirstHalf;
  const std::uint8_t kind = resultKindAt(level);
  std::array<Seams, kCount> seams;
  for (std::size_t i = 0; i < unknown.size(); ++i) {
    seams[i] = requestSeams(squares[unknown[i]], level);
  }
  const auto squareOf = [&](std::size_t i) { return squares[unknown[i]]; };
  // Each result is stored at once, since another thread may be about to need it.
  shareOut(unknown.size(), squareOf, [&](std::size_t i) {
    const QuadId id = squareOf(i);
    if (store_->resultKindOf(id) != kind) {
      path_[level].working = kFirst + unknown[i];
      store_->setResult(id, adder_.join(level - 1, compute(id, seams[i], level)), kind);
    }
    squares[unknown[i]] = store_->resultOf(id);
  });
}

template <std::size_t kCount>
void Stepper::advanceAll(std::array<QuadId, kCount>& squares, int level) {
  if (level == kLeafLevel + 1) {
    advanceSmallest(squares);
    return;
  }
  constexpr std::size_t kFirst = kCount == kFirstHalf ? 0 : kFirstHalf;
  Frame& frame = path_[level];
  std::memcpy(&frame.squares[kFirst], &squares, sizeof squares);
  const std::uint8_t kind = resultKindAt(level);
  std::array<std::size_t, kCount> unknown;
  const std::size_t count = takeKnownResults(squares, kind, unknown);
  if (count == 0) return;
  for (std::size_t i = 0; i < count; ++i) {
    for (const QuadId quarter : store_->quartersOf(squares[unknown[i]])) {
      __builtin_prefetch(&store_->node(quarter));
    }
  }
  if (isShared(level)) {
    advanceShared(squares, std::span(unknown).first(count), level);
    return;
  }
  std::array<Seams, kCount> seams;
  for (std::size_t i = 0; i < count; ++i) seams[i] = requestSeams(squares[unknown[i]], level);

  std::array<QuadAdder::Request, kCount> results;
  std::size_t done = 0;
  const auto keepResults = [&] {
    std::array<QuadId, kCount> guesses;
    for (std::size_t i = 0; i < done; ++i) guesses[i] = adder_.prepare(results[i]);
    for (std::size_t i = 0; i < done; ++i) {
      const QuadId result = adder_.fulfil(level - 1, results[i], guesses[i]);
      store_->setResult(std::exchange(squares[unknown[i]], result), result, kind);
    }
  };
  try {
    for (; done < count; ++done) {
      frame.working = kFirst + unknown[done];
      results[done] =
          adder_.request(level - 1, compute(squares[unknown[done]], seams[done], level));
    }
  } catch (const BrokenOff&) {
    keepResults();
    throw;
  }
  keepResults();
}

Quarters Stepper::compute(QuadId id, const Seams& seams, int level) {
  if (level >= kLeastCheckedLevel && mustBreakOff()) {
    lowestLevel_ = level;
    throw BrokenOff();
  }
  Nine nine = nineOf(id, seams, level);
  advanceAll(nine, level - 1);
  if (!hasSecondHalf(level)) return middlesOf(nine, level - 2);
  Quarters four = fourOf(nine, level - 1);
  advanceAll(four, level - 1);
  return four;
}

QuadId Stepper::resultOfTop() {
  startsOdd_ = order().startsOdd;
  lowestLevel_ = kLeastRootLevel;
  topLevel_ = order().top.level;
  std::array<QuadId, 1> top{order().top.id};
  advanceAll(top, topLevel_);
  return top[0];
}

void Stepper::forgetPath() {
  path_ = {};
  topLevel_ = 0;
}

double Stepper::shareDone() const {
  double share = 0;
  for (int level = lowestLevel_; level < topLevel_; ++level) {
    const Frame& frame = path_[level];
    const bool isSecond = frame.working >= kFirstHalf;
    const auto first = frame.squares.begin() + (isSecond ? kFirstHalf : 0);
    const auto withCellsBefore = [&](std::size_t end) {
      return static_cast<double>(
          std::count_if(first, frame.squares.begin() + end, [](QuadId id) { return id != 0; }));
    };
    share = (withCellsBefore(frame.working) + share) /
            std::max(withCellsBefore(isSecond ? kBothHalves : kFirstHalf), 1.0);
    if (hasSecondHalf(level + 1)) share = (share + (isSecond ? 1 : 0)) / 2;
  }
  return share;
}

std::vector<Quad> Stepper::squaresInUse() const {
  std::vector<Quad> squares;
  for (int level = std::max(lowestLevel_, kLeastRootLevel); level <= topLevel_; ++level) {
    for (const QuadId id : path_[level].squares) {
      squares.push_back({id, level});
      squares.push_back({store_->node(id).result, level - 1});
    }
  }
  return squares;
}

}  // namespace lifescope
