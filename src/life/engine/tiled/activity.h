#pragma once

#include <functional>

#include "life/engine/tiled/backend.h"

namespace lifescope {

/// Decides which tiles a pass must compute, and on an unbounded grid which tiles exist.
///
/// A pass is always an odd number of generations, so wherever cells repeat every two generations
/// the other buffer already holds the answer. Now and then a probe finds the restless places,
/// where they do not. Restlessness spreads by at most the rule's range a generation, so until it
/// could have gone `kReach` cells, only tiles within that distance of them need work. Those get a
/// slot if they have none, and tiles that are out of reach and empty give theirs back.
///
/// A probe's findings may come late. Until then the tiles of the probe before still serve.
class Activity {
 public:
  static constexpr int kReach = 64;

  /// `backend` must outlive it. `onCountsLost` is called when the backend has forgotten its counts.
  /// At first nothing is active, as on an empty grid.
  Activity(TileBackend& backend, std::function<void()> onCountsLost);

  /// The tiles that the next pass computes.
  const SlotList& tiles();
  /// The tiles whose halo cells the next pass reads.
  const SlotList& haloTiles();
  std::size_t activeCount() const { return active_.size(); }
  bool isIdle() const { return active_.empty(); }
  /// False only if the tile is empty in both buffers.
  bool mayHoldCells(Slot slot) const { return slot != kNoSlot && mayHoldCells_[slot] != 0; }
  std::vector<Slot> occupiedTiles() const;
  std::uint64_t occupiedCount() const { return occupiedCount_; }
  /// What the last probe found, at most one place for each tile.
  std::vector<Rect> restlessPlaces() const;

  /// Makes sure that `wake` will find the memory for all of `places`.
  void reserveAround(std::span<const Rect> places);
  /// Prepares for a change to the cells of `places`. If it throws, nothing has changed.
  void wake(std::span<const Rect> places);
  /// Notes that the tile may hold cells from now on.
  void noteCellsIn(Slot slot) { occupiedCount_ += 1 - std::exchange(mayHoldCells_[slot], 1); }

  /// How many generations `tiles()` is still good for.
  int generationsLeft() const { return generationsLeft_; }
  /// Whether there must be a probe before a pass of so many generations.
  bool needsProbeBefore(int generations) const;
  /// Called before a pass touches `tiles()`.
  void beginPass();
  void finishPass(int generations, bool probed);
  /// Applies the findings of the probe under way, if there is one and they are in by `deadline`.
  /// If it throws, the next call tries again. Tiles may have other slots afterwards.
  void takeFindings(Deadline deadline);

 private:
  /// The tiles that must be active, because they are within reach of a change or a restless place.
  struct Claim {
    SlotSet slots;
    std::vector<Point> missing;  ///< Those with no slot yet, some perhaps twice.
    bool hasEdges = false;       ///< Whether it has all the tiles along the edges of the grid.

    void clear();
  };

  struct Probe {
    SlotList tiles;
    int age = 0;  ///< In generations.
    std::optional<std::vector<TileFinding>> findings = {};
  };

  /// Whether this many tiles are so much of a bounded grid that skipping the rest gains nothing.
  bool isNearlyAll(std::size_t tiles) const;
  void claimTile(Point tile);
  void claimCells(const Rect& cells);
  void claimAround(const Rect& cells, Coord reach);
  void claimAroundQuarters(Slot slot, TileFinding finding);
  /// Makes room for the missing tiles, and leaves each of them in the claim once.
  void reserveClaim();
  void reserveSlots(std::uint64_t more);
  /// Gives each missing tile of the claim a slot.
  void takeMissing();
  /// Makes the tiles within reach of the restless places the active ones.
  void apply(const Probe& probe, std::span<const TileFinding> findings);
  void releaseEmpty(std::span<const Slot> settled);
  /// Renumbers the slots in use from 0 up, if that lets the backend give back memory.
  void compactSlots();

  TileBackend* backend_;
  TileDirectory* directory_;
  const TileLayout* layout_;
  std::function<void()> onCountsLost_;
  Coord reach_ = std::max<Coord>(kReach, layout_->range);
  /// A changed cell can make cells restless up to twice the range away.
  Coord wakingReach_ = reach_ + 2 * layout_->range;
  int interval_ = static_cast<int>(reach_ / layout_->range);  ///< In generations, between probes.

  SlotSet active_;
  SlotList list_ = listOf({});
  bool listIsStale_ = false;
  SlotList haloList_;
  bool listHasRun_ = false;  ///< Whether the active tiles are all noted in `mayHoldCells_`.
  std::vector<std::uint8_t> mayHoldCells_;
  std::uint64_t occupiedCount_ = 0;
  Claim claim_;  ///< Working space, which is kept between uses only for its memory.

  std::optional<Probe> probe_;
  std::optional<Probe> lastProbe_;
  SlotSet wokenSinceProbe_;
  int generationsLeft_ = interval_;
  int busyInterval_ = interval_;  ///< The present interval, which grows while nearly all is busy.
};

}  // namespace lifescope
