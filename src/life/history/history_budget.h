#pragma once

#include <string>

#include "life/history/undo_history.h"

namespace lifescope {

/// The share of the memory budget that a timeline may take, and what is given up when it is full.
class HistoryBudget {
 public:
  /// The share is 128 MiB, and for a large world up to 1 GiB, but at most an eighth of `memory`.
  explicit HistoryBudget(const std::shared_ptr<MemoryBudget>& memory);

  /// Raises the share towards a dozen snapshots of `copyBytes`, which keep steps back quick. It is
  /// never lowered again, since that would cost undo steps.
  void allowFor(std::uint64_t copyBytes) {
    bytes_ = std::clamp(12 * copyBytes, bytes_, mostBytes_);
  }
  /// The size of the largest snapshot that is worth keeping as a checkpoint.
  std::uint64_t largestCheckpoint() const { return bytes_ / 3; }
  /// How many snapshots of `copyBytes` would fit.
  std::uint64_t roomFor(std::uint64_t copyBytes) const { return bytes_ / (copyBytes + 1); }
  /// Whether the changes since the last keyframe take enough memory to call for another.
  bool wantsKeyframe(const Timeline& timeline, const World& world) const;

  /// Drops checkpoints, and then the oldest undo steps, until the timeline fits. Returns whether
  /// any undo step was lost.
  bool enforce(Timeline& timeline, UndoHistory& undo);

  /// A sentence on what the budget has cost the user; empty if nothing.
  const std::string& cost() const { return cost_; }
  void noteWorldTooLarge();
  void forgetCost() { cost_.clear(); }

 private:
  std::uint64_t mostBytes_;
  std::uint64_t bytes_;
  MemoryLease lease_;
  std::string cost_;
};

}  // namespace lifescope
