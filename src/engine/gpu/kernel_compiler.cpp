#include "engine/gpu/kernel_compiler.h"

namespace lifescope {

KernelCompiler::ProgramPointer KernelCompiler::getSlow(const gl::ProgramSource& source,
                                                       const FirstDraw& firstDraw) {
  if (job_.valid()) {
    if (job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return nullptr;
    cache_.add(compiling_, job_.get());
  }
  if (ProgramPointer program = cache_.find(source)) return program;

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
