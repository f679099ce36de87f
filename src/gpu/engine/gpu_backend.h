#pragma once

#include "gpu/engine/engine_shaders.h"
#include "gpu/engine/gpu_probe.h"
#include "gpu/engine/gpu_queue.h"
#include "gpu/engine/gpu_sampler.h"

namespace lifescope {

/// What all engines of one GPU factory share.
struct GpuOptions {
  /// Keeps alive a context that was started for the factory. As the first member, it is destroyed
  /// last.
  std::shared_ptr<void> context;
  KernelShape shape;
  /// Whether `shape` is only a starting point, to be cut down for rules with large circuits.
  bool adaptsToRule = true;
  /// The deep kernel is compiled once so many tiles times generations are done or ahead.
  double workWorthDeepKernel = 0;
  Coord textureLimit = 0;
  std::shared_ptr<ShaderCompiler> compiler;
  int drawBuffers = 8;
  /// Keeps alive the `ShapeMeter`, if one is at work.
  std::shared_ptr<void> meter = {};
};

/// Tiles in two integer textures, advanced by shaders/step.frag, or until that is compiled by
/// step_quick.frag.
class GpuBackend final : public TileBackend {
 public:
  /// `lease` must already hold `bytesFor(setup, options)`.
  GpuBackend(const EngineSetup& setup, const GpuOptions& options, MemoryLease lease);

  /// The memory that a backend takes before any cell is written.
  static std::uint64_t bytesFor(const EngineSetup& setup, const GpuOptions& options);
  /// Whether the driver takes textures that large.
  static bool isPossible(const EngineSetup& setup, const GpuOptions& options);

  bool isPreparing() override;
  bool reserve(std::uint64_t slots) override;
  bool wouldShrinkTo(Slot slots) const override;
  bool shrink(const SlotList& kept) override;
  void updateDirectory(std::span<const Slot> changed) override { tiles_.updateDirectory(changed); }
  void store(int buffer, std::span<const Slot> slots, const Grid& row) override;
  void load(int buffer, std::span<const Slot> slots, Grid& row) override;
  std::unique_ptr<CellCopy> startCopy(int buffer, const SlotList& tiles) override;

  void setRule(const Rule& rule) override { setRule(rule, hasWalls_); }
  bool awaitsCompiler() override;
  int deepestPass(double workAhead) override;
  void fillHalo(int buffer, const SlotList& tiles) override;
  void step(int buffer, const Slice& tiles, int generations) override;

  void probe(int buffer, const Slice& tiles) override;
  std::optional<std::vector<TileFinding>> takeFindings(Deadline deadline) override;
  int probeLead() const override;

  void count(int buffer, const Slice& tiles) override;
  void requestTotals(int buffer) override;
  std::optional<TileTotals> takeTotals(Deadline deadline) override {
    return counts_.takeTotals(deadline);
  }
  int leastCountedLevel() const override { return kLeastCountedLevel; }
  bool sample(int buffer, const SampleWindow& window, SampleTarget& target) override;

  const WorkRate& rate() const override { return queue_.rate(); }
  bool hasRoomBy(Deadline deadline) override { return queue_.hasRoomBy(deadline); }
  void finish() override { gl::finish(); }
  EngineTimes times() const override { return {shaders_.seconds(), queue_.seconds()}; }

 private:
  using Job = EngineShaders::Job;
  static constexpr int kNoBuffer = -1;

  void setRule(const Rule& rule, bool hasWalls);
  bool canUnroll() const { return rule_->circuit() != nullptr; }
  std::size_t gateCount() const { return canUnroll() ? rule_->circuit()->gates.size() : 0; }
  /// An unrolled kernel, if it is ready. If it is not but `isWorthCompiling`, its compiling begins.
  const Shaders* tryToHave(Job kernel, bool isWorthCompiling);
  const Shaders& kernelFor(const Slice& tiles, int generations);

  GpuOptions options_;
  GpuTiles tiles_;
  EngineShaders shaders_{tiles_, options_.compiler};
  GpuCounts counts_{tiles_};
  GpuProbe probe_{tiles_};
  GpuSampler sampler_{tiles_, counts_};
  GpuQueue queue_;
  gl::Readback readback_;

  std::shared_ptr<const CompiledRule> rule_;
  int depth_ = 1;  ///< The most generations in a pass, under this rule.
  /// False under History until a wall is stored. No rule makes one, so until then the kernel need
  /// not look for them.
  bool hasWalls_;
  /// The tiles stepped under this rule in passes of one generation, and of three.
  double singleStepWork_ = 0;
  double tripleStepWork_ = 0;
  /// The buffer that the last pass wrote, if it was of several generations and the next will cover
  /// every tile too. Nobody asks for its births and deaths, and leaving them out halves what
  /// counting reads.
  int leaptInto_ = kNoBuffer;
  /// True from a probe until its findings are taken. They may put any tile to sleep, and its counts
  /// must then be complete.
  bool awaitsFindings_ = false;
};

}  // namespace lifescope
