#pragma once

#include "life/engine/hashlife/step_worker.h"

namespace lifescope {

/// Gosper's HashLife, as one thread does it.
///
/// Nothing travels faster than a cell a generation, so a square of side 2^L decides its middle half
/// for 2^(L-2) generations. That middle is the square's result. It is found from smaller results:
/// nine overlapping squares of half the side are advanced by half the time, their results are put
/// together as four, and those are advanced by the other half. A store holds each square once, with
/// its result, so whatever recurs in space or time is worked out once. For a shorter step, the
/// large squares leave out the second half, and just take the middle of their nine results.
///
/// Square by square, that would spend most of its time waiting for memory. So the recursion is on
/// *batches* of squares of one level. Each stage is done for the whole batch before the next, and
/// asks in advance for what the next will read. The smaller squares that a batch lacks results for
/// make the batches of the level below.
///
/// A step can be broken off at any time, when its deadline comes or the store is full. It is taken
/// up again by starting from the top, where all that was finished is found among the results. The
/// squares on the way down are noted in `path_`, so that they outlive a collection of garbage.
class Stepper final : public StepWorker {
 public:
  /// `store` must outlive it, and hold no results of another rule.
  Stepper(QuadStore& store, const Rule& rule) : StepWorker(store, rule) {}

  double shareDone() const override;
  std::vector<Quad> squaresInUse() const override;
  void forgetPath() override { topLevel_ = 0; }
  std::size_t mostThreads() const override;

 protected:
  QuadId resultOfTop() override;

 private:
  static constexpr std::size_t kMostInBatch = 64;
  static_assert(5 * kMostInBatch <= QuadAdder::kMostRequests);

  /// The results that a batch needs for one half of its time.
  struct Half {
    QuadId firstOfBatch = 0;  ///< By this the batch is known again after a break.
    std::size_t unknown = 0;  ///< How many were unknown before any break.
    std::size_t left = 0;
    std::size_t inWork = 0;
  };

  /// How far the batch of the level above has come.
  struct Frame {
    std::size_t squareCount = 0;
    bool isInSecondHalf = false;
    std::array<Half, 2> halves;
  };

  /// The squares of a frame.
  struct Lists {
    /// The five seams of each square of the batch, then the four quarters of each, and then the
    /// four squares of each one's second half.
    std::array<QuadId, 13 * kMostInBatch> squares;
    std::array<QuadId, 9 * kMostInBatch> unknown;
  };

  std::uint8_t resultKindAt(int level) const;
  /// Gives a result to each of `squares`, which are the last in the lists of their level.
  void advanceHalf(std::span<const QuadId> squares, int level, QuadId firstOfBatch);
  /// Those of the squares that have no result. Few are listed twice.
  std::span<QuadId> listUnknown(std::span<const QuadId> squares, int level);
  void advanceShared(std::span<QuadId> unknown, int level, Half& half);
  void advanceBatch(std::span<const QuadId> batch, int level);
  void advanceSmallest(std::span<const QuadId> batch);
  void setIdle(bool isIdle);

  bool startsOdd_ = false;
  std::size_t mostInBatch_ = kMostInBatch;
  std::size_t resultsSinceClock_ = 0;
  /// Recent lists of unknown squares that were not empty, and the squares in them.
  std::size_t recentLists_ = 0;
  std::size_t recentlyListed_ = 0;
  bool isIdle_ = false;  ///< Whether it is in a batch that another thread has taken too.
  int topLevel_ = 0;     ///< Of the highest frame in use.
  int lowestLevel_ = 1;  ///< Of the lowest.
  std::array<Frame, kMostLevels> path_;  ///< By the level of their squares, as are the lists.
  /// By the low bits of its number, where a square was last put in a list of unknown ones.
  std::array<std::uint16_t, 1024> placeInList_{};
  std::array<QuadAdder::Request, 5 * kMostInBatch> requests_;
  std::array<Lists, kMostLevels> lists_;
};

}  // namespace lifescope
