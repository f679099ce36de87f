#pragma once

#include "gpu/engine/gpu_tiles.h"
#include "gpu/engine/shader_sets.h"

namespace lifescope {

/// The shaders of one engine. Each set is compiled when it is first asked for, and is given out
/// only if it has passed its trial.
class EngineShaders {
 public:
  enum class Job {
    QuickStep,
    SingleStep,
    TripleStep,
    DeepStep,
    Probe,
    Counting,
    Halo,
    Sampling,  ///< At level 0. `samplingAt` gives the others.
  };

  static Job samplingAt(int level);

  /// `tiles` must outlive it, and is given the helpers as they come.
  EngineShaders(GpuTiles& tiles, std::shared_ptr<ShaderCompiler> compiler);

  /// `depth` is that of `Job::DeepStep`. Throws what `need` would if the rule's shaders are known
  /// to fail, and then nothing has changed.
  void setRule(const Rule& rule, int depth, bool hasWalls);
  const Rule& rule() const { return needs_.rule; }

  /// Whether the job's shaders are being compiled in the background. The first call begins that.
  bool isAwaiting(Job job);
  /// Waits for the job's shaders. Throws an `InputError` with `Cause::PastGpuLimit` if they fail.
  const Shaders& need(Job job);
  /// The same, but null if they fail.
  const Shaders* ifSound(Job job);
  /// Null until they are compiled, or if they fail. It never compiles them.
  const Shaders* ifAtHand(Job job);

  /// The time that the calling thread has spent compiling, trying and waiting for shaders.
  double seconds() const { return seconds_; }

 private:
  struct Held {
    std::optional<ShaderSet> set;
    ShaderCompiler::ShadersPointer shaders;
  };

  ShaderSet setFor(Job job) const;
  /// The first call for a job looks whether another engine has had its shaders compiled.
  Held& heldFor(Job job);
  void hold(Held& held, ShaderCompiler::ShadersPointer shaders);

  GpuTiles* tiles_;
  std::shared_ptr<ShaderCompiler> compiler_;
  ShaderNeeds needs_;
  int depth_ = 1;
  std::array<Held, static_cast<int>(Job::Sampling) + kSampleLevels> held_;
  double seconds_ = 0;
};

}  // namespace lifescope
