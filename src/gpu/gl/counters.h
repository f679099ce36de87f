#pragma once

#include <atomic>
#include <cstdint>

namespace lifescope::gl {

/// What one thread has asked of the GPU. The counts are the same on every driver, so they show
/// what a frame would cost the bus and the queue even where a software renderer hides it.
struct Counters {
  std::uint64_t draws = 0;
  std::uint64_t readBytes = 0;
  std::uint64_t uploadBytes = 0;
  /// Waits for the GPU that had no deadline.
  std::uint64_t stalls = 0;
  std::uint64_t compiles = 0;  ///< Programs for which it waited on the driver's compiler.
  double waitSeconds = 0;  ///< Spent waiting at fences. Unlike the counts, it depends on the GPU.

  friend Counters operator-(const Counters& a, const Counters& b) {
    return {a.draws - b.draws,   a.readBytes - b.readBytes, a.uploadBytes - b.uploadBytes,
            a.stalls - b.stalls, a.compiles - b.compiles,   a.waitSeconds - b.waitSeconds};
  }
};

/// The totals of the calling thread.
inline Counters& counters() {
  thread_local Counters totals;
  return totals;
}

inline std::atomic<std::uint64_t>& drawsOfAllThreads() {
  static std::atomic<std::uint64_t> draws{0};
  return draws;
}

inline void countDraw() {
  ++counters().draws;
  ++drawsOfAllThreads();
}

}  // namespace lifescope::gl
