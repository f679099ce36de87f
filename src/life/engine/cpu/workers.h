// The threads that the CPU engine and HashLife share their work with.
#pragma once

#include <cstddef>
#include <functional>

namespace lifescope {

/// How many threads `forEachInParallel` may use, the caller's included.
unsigned workerCount();

/// Calls `work(i)` for each i below `count`, and rethrows the first failure.
///
/// The caller starts alone, and wakes helpers only once it has seen that enough work is left to pay
/// for that. Helpers sleep between jobs, and the caller never waits for one that has not begun, so
/// a busy machine costs no more than the help that does not come.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same with a helper for each call but one, woken at once. The calls run side by side only as
/// far as helpers are free, so none may wait for another to begin.
void forEachAtOnce(unsigned count, const std::function<void(std::size_t)>& work);

}  // namespace lifescope
