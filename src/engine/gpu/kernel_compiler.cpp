#include "engine/gpu/kernel_compiler.h"

namespace lifescope {

KernelCompiler::ProgramPointer KernelCompiler::getSlow(const gl::ProgramSource& source,
                                                       const FirstDraw& firstDraw) {
  if (job_.valid()) {
    if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return nullptr;
    cache_.add(compiling_, job_.get());
  }
  if (submitted_ && submitted_->isReady()) {
    gl::SubmittedProgram ready = std::move(*submitted_);
    submitted_.reset();
    cache_.add(compiling_, std::make_shared<const gl::Program>(std::move(ready)));
  }
  if (ProgramPointer program = cache_.find(source)) return program;
  if (leavesItToDriver_) {
    if (!submitted_) submitted_.emplace(compiling_ = source);
    return nullptr;
  }

  const auto compile = [source, firstDraw, then = std::exchange(afterFirstSlowJob_, {})] {
    auto program = std::make_shared<const gl::Program>(source);
    firstDraw(*program);
    if (then) then();
    return program;
  };
  if (!sharedContext_) {
    ProgramPointer program = compile();
    cache_.add(source, program);
    return program;
  }
  compiling_ = source;
  job_ = std::async(std::launch::async, [compile, sharedContext = sharedContext_] {
    ProgramPointer program;
    sharedContext([&] { program = compile(); });
    return program;
  });
  return nullptr;
}

}  // namespace lifescope
