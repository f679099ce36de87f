#pragma once

#include <atomic>
#include <vector>

#include "life/core/clock.h"
#include "life/engine/hashlife/leaf_kernel.h"
#include "life/quadtree/quad_adder.h"

namespace lifescope {

/// One step, as all threads that work on it see it.
struct StepOrder {
  Quad top;  ///< The square whose result is wanted.
  int exponent = 0;
  bool startsOdd = false;
  Deadline deadline;
  bool isShared = false;
  /// Whether memory is so short that the step should hold on to as few squares as it can.
  bool isCramped = false;
  /// Set by the first thread that has the result or breaks off, and then the others break off.
  std::atomic<bool> isOver = false;
  /// How many threads have found no squares of their own.
  std::atomic<int> idleThreads = 0;
};

/// One thread's part in a step of HashLife. A subclass has the recursion, and this class the ways
/// in which that takes squares apart, breaks off, and shares its work.
///
/// Threads share a step by all starting from the top. Each marks the large squares that it
/// takes, and passes over those that others have marked. When only such are left, it goes into
/// them, and finds the smaller squares there that are still free. So no thread ever waits for
/// another, and the worst that can happen is that two work out the same result.
class alignas(64) StepWorker {
 public:
  /// The store must have room for so many more squares, or the step is broken off.
  static constexpr std::size_t kRoomNeeded = 1024;

  StepWorker(const StepWorker&) = delete;
  StepWorker& operator=(const StepWorker&) = delete;
  virtual ~StepWorker() = default;

  /// The result of the order's square; empty if the step was broken off. The threads of one step
  /// have different seats, from 0 up.
  std::optional<QuadId> work(StepOrder& order, std::size_t seat);
  /// A rough share of the step that was broken off. It means something only in seat 0.
  virtual double shareDone() const = 0;
  /// The squares of that step which hold its work so far, and their results.
  virtual std::vector<Quad> squaresInUse() const { return {}; }
  /// Call it when the store has numbered its squares anew.
  virtual void forgetPath() {}
  /// How many threads may work as this one does, or are worth it on such work as it has seen.
  virtual std::size_t mostThreads() const = 0;

 protected:
  /// Leaves the recursion. It never gets further than `work`.
  using BrokenOff = QuadAdder::StoreIsFull;
  static constexpr int kMostLevels = 68;

  /// Squares in three rows of three.
  using Nine = std::array<QuadId, 9>;

  /// Marks squares as taken while it lives. Marks only steer the threads, so a wrong one does no
  /// harm.
  class TakenMarks {
   public:
    TakenMarks(QuadStore& store, std::span<const QuadId> ids) : store_(&store), ids_(ids) {
      set(true);
    }
    TakenMarks(const TakenMarks&) = delete;
    TakenMarks& operator=(const TakenMarks&) = delete;
    ~TakenMarks() { set(false); }

   private:
    void set(bool isTaken) {
      for (const QuadId id : ids_) store_->setTaken(id, isTaken);
    }

    QuadStore* store_;
    std::span<const QuadId> ids_;
  };

  /// `store` must outlive it.
  StepWorker(QuadStore& store, const Rule& rule) : store_(&store), adder_(store), kernel_(rule) {}

  virtual QuadId resultOfTop() = 0;
  bool mustBreakOff(bool looksAtClock) const;
  StepOrder& order() const { return *order_; }
  /// The exponent of the generations in the result of a square of `level`.
  int exponentAt(int level) const { return std::min(exponent_, level - 2); }
  bool hasSecondHalf(int level) const { return exponent_ >= level - 2; }
  bool isShared(int level) const { return level >= leastSharedLevel_; }

  /// Neighbouring squares have many parts in common, so each thread starts at another place.
  template <typename Item>
  void putInOwnOrder(std::span<Item> items) const {
    if (items.empty()) return;
    if (seat_ % 2 == 1) std::ranges::reverse(items);
    const std::size_t first = seat_ / 2 * (items.size() / 2 + 1) % items.size();
    std::rotate(items.begin(), items.begin() + first, items.end());
  }

  /// Fills the requests for the five of the nine overlapping squares that are not quarters: north,
  /// west, middle, east, south.
  void requestSeams(QuadId id, int level, QuadAdder::Request* seams) const {
    const QuadNode* nodes = store_->nodes();
    const Quarters& corners = nodes[id].quarters;
    const Halves nw = Halves::of(nodes[corners[0]].quarters);
    const Halves ne = Halves::of(nodes[corners[1]].quarters);
    const Halves sw = Halves::of(nodes[corners[2]].quarters);
    const Halves se = Halves::of(nodes[corners[3]].quarters);
    const auto between = [](std::uint64_t west, std::uint64_t east) {
      return west >> 32 | east << 32;
    };
    const std::uint64_t above = between(nw.south, ne.south);
    const std::uint64_t below = between(sw.north, se.north);
    seams[0] = adder_.request(level - 1, {between(nw.north, ne.north), above});
    seams[1] = adder_.request(level - 1, {nw.south, sw.north});
    seams[2] = adder_.request(level - 1, {above, below});
    seams[3] = adder_.request(level - 1, {ne.south, se.north});
    seams[4] = adder_.request(level - 1, {below, between(sw.south, se.south)});
  }

  /// Fills the requests for the four overlapping squares of `level` that nine of the level below
  /// make.
  void requestFour(const Nine& nine, int level, QuadAdder::Request* four) const {
    const auto pairAt = [&](std::size_t i) { return Halves::pair(nine[i], nine[i + 1]); };
    four[0] = adder_.request(level, {pairAt(0), pairAt(3)});
    four[1] = adder_.request(level, {pairAt(1), pairAt(4)});
    four[2] = adder_.request(level, {pairAt(3), pairAt(6)});
    four[3] = adder_.request(level, {pairAt(4), pairAt(7)});
  }

  /// The middle halves of those four. `level` is that of the nine, and of the middles.
  Quarters middlesOf(const Nine& nine, int level) {
    Quarters middles;
    std::ranges::transform(std::array{0, 1, 3, 4}, middles.begin(), [&](int first) {
      const Quarters group{nine[first], nine[first + 1], nine[first + 3], nine[first + 4]};
      if (level > kLeafLevel) {
        return adder_.join(level,
                           {store_->quartersOf(group[0])[3], store_->quartersOf(group[1])[2],
                            store_->quartersOf(group[2])[1], store_->quartersOf(group[3])[0]});
      }
      LeafWords middle;
      kernel_.run(leavesOf(group), 0, false, middle);
      return adder_.addLeaf(middle.data());
    });
    return middles;
  }

  FourLeaves leavesOf(const Quarters& quarters) const {
    return {store_->leaf(quarters[0]), store_->leaf(quarters[1]), store_->leaf(quarters[2]),
            store_->leaf(quarters[3])};
  }

  QuadStore* store_;
  QuadAdder adder_;
  LeafKernel kernel_;

 private:
  StepOrder* order_ = nullptr;
  int exponent_ = 0;
  int leastSharedLevel_ = kMostLevels;
  std::size_t seat_ = 0;
};

}  // namespace lifescope
