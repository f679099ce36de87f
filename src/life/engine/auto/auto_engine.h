#pragma once

#include "life/engine/auto/auto_type.h"
#include "life/engine/auto/engine_chooser.h"
#include "life/quadtree/tree_view.h"

namespace lifescope {

/// Runs a world in whichever engine an `EngineChooser` finds fastest, and in another when one runs
/// out of memory. It moves the cells only inside `advance`, a slice at a time.
class AutoEngine final : public Engine, public TreeSource {
 public:
  using Candidates = std::vector<std::shared_ptr<LazyFactory>>;

  /// `favourite` is a place in `candidates`. Throws the first one's refusal if none can run
  /// `setup`.
  AutoEngine(const EngineSetup& setup, Candidates candidates, std::optional<std::size_t> favourite);

  const EngineFactory& factoryAtWork() const { return candidates_[chooser_.current()]->get(); }
  /// How often the cells have moved to another engine, whose hashes differ.
  std::uint64_t moves() const { return moves_; }
  /// Why the driver cannot run this world in the favourite engine. Empty if nothing says so.
  const std::string& driverLimit() const { return driverLimit_; }

  std::vector<Rect> pieces() const override { return engine_->pieces(); }
  Grid read(const Rect& rect) const override;
  std::vector<Rect> piecesIn(const Rect& clip) const override { return engine_->piecesIn(clip); }
  Rect boundsIn(const Rect& clip) const override { return engine_->boundsIn(clip); }
  std::optional<TreeView> tree() const override { return treeOf(*engine_); }
  std::uint64_t cellsInPieces() const override { return engine_->cellsInPieces(); }
  std::uint64_t copyBytes() const override { return engine_->copyBytes(); }

  void reserve(std::span<const Rect> pieces) override { toChange().reserve(pieces); }
  void write(const Grid& cells) override { toChange().write(cells); }
  Task<> fill(const CellSource& cells) override;
  /// An edit follows, so this drops what Auto has learned about the cells.
  TreeEditor* treeEditor() override { return toChange().treeEditor(); }
  void setRule(const Rule& rule) override;

  bool awaitsCompiler() override { return engine_->awaitsCompiler(); }
  Generation advance(Generation generations, Deadline deadline, Counting counting) override;
  Generation suitableStep(Generation due) const override { return engine_->suitableStep(due); }
  double unfinishedGenerations() const override { return engine_->unfinishedGenerations(); }
  void finish() override { engine_->finish(); }
  EngineTimes times() const override;
  std::vector<Summary> takeSummaries(Deadline deadline) override;
  Summary summary() const override;
  std::vector<Rect> busyPlaces() const override { return engine_->busyPlaces(); }
  void sample(const SampleWindow& window, SampleTarget& target) const override {
    engine_->sample(window, target);
  }
  std::unique_ptr<CellCopy> startCopy() const override { return engine_->startCopy(); }

 private:
  /// Cells on their way to another engine.
  struct Move {
    std::size_t to;
    Task<> task;
    double seconds = 0;
  };

  bool learns(std::size_t candidate) const {
    return candidates_[candidate]->type().forAuto->learns;
  }
  /// Each bit plane counts, since it takes as long to move and to run.
  double tilesIn(const Engine& engine) const {
    return static_cast<double>(engine.cellsInPieces()) / (kTileSide * kTileSide) *
           setup_.rule.planes();
  }
  double tiles() const { return tilesIn(*engine_); }
  /// The candidates that may be able to run the world, in the order in which they are fallen back
  /// on.
  std::vector<std::size_t> fallbacks() const;
  /// An empty engine. Null if the candidate cannot be started or is of no use, which excludes it.
  std::unique_ptr<Engine> tryToCreate(std::size_t candidate);
  void noteRefusal(const InputError& refusal);
  /// Drops what a change to the cells would outdate, and gives the engine to change.
  Engine& toChange();
  Task<> moveCells(std::size_t to);
  /// Gives whether the move has ended. One that fails leaves the cells where they were.
  bool continueMove(Deadline deadline);
  /// Begins a move to the next of `refuges_`, or throws `outgrown_` if there is none.
  void seekRefuge();
  /// Gives what `work` gives, and counts its time as part of the next `advance`.
  template <typename Work>
  auto asPartOfRun(Work work) const;

  EngineSetup setup_;  ///< With the present rule and generation.
  Candidates candidates_;
  std::optional<std::size_t> favourite_;
  EngineChooser chooser_;
  std::unique_ptr<Engine> engine_;
  /// The learner, with all that it has learned, while another engine is timed.
  std::unique_ptr<Engine> parked_;
  std::optional<Move> move_;
  std::uint64_t moves_ = 0;
  std::string driverLimit_;
  std::exception_ptr outgrown_;       ///< Why the present engine could go no further.
  std::vector<std::size_t> refuges_;  ///< The candidates that have yet to be offered its cells.
  Generation outgrownAt_ = kMaxGeneration;
  std::vector<Summary> leftOver_;  ///< The counts that an engine had begun when the cells left it.
  EngineTimes earlierTimes_;       ///< Of all engines before the present one.
  /// Spent on counting and reading since the last `advance`, which is part of what an engine costs.
  mutable double secondsLooking_ = 0;
  bool isRunning_ = false;  ///< Whether `advance` has been called since the last change.
};

}  // namespace lifescope
