#include "support/scarce_memory.h"

#include <cstdlib>
#include <new>

namespace {
thread_local int largeBlocksLeft = -1;
}  // namespace

void lifescope::refuseLargeBlockAfter(int blocks) { largeBlocksLeft = blocks; }

void* operator new(std::size_t bytes) {
  constexpr std::size_t kLarge = 2048;
  const bool isRefused = bytes >= kLarge && largeBlocksLeft >= 0 && largeBlocksLeft-- == 0;
  void* block = isRefused ? nullptr : std::malloc(bytes + (bytes == 0 ? 1 : 0));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

// A sanitizer's own would not match the `operator delete` below.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes + (bytes == 0 ? 1 : 0));
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
