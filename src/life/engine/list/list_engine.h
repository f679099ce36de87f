#pragma once

#include "life/engine/list/byte_plane.h"
#include "life/engine/list/list_type.h"
#include "life/engine/synchronous_engine.h"
#include "life/engine/tree_walker.h"

namespace lifescope {

/// Runs a rule file from a change list. A cell can change only if it or a neighbour has just
/// changed, so only those are looked up. A generation of an ant is then eight walks of the rule's
/// tree, however large the picture that it has drawn.
class ListEngine final : public SynchronousEngine {
 public:
  ListEngine(const EngineSetup& setup, MemoryLease lease);
  static std::uint64_t bytesFor(const EngineSetup& /*setup*/) { return 0; }

  std::vector<Rect> pieces() const override { return plane_.pieces(); }
  Grid read(const Rect& rect) const override { return plane_.read(rect); }
  std::uint64_t cellsInPieces() const override {
    return plane_.chunkCount() * BytePlane::kSide * BytePlane::kSide;
  }

  Task<> fill(const CellSource& cells) override;
  void reserve(std::span<const Rect> pieces) override;
  void write(const Grid& cells) override;
  void setRule(const Rule& rule) override;

  Summary summary() const override;

 protected:
  void advanceTo(Generation end, Deadline deadline, Counting counting) override;

 private:
  using Address = BytePlane::Address;
  struct Change {
    Address address;
    State state;
  };

  /// A vector whose room is taken ahead, so that adding needs no branch.
  template <typename Value>
  struct List {
    std::vector<Value> room;
    std::size_t size = 0;

    Value* end() { return room.data() + size; }
    void endAt(const Value* end) { size = static_cast<std::size_t>(end - room.data()); }
    std::span<const Value> values() const { return {room.data(), size}; }
  };

  template <typename Value>
  void makeRoom(List<Value>& list, std::size_t more);
  /// Adds those cells of an awake chunk that are about to change to `changed_`.
  void searchAwakeChunk();
  /// Looks up the cells around the next part of `changed_`, and gives their number.
  template <std::size_t kInputs>
  std::size_t lookUpSome();
  void finishGeneration();
  /// Forgets the work on the generation under way.
  void beginAgain();
  void noteChange();
  /// Does a little of a generation, and gives a measure of that work.
  std::size_t work();
  bool isStill() const { return changed_.size == 0 && !plane_.hasAwake(); }

  MemoryLease listLease_;
  BytePlane plane_;
  Rule rule_;
  TreeWalker walker_;
  List<Address> changed_;  ///< Every cell that will change is one of these, or beside one.
  std::size_t taken_ = 0;  ///< How many of those the generation under way has dealt with.
  List<Address> lookedUp_;
  List<Change> changes_;
  std::optional<Turnover> turnover_;
};

}  // namespace lifescope
