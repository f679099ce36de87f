#pragma once

#include <cstdlib>
#include <memory>

#include "platform/platform.h"

namespace lifescope {

/// Plain values in a block that may reach gigabytes. Unlike a vector's, its memory is not touched
/// before it is used, and the system can enlarge it without a copy.
template <typename Value>
class LargeArray {
 public:
  LargeArray() = default;
  /// All zero.
  explicit LargeArray(std::size_t count) { adopt(std::calloc(count, sizeof(Value)), count); }

  /// New values are undefined.
  void resize(std::size_t count) {
    adopt(std::realloc(values_.get(), count * sizeof(Value)), count);
  }

  Value& operator[](std::size_t index) { return values_.get()[index]; }
  const Value& operator[](std::size_t index) const { return values_.get()[index]; }

 private:
  struct Free {
    void operator()(Value* values) const { std::free(values); }
  };

  void adopt(void* block, std::size_t count) {
    constexpr std::size_t kLeastHugeBytes = 4 << 20;
    if (block == nullptr) throw std::bad_alloc();
    static_cast<void>(values_.release());  // `realloc` has dealt with it.
    values_.reset(static_cast<Value*>(block));
    if (count * sizeof(Value) >= kLeastHugeBytes) preferHugePages(block, count * sizeof(Value));
  }

  std::unique_ptr<Value, Free> values_;
};

}  // namespace lifescope
