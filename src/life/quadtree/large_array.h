#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "life/platform/platform.h"

namespace lifescope {

/// Plain values in a block that may reach gigabytes, and that begins at a cache line. Unlike a
/// vector's, its memory is not touched before it is used, and the system can enlarge it without a
/// copy.
template <typename Value>
class LargeArray {
 public:
  LargeArray() = default;
  /// Makes so many values, all zero.
  explicit LargeArray(std::size_t count) { adopt(std::calloc(bytesFor(count), 1), count); }

  /// Keeps the values that fit. Any new ones are undefined.
  void resize(std::size_t count) {
    const std::size_t kept = block_ ? std::min(count, count_) : 0;
    const auto offset = block_ ? reinterpret_cast<std::byte*>(values_) - block_.get() : 0;
    adopt(std::realloc(block_.get(), bytesFor(count)), count);
    if (const void* moved = block_.get() + offset; moved != values_) {
      std::memmove(static_cast<void*>(values_), moved, kept * sizeof(Value));
    }
  }

  Value& operator[](std::size_t index) { return values_[index]; }
  const Value& operator[](std::size_t index) const { return values_[index]; }

 private:
  struct Free {
    void operator()(std::byte* block) const { std::free(block); }
  };

  static constexpr std::size_t kCacheLine = 64;
  static constexpr std::size_t kHugePage = 2 << 20;

  /// With the allocator's header, a large block is whole huge pages. Only such a one is aligned to
  /// them by Linux, and keeps them when it is moved.
  static std::size_t bytesFor(std::size_t count) {
    constexpr std::size_t kHeader = 64;
    const std::size_t bytes = count * sizeof(Value) + kCacheLine;
    return bytes <= kHugePage ? bytes
                              : (bytes + kHeader + kHugePage - 1) / kHugePage * kHugePage - kHeader;
  }

  void adopt(void* block, std::size_t count) {
    if (block == nullptr) throw std::bad_alloc();
    static_cast<void>(block_.release());  // `realloc` has dealt with it.
    block_.reset(static_cast<std::byte*>(block));
    std::size_t bytes = bytesFor(count);
    if (bytes > kHugePage) preferHugePages(block, bytes);
    values_ = static_cast<Value*>(std::align(kCacheLine, count * sizeof(Value), block, bytes));
    count_ = count;
  }

  std::unique_ptr<std::byte, Free> block_;
  Value* values_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace lifescope
