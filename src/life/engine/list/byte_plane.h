#pragma once

#include <unordered_map>

#include "life/core/cells/grid.h"
#include "life/core/memory_budget.h"
#include "life/engine/summary.h"

namespace lifescope {

/// The infinite plane as a byte for each cell, in square *chunks* that lie in one array.
///
/// Around its own cells a chunk has copies of those that touch them, so every cell has its
/// neighbours at the same offsets. A chunk exists wherever a cell or such a copy is not dead.
class BytePlane {
 public:
  /// A place in the array.
  using Address = std::uint32_t;
  static constexpr Coord kSide = kWordBits;
  /// The copies, and beyond them one more cell that is never read.
  static constexpr Coord kMargin = 2;
  static constexpr Coord kPitch = kSide + 2 * kMargin;

  /// Bits that each address has beside its state.
  enum Flag : std::uint8_t {
    kIsTaken = 1,    ///< Always set in a margin. Elsewhere it is the caller's to use.
    kHasCopies = 2,  ///< The cell is at its chunk's border.
  };

  BytePlane(int planes, MemoryLease lease) : planes_(planes), lease_(std::move(lease)) {}

  /// The arrays of states and flags. Both are valid until a chunk is added.
  const State* states() const { return states_.data(); }
  std::uint8_t* flags() { return flags_.data(); }
  std::size_t chunkCount() const { return numbers_.size(); }

  /// Adds the chunks that the cells of `rect` and their copies need. Throws past the budget.
  void reserve(const Rect& rect);
  /// `reserve` for one cell.
  void reserveCopiesOf(Address address) { reserve(Rect::cell(cellAt(address))); }
  /// Gives back the chunks that hold nothing, if many have been added since the last time.
  void tidy() {
    if (chunkCount() >= tidyFrom_) releaseEmpty();
  }

  /// Sets a cell, but not its copies.
  void set(Address address, State state) {
    states_[address] = state;
    chunks_[address / kChunkBytes].isCounted = false;
  }
  /// Brings the copies of a cell up to date, and writes their addresses, at most three, to `out`.
  Address* updateCopiesOf(Address address, Address* out);

  std::vector<Rect> pieces() const;
  Grid read(const Rect& rect) const;
  /// Replaces cells, and *wakes* the chunks in and beside them. An awake chunk has yet to be
  /// searched for cells that are about to change.
  void write(const Grid& cells);
  void wakeAll();
  bool hasAwake() const { return !awake_.empty(); }
  /// The first cell of some chunk that is awake.
  Address someAwake() const { return addressIn(awake_.back(), chunks_[awake_.back()].corner); }
  /// Notes that the chunk of `someAwake` has been searched.
  void noteSeen();
  /// A summary with only the population, the bounds and the hash.
  Summary summary() const;

 private:
  static constexpr Address kChunkBytes = kPitch * kPitch;
  static constexpr std::size_t kLeastTidiedChunks = 64;

  struct Chunk {
    Point corner;
    bool isAwake = false;
    mutable bool isCounted = true;
    mutable std::uint32_t population = 0;
    mutable Rect bounds = {};
    mutable std::uint64_t hash = 0;
  };

  /// `cell` may lie in the chunk's margin.
  Address addressIn(std::uint32_t chunk, Point cell) const;
  Point cellAt(Address address) const;
  /// Calls `visit(chunk)` for the chunks that exist under `rect`.
  template <typename Visit>
  void forEachChunkIn(const Rect& rect, Visit visit) const;
  void grow();
  void releaseEmpty();
  void wake(std::uint32_t chunk);
  void count(std::uint32_t chunk) const;

  int planes_;
  MemoryLease lease_;
  std::vector<State> states_;
  std::vector<std::uint8_t> flags_;
  std::vector<Chunk> chunks_;
  /// The chunks in use, by their corner over `kSide`.
  std::unordered_map<Point, std::uint32_t, PointHash> numbers_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> awake_;
  std::size_t tidyFrom_ = kLeastTidiedChunks;
};

}  // namespace lifescope
