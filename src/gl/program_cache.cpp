#include "gl/program_cache.h"

#include <algorithm>

namespace lifescope::gl {

std::shared_ptr<const Program> ProgramCache::get(const ProgramSource& source) {
  // One engine uses up to 11, and each further rule 3. llvmpipe takes megabytes for each.
  constexpr std::size_t kCapacity = 20;
  std::unique_lock lock(mutex_);
  const auto found =
      std::ranges::find_if(newestFirst_, [&](const auto& entry) { return entry.first == source; });
  if (found != newestFirst_.end()) {
    newestFirst_.splice(newestFirst_.begin(), newestFirst_, found);
    return found->second;
  }
  lock.unlock();
  auto program = std::make_shared<const Program>(source);
  glFinish();  // Another context may use it only once this one has finished making it.
  lock.lock();
  newestFirst_.emplace_front(source, program);
  if (newestFirst_.size() > kCapacity) newestFirst_.pop_back();
  return program;
}

}  // namespace lifescope::gl
