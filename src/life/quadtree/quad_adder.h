#pragma once

#include "life/quadtree/quad_store.h"

namespace lifescope {

/// One thread's way to add many squares to a store, perhaps while other threads do the same.
///
/// It takes numbers from the store a batch at a time, so that threads write to different memory.
/// Between `begin` and `end` the store does not grow, and may be changed only by adders and
/// `setResult`.
class QuadAdder {
 public:
  /// The store has no more numbers to give.
  struct StoreIsFull : std::exception {};
  static constexpr std::size_t kBatch = 256;
  static constexpr std::size_t kMostRequests = 320;

  explicit QuadAdder(QuadStore& store) : store_(&store) {}

  void begin(bool isShared) { isShared_ = isShared; }
  /// Gives back the numbers that are left, or else leaves them as garbage.
  void end();

  QuadId join(int level, const Quarters& quarters) {
    return findOrAdd(level, request(level, Halves::of(quarters)));
  }
  QuadId addLeaf(const Word* words) { return addLeaf(words, store_->hashOfLeaf(words)); }

  /// `join` in two steps, between which other work can hide the wait for memory.
  struct Request {
    Halves halves;
    IdTable::Hash hash;
  };
  Request request(int level, Halves halves) const {
    const IdTable::Hash hash = QuadStore::hashOf(level, halves);
    store_->nodeTable_.prefetch(hash);
    return {halves, hash};
  }
  QuadId findOrAdd(int level, const Request& request);
  /// `findOrAdd` for up to `kMostRequests`, whose waits for memory overlap.
  void findOrAddAll(int level, std::span<const Request> requests, QuadId* ids);

  /// `addLeaf` in two steps, between which other work can hide the wait.
  IdTable::Hash announceLeaf(const Word* words) const {
    const IdTable::Hash hash = store_->hashOfLeaf(words);
    store_->leafTable_.prefetch(hash);
    return hash;
  }
  /// Asks in advance for the leaf that `addLeaf` will most likely find.
  void prefetchLeaf(IdTable::Hash hash) const {
    __builtin_prefetch(store_->leaf(store_->leafTable_.guesser()(hash)));
  }
  QuadId addLeaf(const Word* words, IdTable::Hash hash);

 private:
  /// Numbers that only this adder may use.
  struct Batch {
    QuadId next = 0;
    QuadId end = 0;

    /// Once the batch is used up, `next` may be another adder's number.
    void noteUse(QuadId id) {
      next += static_cast<QuadId>(id == next) & static_cast<QuadId>(id != end);
    }
  };

  static Batch take(std::size_t& count, std::size_t capacity);
  /// False if another batch has been taken since.
  static bool tryToReturn(const Batch& batch, std::size_t& count);

  QuadStore* store_;
  bool isShared_ = false;
  Batch nodes_;
  Batch leaves_;
};

}  // namespace lifescope
