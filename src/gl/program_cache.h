#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "gl/program.h"

namespace lifescope::gl {

/// Keeps the programs used last, since compiling takes far longer than most work. Threads whose
/// contexts share objects may share one cache.
class ProgramCache {
 public:
  std::shared_ptr<const Program> get(const ProgramSource& source);

 private:
  std::mutex mutex_;
  std::list<std::pair<ProgramSource, std::shared_ptr<const Program>>> newestFirst_;
};

}  // namespace lifescope::gl
