#pragma once

#include <cstring>
#include <span>

#include "life/quadtree/id_table.h"

namespace lifescope {

/// A node's quarters as two words, each with the western number in its low bits. In this form they
/// are hashed and compared without leaving the registers.
struct Halves {
  std::uint64_t north;
  std::uint64_t south;

  static std::uint64_t pair(QuadId west, QuadId east) { return west | std::uint64_t{east} << 32; }
  static Halves of(const Quarters& quarters) {
    return {pair(quarters[0], quarters[1]), pair(quarters[2], quarters[3])};
  }
  Quarters quarters() const {
    return {static_cast<QuadId>(north), static_cast<QuadId>(north >> 32),
            static_cast<QuadId>(south), static_cast<QuadId>(south >> 32)};
  }
  bool isEmpty() const { return (north | south) == 0; }
  friend bool operator==(Halves, Halves) = default;
};

struct QuadNode {
  Quarters quarters;
  /// HashLife's memory: the middle of this square some generations on, a level down.
  QuadId result;
  std::uint8_t resultKind;  ///< Which generations those are, in the stepper's terms; 0 for none.
  std::uint8_t level;
  bool isTaken;  ///< Whether a thread is working out the result.

  /// Threads may read results while others set them. Read the kind first.
  std::uint8_t loadResultKind() const { return __atomic_load_n(&resultKind, __ATOMIC_ACQUIRE); }
  QuadId loadResult() const { return __atomic_load_n(&result, __ATOMIC_RELAXED); }

  static QuadNode of(int level, const Quarters& quarters) {
    return {quarters, 0, 0, static_cast<std::uint8_t>(level), false};
  }
};

/// Squares of cells, each held once: two squares are equal exactly if their numbers are.
///
/// Squares are only ever appended, so a node's quarters have lower numbers than it has, unless
/// several threads have added to the store through `QuadAdder`s. A number is
/// valid until `keepOnly`, and a reference only until the next square is added.
class QuadStore {
 public:
  /// How many nodes and leaves there is room for.
  struct Capacity {
    std::size_t nodes = 32;
    std::size_t leaves = 32;
  };
  /// The most squares of either kind.
  static constexpr std::size_t kMostSquares = std::size_t{1} << 31;

  explicit QuadStore(int states);

  int states() const { return states_; }
  int planes() const { return planes_; }
  /// The numbers of nodes and of leaves, each with the empty square.
  std::size_t nodeCount() const { return nodeCount_; }
  std::size_t leafCount() const { return leafCount_; }

  const QuadNode& node(QuadId id) const { return nodes_[id]; }
  /// All nodes by their numbers, for a loop that should not have to find the array each time.
  const QuadNode* nodes() const { return &nodes_[0]; }
  Quarters quartersOf(QuadId id) const { return nodes_[id].quarters; }
  const Word* leaf(QuadId id) const { return &leaves_[std::size_t{id} * leafWords()]; }

  /// Threads may read and set results at once, if all that set one node's agree on it.
  void setResult(QuadId id, QuadId result, std::uint8_t kind) {
    __atomic_store_n(&nodes_[id].result, result, __ATOMIC_RELAXED);
    __atomic_store_n(&nodes_[id].resultKind, kind, __ATOMIC_RELEASE);
  }
  bool isTaken(QuadId id) const { return __atomic_load_n(&nodes_[id].isTaken, __ATOMIC_RELAXED); }
  void setTaken(QuadId id, bool isTaken) {
    __atomic_store_n(&nodes_[id].isTaken, isTaken, __ATOMIC_RELAXED);
  }
  void forgetResults();

  /// `join` and `addLeaf` find a square, or add it. They take more memory when they must.
  QuadId join(int level, const Quarters& quarters);
  QuadId addLeaf(const Word* words);

  const Capacity& capacity() const { return capacity_; }
  /// Whether so many more squares of each kind fit without more memory.
  bool hasRoomFor(std::size_t more) const {
    return __atomic_load_n(&nodeCount_, __ATOMIC_RELAXED) + more <= capacity_.nodes &&
           __atomic_load_n(&leafCount_, __ATOMIC_RELAXED) + more <= capacity_.leaves;
  }
  void reserve(Capacity capacity, ForEachIndex forEach = forEachInTurn);
  std::uint64_t bytesFor(Capacity capacity) const;
  std::uint64_t bytes() const { return bytesFor(capacity_); }
  /// The bytes that the store would take with no room to spare.
  std::uint64_t bytesInUse() const { return bytesFor({nodeCount_, leafCount_}); }

  enum class Results { Follow, KeepIfPresent };
  /// Collects the garbage: all that the roots do not hold, or with `Results::Follow` lead to. What
  /// stays is numbered anew, and so are the roots. It takes no memory.
  void keepOnly(std::span<Quad> roots, Results results);

 private:
  friend class QuadAdder;

  static IdTable::Hash hashOf(int level, Halves halves) {
    return static_cast<IdTable::Hash>(
        (mixed(halves.north, halves.south) + level) * 0xBF58476D1CE4E5B9 >> 32);
  }
  IdTable::Hash hashOfLeaf(const Word* words) const {
    std::uint64_t hash = 0;
    for (int i = 0; i < leafWords(); i += 2) {
      hash = (hash + mixed(words[i], words[i + 1])) * 0xBF58476D1CE4E5B9;
    }
    return static_cast<IdTable::Hash>(hash >> 32);
  }
  int leafWords() const { return planes_ * kLeafPlaneWords; }

  bool isNode(QuadId id, int level, Halves halves) const {
    return Halves::of(nodes_[id].quarters) == halves && nodes_[id].level == level;
  }
  bool isLeaf(QuadId id, const Word* words) const {
    return areSameLeaves(leaf(id), words, planes());
  }
  void writeLeaf(QuadId id, const Word* words) {
    std::copy_n(words, leafWords(), &leaves_[std::size_t{id} * leafWords()]);
  }

  /// While garbage is collected: 0 for a square that goes, and in the end its new number.
  std::uint64_t& fateOf(Quad quad) {
    return (quad.level == kLeafLevel ? leafTable_ : nodeTable_).scratch(quad.id);
  }
  QuadId newNumberOf(Quad quad) { return static_cast<QuadId>(fateOf(quad)); }
  void mark(Quad quad, Results results);
  void compact();

  int states_;
  int planes_;
  Capacity capacity_;
  std::size_t nodeCount_ = 1;
  std::size_t leafCount_ = 1;
  LargeArray<QuadNode> nodes_;
  LargeArray<Word> leaves_;
  IdTable nodeTable_;
  IdTable leafTable_;
};

}  // namespace lifescope
