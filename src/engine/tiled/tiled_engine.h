#pragma once

#include <array>
#include <exception>
#include <memory>
#include <optional>

#include "engine/tiled/activity.h"
#include "engine/tiled/tile_summaries.h"

namespace lifescope {

/// All that the GPU and the CPU engine share: which tiles to compute, in slices of what size, and
/// what is known of the result. The backend holds the cells and runs the kernel.
class TiledEngine final : public Engine {
 public:
  TiledEngine(const EngineSetup& setup, std::unique_ptr<TileBackend> backend);

  std::vector<Rect> pieces() const override;
  Grid read(const Rect& rect) const override;
  void write(const Grid& cells) override;
  void setRule(const Rule& rule) override;
  Generation advance(Generation generations, Deadline deadline) override;
  bool isMidway() const override { return pass_.has_value(); }
  void prepare(Generation generations) override;
  void expectSummaries() override { expectsSummaries_ = true; }
  Summary summary() const override;
  std::vector<Rect> busyPlaces() const override;
  void sample(const SampleWindow& window, const gl::Texture& target) const override;

  /// How many tiles the next pass would compute.
  std::size_t activeTiles() { return activity_.tiles().size(); }

 private:
  /// The way from one whole generation to a later one. Each stage goes through the active tiles.
  struct Pass {
    enum class Stage { Probe, Step, Summarise };

    int generations = 1;
    Stage stage = Stage::Step;
    std::size_t tilesDone = 0;
    bool wasInterrupted = false;
  };

  const TileLayout& layout() const { return backend_->layout(); }
  const TileSummaries& currentSummaries() const;
  Grid loadTiles(const Rect& cells) const;
  void noteChange(const Rect& cells);

  /// Adds to `done` as each pass is completed.
  void runPasses(Generation generations, Deadline deadline, Generation& done);
  Pass planPass(Generation generations) const;
  void runSlice(Pass& pass, std::size_t mostTiles);
  /// Gives whether the pass is complete.
  bool endStage(Pass& pass);
  void commit(const Pass& pass);

  std::unique_ptr<TileBackend> backend_;
  bool alternates_;
  int buffer_;  ///< The one that holds the current generation.
  Activity activity_;
  mutable std::array<TileSummaries, 2> summaries_;
  mutable std::optional<Summary> summary_;

  std::optional<Pass> pass_;
  std::vector<SquareMask> restless_;
  std::size_t sliceTiles_ = 512;  ///< Adjusted so that a slice takes a few milliseconds.
  std::exception_ptr failure_;    ///< Held back by a call that had generations to report.
  bool expectsSummaries_ = false;
  bool otherBufferIsLastGeneration_ = false;
};

}  // namespace lifescope
