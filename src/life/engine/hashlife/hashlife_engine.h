#pragma once

#include "life/core/memory_budget.h"
#include "life/engine/cpu/workers.h"
#include "life/engine/hashlife/hashlife_type.h"
#include "life/engine/hashlife/stepper_team.h"
#include "life/engine/hashlife/stream_judge.h"
#include "life/engine/hashlife/stream_run.h"
#include "life/engine/synchronous_engine.h"
#include "life/quadtree/tree_reading.h"

namespace lifescope {

/// The plane as one quadtree, advanced in steps of 2^n generations by a `StepperTeam`, or where
/// streams of ships pass each other by a `StreamStepper`.
class HashLifeEngine final : public SynchronousEngine, public TreeSource, public TreeEditor {
 public:
  HashLifeEngine(const EngineSetup& setup, MemoryLease lease, unsigned mostThreads = workerCount());
  HashLifeEngine(const HashLifeEngine&) = delete;
  HashLifeEngine& operator=(const HashLifeEngine&) = delete;
  ~HashLifeEngine() override = default;
  /// The least memory with which an engine can make a step.
  static std::uint64_t bytesFor(const EngineSetup& setup);

  std::vector<Rect> pieces() const override { return piecesIn(kPlane); }
  Grid read(const Rect& rect) const override { return readTree(view(), rect); }
  std::vector<Rect> piecesIn(const Rect& clip) const override {
    return piecesOfTree(view(clip), count());
  }
  Rect boundsIn(const Rect& clip) const override { return boundsOfTree(view(clip), count()); }
  std::optional<TreeView> tree() const override { return view(); }
  std::uint64_t cellsInPieces() const override { return count().tiles * kTileSide * kTileSide; }
  std::uint64_t copyBytes() const override { return copyBytes_; }

  void reserve(std::span<const Rect> /*pieces*/) override {}
  void write(const Grid& cells) override;
  Task<> fill(const CellSource& cells) override { return editTree({}, cells, Blend::Overlay); }
  TreeEditor* treeEditor() override { return this; }
  Task<> editTree(Rect clearedArea, const CellSource& cells, Blend blend) override;
  Task<> resumeWith(const CellSource& cells, Generation generation) override;
  void setRule(const Rule& rule) override;

  Generation suitableStep(Generation due) const override { return std::bit_floor(due); }
  double unfinishedGenerations() const override { return unfinished_; }
  Summary summary() const override;
  void sample(const SampleWindow& window, SampleTarget& target) const override;
  std::unique_ptr<CellCopy> startCopy() const override;

  /// How often it has collected garbage.
  std::uint64_t collections() const { return collections_; }
  std::uint64_t sharedSteps() const { return team_.sharedSteps(); }
  bool followsStreams() const { return streams_.has_value(); }

 protected:
  void advanceTo(Generation end, Deadline deadline, Counting counting) override;

 private:
  /// Between steps, garbage is collected from this size on, however large the budget.
  static constexpr std::uint64_t kLeastTidiedBytes = 512 << 20;

  /// A step that is under way.
  struct Step {
    int exponent = 0;
    double seconds = 0;
    int restarts = 0;  ///< How often a collection has cost the `StreamStepper` its work.
  };

  TreeView view(const Rect& clip = kPlane) const { return {&store_, root_.id, root_.level, clip}; }
  QuadCount count() const { return counts_.ofRoot(root_); }
  bool startsOdd() const { return generation() % 2 == 1 && rule_.alternates(); }
  /// Gives up the step that is under way.
  void dropStep();
  void noteChange();
  /// The next step on the way through the generations that are `left`. It first collects garbage,
  /// if due.
  Step beginStep(Generation left);
  /// Takes the step under way as far as `deadline`, and gives whether it is whole.
  bool continueStep(Step& step, Deadline deadline);
  /// Works once with the stepper that suits, until that breaks off. It may shorten the step.
  std::optional<Quad> workOn(Step& step, Deadline deadline);
  std::optional<Quad> workOnStreams(Step& step, Deadline deadline);
  bool usesStreams(const Step& step) const {
    return streams_ && step.exponent >= StreamJudge::kLeastExponent;
  }
  /// Begins or ends the use of a `StreamStepper`, if it is time to look at the cells again.
  void lookForStreams(Generation left);
  void dropStreams();
  std::uint64_t bytesBesideStore() const;
  void chooseStride(const Step& last, Counting counting);
  /// Finds out whether cells that have come back are still, or repeat each two generations.
  void lookForRest();
  /// Makes room for the stepper, by growing or else by collecting garbage. Throws if neither helps.
  void makeRoom();
  bool tryToGrow();
  /// The present root, the last, and then what the step under way needs.
  std::vector<Quad> rootsInUse() const;
  /// Takes what `rootsInUse` gave, and gives it back as it is numbered afterwards.
  std::vector<Quad> collect(QuadStore::Results results, std::vector<Quad> roots);

  MemoryLease lease_;
  QuadStore store_;
  mutable QuadCounts counts_;
  unsigned mostThreads_;
  Rule rule_;
  std::uint64_t helperBytes_;
  StepperTeam team_;
  std::optional<StreamRun> streams_;
  StreamJudge judge_;
  Quad root_;
  std::optional<Quad> lastRoot_;  ///< The root before the last step, if that was one generation.
  bool hasMarks_;
  std::optional<Step> step_;
  double unfinished_ = 0;
  int stride_ = 0;            ///< The exponent of the longest step to take next.
  bool hasComeBack_ = false;  ///< Whether the last step left the cells as they were.
  bool hasLookedForRest_ = false;
  bool isStill_ = false;
  bool isQuiet_ = false;
  /// The size of a copy of the cells, when that was last known.
  mutable std::uint64_t copyBytes_ = 0;
  std::uint64_t tidyAbove_ = kLeastTidiedBytes;
  std::uint64_t collections_ = 0;
};

}  // namespace lifescope
