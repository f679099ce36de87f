#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "life/engine/tiled/activity.h"
#include "life/engine/tiled/tile_counts.h"

namespace lifescope {

/// All that the GPU and the CPU engine share: which tiles to compute, in passes of what length, and
/// when to probe and count. The backend holds the cells and runs the kernel.
class TiledEngine final : public Engine {
 public:
  TiledEngine(const EngineSetup& setup, std::unique_ptr<TileBackend> backend);

  std::vector<Rect> pieces() const override;
  Grid read(const Rect& rect) const override;
  std::uint64_t cellsInPieces() const override {
    return activity_.occupiedCount() * kTileSide * kTileSide;
  }
  Task<> fill(const CellSource& cells) override;
  void reserve(std::span<const Rect> pieces) override;
  void write(const Grid& cells) override;
  void setRule(const Rule& rule) override;
  bool awaitsCompiler() override { return backend_->awaitsCompiler(); }
  Generation advance(Generation generations, Deadline deadline, Counting counting) override;
  Generation suitableStep(Generation due) const override {
    return due % 2 == 0 && isPassCostly() ? due - 1 : due;
  }
  void finish() override { backend_->finish(); }
  EngineTimes times() const override { return backend_->times(); }
  std::vector<Summary> takeSummaries(Deadline deadline) override {
    return counts_.takeArrived(deadline);
  }
  Summary summary() const override { return counts_.waitFor(buffer(), facts()); }
  std::vector<Rect> busyPlaces() const override;
  void sample(const SampleWindow& window, SampleTarget& target) const override;
  std::unique_ptr<CellCopy> startCopy() const override;

  // The next three let tests see what the cells cannot show: that work and memory are saved.
  /// How many tiles the next pass would compute.
  std::size_t activeTiles() const { return activity_.activeCount(); }
  Slot slotCount() const { return backend_->directory().slotCount(); }
  /// Whether a pass is half done.
  bool isMidway() const { return pass_.has_value(); }

 private:
  /// The way from one whole generation to a later one. Each stage goes through the active tiles,
  /// and the new generation shows only when the last is done.
  struct Pass {
    enum class Stage { Step, Probe, Count, Done };

    int generations = 1;
    bool probes = false;
    bool counts = false;
    bool isInterruptible = true;
    Stage stage = Stage::Step;
    std::size_t tilesDone = 0;
  };

  /// One call of `advance`.
  struct Run {
    Generation wanted;
    Deadline deadline;
    Counting counting;
    Generation done = 0;
    bool hasWorked = false;
    bool owesCount = false;  ///< Whether the generation reached must yet be counted.
  };

  const TileLayout& layout() const { return backend_->layout(); }
  int buffer() const { return static_cast<int>(generation_ % 2); }
  TileCounts::Facts facts() const;
  /// The whole tiles of `row`, which is one tile high and counts from the origin.
  Grid loadRow(const Rect& row) const;
  /// Replaces the cells of `part`, which lies in one row of tiles and counts from the origin.
  void writeRow(const Grid& cells, const Rect& part);
  Task<> fillFrom(const FrozenTiles& frozen);
  /// Notes that a tile which is awake is about to be stored, and gives its slot.
  Slot slotToStore(Point tile);
  void noteChange();

  /// Whether even a pass of one generation takes a good part of a frame.
  bool isPassCostly() const;
  void runPasses(Run& run);
  /// The generations of the longest pass that may start now, on the way to so many more
  /// generations.
  int longestPass(Generation generations);
  /// The next pass, or none if the run must end here.
  std::optional<Pass> planPass(const Run& run);
  void runSlice(Pass& pass, Deadline deadline);
  void commit(const Pass& pass, Run& run);

  std::unique_ptr<TileBackend> backend_;
  bool alternates_;
  Generation generation_;
  mutable TileCounts counts_;
  Activity activity_;
  std::optional<Pass> pass_;
  /// A failure that the next `advance` throws, since the last had generations to report first.
  std::exception_ptr failure_;
  bool otherBufferIsLastGeneration_ = false;
};

}  // namespace lifescope
