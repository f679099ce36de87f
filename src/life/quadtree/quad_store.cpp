#include "life/quadtree/quad_store.h"

#include "life/core/error.h"
#include "life/core/text.h"

namespace lifescope {

QuadStore::QuadStore(int states)
    : states_(states),
      planes_(planesFor(states)),
      nodes_(capacity_.nodes),
      leaves_(capacity_.leaves * leafWords()),
      nodeTable_(capacity_.nodes),
      leafTable_(capacity_.leaves) {}

std::uint64_t QuadStore::bytesFor(Capacity capacity) const {
  return capacity.nodes * sizeof(QuadNode) + IdTable::bytesFor(capacity.nodes) +
         capacity.leaves * leafWords() * sizeof(Word) + IdTable::bytesFor(capacity.leaves);
}

void QuadStore::reserve(Capacity capacity, ForEachIndex forEach) {
  if (std::max(capacity.nodes, capacity.leaves) > kMostSquares) {
    throw InputError("a quadtree holds at most {} squares", withCommas(kMostSquares));
  }
  if (capacity.nodes > capacity_.nodes) {
    nodes_.resize(capacity.nodes);
    nodeTable_.enlarge(capacity.nodes, forEach);
    capacity_.nodes = capacity.nodes;
  }
  if (capacity.leaves > capacity_.leaves) {
    leaves_.resize(capacity.leaves * leafWords());
    leafTable_.enlarge(capacity.leaves, forEach);
    capacity_.leaves = capacity.leaves;
  }
}

QuadId QuadStore::join(int level, const Quarters& quarters) {
  const Halves halves = Halves::of(quarters);
  if (halves.isEmpty()) return 0;
  if (nodeCount_ == capacity_.nodes) reserve({2 * capacity_.nodes, capacity_.leaves});
  return nodeTable_.findOrAdd(
      hashOf(level, halves), [&](QuadId id) { return isNode(id, level, halves); },
      [&] {
        nodes_[nodeCount_] = QuadNode::of(level, quarters);
        return static_cast<QuadId>(nodeCount_++);
      });
}

QuadId QuadStore::addLeaf(const Word* words) {
  if (isLeaf(0, words)) return 0;
  if (leafCount_ == capacity_.leaves) reserve({capacity_.nodes, 2 * capacity_.leaves});
  return leafTable_.findOrAdd(
      hashOfLeaf(words), [&](QuadId id) { return isLeaf(id, words); },
      [&] {
        writeLeaf(static_cast<QuadId>(leafCount_), words);
        return static_cast<QuadId>(leafCount_++);
      });
}

void QuadStore::forgetResults() {
  for (std::size_t id = 1; id < nodeCount_; ++id) setResult(static_cast<QuadId>(id), 0, 0);
}

void QuadStore::mark(Quad quad, Results results) {
  if (quad.id == 0 || std::exchange(fateOf(quad), 1) != 0 || quad.level == kLeafLevel) return;
  const QuadNode& held = nodes_[quad.id];
  for (const QuadId quarter : held.quarters) mark({quarter, quad.level - 1}, results);
  if (results == Results::Follow) mark({held.result, quad.level - 1}, results);
}

void QuadStore::compact() {
  QuadId leaves = 1;
  for (QuadId id = 1; id < leafCount_; ++id) {
    if (leafTable_.scratch(id) == 0) continue;
    std::memmove(&leaves_[std::size_t{leaves} * leafWords()], leaf(id), leafWords() * sizeof(Word));
    leafTable_.scratch(id) = leaves++;
  }
  leafCount_ = leaves;

  // A result may come after its node, so all are numbered before any is moved.
  QuadId nodes = 1;
  for (QuadId id = 1; id < nodeCount_; ++id) {
    if (nodeTable_.scratch(id) != 0) nodeTable_.scratch(id) = nodes++;
  }
  for (QuadId id = 1; id < nodeCount_; ++id) {
    if (nodeTable_.scratch(id) == 0) continue;
    QuadNode moved = nodes_[id];
    for (QuadId& quarter : moved.quarters) quarter = newNumberOf({quarter, moved.level - 1});
    const QuadId result = newNumberOf({moved.result, moved.level - 1});
    if (result == 0 && moved.result != 0) moved.resultKind = 0;
    moved.result = result;
    nodes_[newNumberOf({id, moved.level})] = moved;
  }
  nodeCount_ = nodes;
}

void QuadStore::keepOnly(std::span<Quad> roots, Results results) {
  nodeTable_.clear();
  leafTable_.clear();
  for (const Quad root : roots) mark(root, results);
  compact();
  for (Quad& root : roots) root.id = newNumberOf(root);

  nodeTable_.clear();
  leafTable_.clear();
  for (QuadId id = 1; id < leafCount_; ++id) leafTable_.add(hashOfLeaf(leaf(id)), id);
  for (QuadId id = 1; id < nodeCount_; ++id) {
    nodeTable_.add(hashOf(nodes_[id].level, Halves::of(nodes_[id].quarters)), id);
  }
}

}  // namespace lifescope
