#pragma once

#include <functional>
#include <future>

#include "gl/program_cache.h"

namespace lifescope {

/// Runs `work` on the calling thread, in a second context that shares the first one's programs.
using SharedContext = std::function<void(const std::function<void()>& work)>;

/// Compiles and keeps the shaders of all engines of one factory.
class KernelCompiler {
 public:
  using ProgramPointer = std::shared_ptr<const gl::Program>;
  /// Draws once with a new program, since drivers finish compiling only then.
  using FirstDraw = std::function<void(const gl::Program&)>;

  /// With no `sharedContext`, everything is compiled by the caller. `afterFirstSlowJob` is run
  /// once, wherever the first slow shader is compiled.
  explicit KernelCompiler(SharedContext sharedContext, std::function<void()> afterFirstSlowJob = {})
      : sharedContext_(std::move(sharedContext)),
        afterFirstSlowJob_(std::move(afterFirstSlowJob)) {}

  /// For a browser, whose driver compiles in the background by itself.
  void leaveItToDriver() { leavesItToDriver_ = true; }
  gl::ProgramCache& cache() { return cache_; }
  /// For a shader that takes seconds. Null while another thread compiles it, or another before it.
  ProgramPointer getSlow(const gl::ProgramSource& source, const FirstDraw& firstDraw);

 private:
  SharedContext sharedContext_;
  std::function<void()> afterFirstSlowJob_;
  gl::ProgramCache cache_;
  gl::ProgramSource compiling_;
  bool leavesItToDriver_ = false;
  std::optional<gl::SubmittedProgram> submitted_;
  std::future<ProgramPointer> job_;
};

}  // namespace lifescope
