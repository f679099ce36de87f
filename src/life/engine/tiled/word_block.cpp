#include "life/engine/tiled/word_block.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "life/platform/platform.h"

namespace lifescope {
namespace {

/// The allocator reuses smaller blocks by itself.
constexpr std::size_t kLeastLargeBytes = 32 << 20;

/// The blocks that are kept for reuse. Any thread may give and take them.
class SpareBlocks {
 public:
  /// The one that exists. If there is none, it gives null, or with `makes` a new one.
  static std::shared_ptr<SpareBlocks> find(bool makes) {
    static std::mutex mutex;
    static std::weak_ptr<SpareBlocks> known;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<SpareBlocks> spares = known.lock();
    if (!spares && makes) known = spares = std::make_shared<SpareBlocks>();
    return spares;
  }

  /// Keeps the block. If there is no room, the one that has been spare the longest is freed.
  void give(Word* words, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto empty = std::ranges::find(spares_, std::size_t{0}, &Spare::bytes);
    const auto place = empty != spares_.end() ? empty : spares_.begin();
    *place = {{words, std::free}, bytes};
    std::rotate(place, place + 1, spares_.end());
  }

  /// Null if it has no block of this size.
  Word* take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(spares_, bytes, &Spare::bytes);
    if (found == spares_.end()) return nullptr;
    found->bytes = 0;
    return found->words.release();
  }

 private:
  struct Spare {
    std::unique_ptr<Word, void (*)(void*)> words{nullptr, std::free};
    std::size_t bytes = 0;
  };

  std::mutex mutex_;
  /// Steps back free two engines and two checkpoints at most before they ask for the next.
  std::array<Spare, 4> spares_;
};

}  // namespace

WordBlock::WordBlock(std::size_t words, Content content)
    : words_(nullptr, {words * sizeof(Word), false}) {
  if (const auto spares = bytes() >= kLeastLargeBytes ? SpareBlocks::find(false) : nullptr) {
    words_.reset(spares->take(bytes()));
    if (words_ && content == Content::Zero) std::memset(data(), 0, bytes());
  }
  if (!words_) {
    words_.reset(static_cast<Word*>(std::calloc(std::max<std::size_t>(words, 1), sizeof(Word))));
  }
  if (!words_) throw std::bad_alloc();
}

std::shared_ptr<void> WordBlock::reuseLargeOnes() { return SpareBlocks::find(true); }

void WordBlock::expectFullUse() {
  if (bytes() < kLeastLargeBytes) return;
  preferHugePages(data(), bytes());
  words_.get_deleter().isWorthKeeping = true;
}

void WordBlock::Release::operator()(Word* words) const {
  if (const auto spares = isWorthKeeping ? SpareBlocks::find(false) : nullptr) {
    spares->give(words, bytes);
  } else {
    std::free(words);
  }
}

}  // namespace lifescope
