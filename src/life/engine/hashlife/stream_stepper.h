#pragma once

#include "life/engine/hashlife/step_worker.h"
#include "life/engine/hashlife/stream_memory.h"

namespace lifescope {

/// HashLife for streams of ships that pass each other, after Adam P. Goucher's StreamLife.
///
/// Where two streams fly opposite ways, a `Stepper` meets each stretch of one beside each stretch
/// of the other, and nothing ever recurs. So here a square has two layers: the second holds the
/// ships that fly against a chosen drift, and the first all else. The recursion is the same. At its
/// bottom the layers are run together, and the result is sorted into layers again.
///
/// The gain is at squares where each layer is only ships. Such a layer has a track: its result if
/// it were alone, and all lanes that its cells or their neighbours touch on the way. If two tracks
/// have no lane in common, no cell ever sees both layers, so their results together are the
/// square's. That holds under any rule, and wherever the sorting has put a cell.
///
/// A step is broken off and taken up again as a `Stepper`'s is, but its results do not outlive a
/// collection of garbage. It must be of at least 8 generations, and the rule must not alternate.
class StreamStepper final : public StepWorker {
 public:
  /// `store` and `memory` must outlive it. The store's own results are left as they are.
  StreamStepper(QuadStore& store, const Rule& rule, StreamMemory& memory, Point drift)
      : StepWorker(store, rule), memory_(&memory), drift_(drift) {}

  double shareDone() const override { return shareDone_; }
  void forgetPath() override { nextLanes_ = endOfLanes_ = 0; }
  std::size_t mostThreads() const override { return memory_->mostThreads(); }

 protected:
  QuadId resultOfTop() override;

 private:
  /// What stands for the lanes of a layer that is not only ships, and so has no track.
  static constexpr QuadId kNoTrack = 0;
  static constexpr QuadId kNoLanes = 1;

  using Seams = std::array<QuadAdder::Request, 5>;

  struct Track {
    QuadId result = 0;
    QuadId lanes = kNoTrack;  ///< A place in the memory. Lanes count from the square's corner.
  };

  StreamMemory::Key keyOf(const Layers& square, int level) const {
    return {square, static_cast<std::uint32_t>(1 + exponentAt(level))};
  }
  StreamMemory::Key keyOfTrack(QuadId id, std::size_t layer, int level) const;
  void remember(const StreamMemory::Key& key, const Layers& answer);
  std::int32_t laneOf(Point cell) const;
  void checkLimits(int level);
  /// The overlapping squares of half the side.
  Nine nineOf(QuadId id, const Seams& seams, int level);
  Seams seamsOf(QuadId id, int level) const;
  /// What `requestFour` asks for.
  Quarters fourOf(const Nine& nine, int level);
  /// Calls `advance(i)` for each i below `count`, but last for those that other threads have taken.
  /// The node `markOf(i)` bears the mark.
  template <typename MarkOf, typename Advance>
  void shareOut(std::size_t count, int level, MarkOf markOf, Advance advance);
  /// The numbers below `count`, in the order in which this thread takes squares of `level`.
  std::array<std::size_t, 9> turnsFor(std::size_t count, int level) const;

  /// Replaces the squares, which are of `level`, with their results.
  template <std::size_t kCount>
  void advanceAll(std::array<QuadId, kCount>& first, std::array<QuadId, kCount>& second, int level);
  void prefetchFor(const Layers& square, int level) const;
  Layers resultOf(const Layers& square, int level);
  /// The result of a square whose layers pass each other; empty if they may not.
  std::optional<Layers> resultApart(const Layers& square, int level);
  Layers compute(const Layers& square, int level);
  Layers computeSmallest(const Layers& square);
  QuadId merged(const Layers& square, int level);

  Track trackOf(QuadId id, std::size_t layer, int level);
  Track computeTrack(QuadId id, std::size_t layer, int level);
  Track computeSmallestTrack(QuadId id, std::size_t layer);
  QuadId keep(const LaneSet& lanes);

  StreamMemory* memory_;
  Point drift_;
  QuadId nextLanes_ = 0;  ///< The places that this thread has taken.
  QuadId endOfLanes_ = 0;
  unsigned added_ = 0;
  unsigned checks_ = 0;
  double shareDone_ = 0;
};

}  // namespace lifescope
