#pragma once

#include <memory>

#include "life/core/cells/bits.h"

namespace lifescope {

/// The memory of many tiles. The system gives a large block its pages only where it is first used,
/// so a large grid with few cells takes little.
class WordBlock {
 public:
  enum class Content { Zero, Any };

  WordBlock(std::size_t words, Content content);

  /// While a result of this function is held, a few large blocks that were fully used are kept when
  /// they are freed, and serve as the next blocks of their size. That spares the system's work for
  /// fresh pages, which can take longer than filling them.
  static std::shared_ptr<void> reuseLargeOnes();

  Word* data() const { return words_.get(); }
  std::size_t bytes() const { return words_.get_deleter().bytes; }
  /// Says that most of the block is about to be written. A large one then gets huge pages, which
  /// the system hands out ten times as fast as small ones.
  void expectFullUse();

 private:
  struct Release {
    std::size_t bytes;
    bool isWorthKeeping;

    void operator()(Word* words) const;
  };

  std::unique_ptr<Word, Release> words_;
};

}  // namespace lifescope
