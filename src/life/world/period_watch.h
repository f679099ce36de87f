#pragma once

#include <unordered_map>

#include "life/quadtree/tree_view.h"
#include "life/world/world.h"

namespace lifescope {

/// Finds out that a long run repeats, in place or as a ship, so that it can skip whole periods.
///
/// Now and then it notes the hash of the cells. The looks fall at uneven generations, so among n of
/// them are about n * n / 2 distances, and one is soon a multiple of the period. Equal hashes only
/// suggest that: the cells are then copied, run for that distance again, and compared. Looks are
/// spaced to take a hundredth of the run's time, or for a small pattern a twenty-fifth.
class PeriodWatch {
 public:
  /// After so many generations, an even number, the cells are as they were but for a move.
  struct Cycle {
    Generation period = 0;
    Point displacement;
  };

  /// Watches the next `generations` of `world`, which must outlive it.
  PeriodWatch(const World& world, Generation generations);

  /// How far, and until when, the world may advance before `isDue` is asked.
  Generation shortened(Generation generations) const;
  Deadline hastened(Deadline deadline) const;
  bool isDue();
  /// Empty if it knows no cycle yet. After giving one it is never due again.
  Task<std::optional<Cycle>> look();

 private:
  /// Cells that should come back at `generation`.
  struct Suspect {
    std::shared_ptr<const CellSource> cells;
    Summary summary;
    Generation generation;
  };

  /// HashLife skips periods by itself.
  bool isLooking() const { return isOn_ && !treeOf(world_->cells()); }
  bool isOnPlane() const { return world_->metadata().topology.edge == Edge::Grow; }
  Task<> suspect(Summary summary, Generation distance);
  /// How far the suspect's cells have moved; empty if they have not come back.
  Task<std::optional<Point>> displacementOfSuspect() const;
  /// On the plane, a small pattern has the same hash wherever it is.
  std::uint64_t hashOf(const Summary& summary) const;

  const World* world_;
  Generation end_;
  bool isOn_;
  Deadline start_ = Clock::now();
  Deadline nextLook_;
  Generation lastLook_;
  std::unordered_map<std::uint64_t, Generation> seen_;
  std::optional<Suspect> suspect_;
};

}  // namespace lifescope
