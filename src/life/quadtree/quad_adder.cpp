#include "life/quadtree/quad_adder.h"

namespace lifescope {

QuadAdder::Batch QuadAdder::take(std::size_t& count, std::size_t capacity) {
  std::size_t first = __atomic_load_n(&count, __ATOMIC_RELAXED);
  std::size_t end = 0;
  do {
    if (first == capacity) throw StoreIsFull();
    end = std::min(first + kBatch, capacity);
  } while (
      !__atomic_compare_exchange_n(&count, &first, end, true, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED));
  return {static_cast<QuadId>(first), static_cast<QuadId>(end)};
}

bool QuadAdder::tryToReturn(const Batch& batch, std::size_t& count) {
  std::size_t end = batch.end;
  return __atomic_compare_exchange_n(&count, &end, batch.next, false, __ATOMIC_RELEASE,
                                     __ATOMIC_RELAXED);
}

void QuadAdder::end() {
  if (!tryToReturn(nodes_, store_->nodeCount_)) {
    for (QuadId id = nodes_.next; id < nodes_.end; ++id) store_->nodes_[id] = {};
  }
  tryToReturn(leaves_, store_->leafCount_);
  nodes_ = leaves_ = {};
}

QuadId QuadAdder::findOrAdd(int level, const Request& request) {
  if (request.halves.isEmpty()) return 0;
  const QuadId id = store_->nodeTable_.findOrAdd(
      request.hash, [&](QuadId other) { return store_->isNode(other, level, request.halves); },
      [&] {
        if (nodes_.next == nodes_.end) nodes_ = take(store_->nodeCount_, store_->capacity_.nodes);
        store_->nodes_[nodes_.next] = QuadNode::of(level, request.halves.quarters());
        return nodes_.next;
      },
      isShared_);
  nodes_.noteUse(id);
  return id;
}

// Nine in ten exist already, and those are found with no branch that could be mispredicted.
void QuadAdder::findOrAddAll(int level, std::span<const Request> requests, QuadId* ids) {
  const IdTable::Guesser guess = store_->nodeTable_.guesser();
  const QuadNode* nodes = store_->nodes();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    ids[i] = guess(requests[i].hash);
    __builtin_prefetch(&nodes[ids[i]]);
  }
  std::array<std::uint16_t, kMostRequests> missed;
  std::size_t count = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const QuadNode& node = nodes[ids[i]];
    const Halves found = Halves::of(node.quarters);
    // The empty node has level 0, and is right at any level.
    const std::uint64_t differences = (found.north ^ requests[i].halves.north) |
                                      (found.south ^ requests[i].halves.south) |
                                      static_cast<unsigned>(node.level * (node.level ^ level));
    missed[count] = static_cast<std::uint16_t>(i);
    count += static_cast<std::size_t>(differences != 0);
  }
  for (const std::size_t i : std::span(missed).first(count)) ids[i] = findOrAdd(level, requests[i]);
}

QuadId QuadAdder::addLeaf(const Word* words, IdTable::Hash hash) {
  if (store_->isLeaf(0, words)) return 0;
  const QuadId id = store_->leafTable_.findOrAdd(
      hash, [&](QuadId other) { return store_->isLeaf(other, words); },
      [&] {
        if (leaves_.next == leaves_.end) {
          leaves_ = take(store_->leafCount_, store_->capacity_.leaves);
        }
        store_->writeLeaf(leaves_.next, words);
        return leaves_.next;
      },
      isShared_);
  leaves_.noteUse(id);
  return id;
}

}  // namespace lifescope
