#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "life/core/cells/bits.h"
#include "life/platform/platform.h"

namespace lifescope {

/// Words that start as zero. The system gives a large block its memory only where it is first
/// used, so making one takes no time.
class WordBlock {
 public:
  explicit WordBlock(std::size_t words)
      : size_(words),
        words_(static_cast<Word*>(std::calloc(std::max<std::size_t>(words, 1), sizeof(Word))),
               std::free) {
    if (!words_) throw std::bad_alloc();
  }

  Word* data() const { return words_.get(); }
  std::size_t bytes() const { return size_ * sizeof(Word); }
  /// Says that most of the block is about to be written. A large one then gets huge pages, which
  /// the system hands out ten times as fast as small ones.
  void expectFullUse() const {
    constexpr std::size_t kLeastBytes = 32 << 20;
    if (bytes() >= kLeastBytes) preferHugePages(data(), bytes());
  }

 private:
  std::size_t size_;
  std::unique_ptr<Word, void (*)(void*)> words_;
};

}  // namespace lifescope
