#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <future>
#include <list>

#include "gpu/engine/gpu_type.h"
#include "gpu/engine/kernel/kernel_source.h"

namespace lifescope {

/// The programs of a `ShaderSet`, once they are compiled and tried.
struct Shaders {
  using ProgramPointer = std::shared_ptr<const gl::Program>;

  ProgramPointer kernel;  ///< The program of `ShaderSet::kernel`, if there is one.
  std::array<ProgramPointer, kHelperCount> helpers;  ///< Null for those that the set lacks.
  /// Why they must not be used, worded as an `Error` is. Empty if they are sound.
  std::string failure;
};

/// Shaders that do one job together.
struct ShaderSet {
  /// Sets of one queue are compiled in turn. The last two queues share a context, and otherwise
  /// none waits for another.
  enum class Queue {
    Unrolled,  ///< Kernels that take seconds, and that a run can do without.
    Rule,      ///< What a rule's first generation needs.
    Helpers,   ///< What it takes to count and sample cells.
    Picture,   ///< The renderer's.
  };

  Queue queue = Queue::Helpers;
  KernelSpec spec;  ///< What the helpers are made for.
  /// The one program that is no `Helper`: a rule's step or probe, or a shader of the renderer.
  std::optional<gl::ProgramSource> kernel;
  std::vector<Helper> helpers;
  /// Has them do their job on a small grid, in any context, and gives whether the result is right.
  /// That also ends the compiling, which many drivers leave until the first draw.
  std::function<bool(const Shaders&)> passTrial;
  bool isKeptForGood = false;  ///< Whether the compiler keeps it even when nobody uses it.

  /// The helpers in order, and then the kernel.
  std::vector<gl::ProgramSource> sources() const;
};

/// Compiles, tries and keeps the shaders of the engines and renderers of one context.
class ShaderCompiler {
 public:
  using ShadersPointer = std::shared_ptr<const Shaders>;

  /// It compiles in the background as far as `settings` allow, and otherwise when it is asked.
  explicit ShaderCompiler(const GpuSettings& settings = {});

  bool hasSeenFailure() const {
    return std::ranges::any_of(newestFirst_,
                               [](const auto& entry) { return !entry.second->failure.empty(); });
  }
  /// Null unless the set has been compiled.
  ShadersPointer find(const ShaderSet& set);
  /// Whether the set is still to be compiled in the background. The first call begins that.
  bool isAwaiting(const ShaderSet& set);
  /// Waits for the set, or compiles it.
  ShadersPointer get(const ShaderSet& set);

 private:
  using Sources = std::vector<gl::ProgramSource>;

  /// Compiles one set at a time.
  struct Lane {
    SharedContext context;
    ShaderSet set;
    std::vector<gl::SubmittedProgram> submitted;
    Clock::time_point lastPoll;
    int pollsInRow = 0;
    std::future<ShadersPointer> job;

    bool isBusy() const { return job.valid() || !submitted.empty(); }
    /// Whether the set should be collected now. Each call counts as a poll.
    bool hasEnded();
  };

  Lane& laneOf(const ShaderSet& set) { return lanes_.at(static_cast<std::size_t>(set.queue)); }
  void begin(Lane& lane, const ShaderSet& set) const;
  /// Waits for what `lane` is at work on, and keeps it.
  void collect(Lane& lane);
  void keep(const ShaderSet& set, ShadersPointer shaders);

  std::list<std::pair<Sources, ShadersPointer>> newestFirst_;
  std::vector<ShadersPointer> keptForGood_;
  bool leavesItToDriver_;
  std::function<void(const std::string&)> onFailure_;
  std::array<Lane, 4> lanes_;
};

}  // namespace lifescope
