#pragma once

#include <array>
#include <deque>

#include "life/engine/tiled/backend.h"

namespace lifescope {

/// Keeps track of which tiles' counts are out of date in each buffer, and of the summaries that are
/// on their way. While the active tiles stay the same, the time that this takes does not grow with
/// their number.
class TileCounts {
 public:
  /// What the engine knows of a generation without counting.
  struct Facts {
    Generation generation = 0;
    bool followsOtherBuffer = false;  ///< Whether the other buffer holds the generation before.
    bool isQuiet = false;
    bool ruleAlternates = false;
  };

  /// `backend` must outlive it.
  explicit TileCounts(TileBackend& backend) : backend_(&backend) {}

  /// Marks the counts of `tiles` as out of date in both buffers, since a tile's counts compare the
  /// two.
  void notePass(const SlotList& tiles);
  void noteWrite(int buffer, Slot slot) { stale_.at(buffer).others.insert(slot); }
  void noteAllLost();
  /// Takes note that the backend has counted all of `tiles`, which `notePass` was last given.
  void noteCounted(int buffer) { stale_.at(buffer).lastPass.reset(); }
  /// Has the backend count whatever is still out of date.
  void update(int buffer);

  /// Updates the counts, and asks for their sum. With `isAwaited`, `takeArrived` will give it.
  void request(int buffer, const Facts& facts, bool isAwaited);
  /// The summary of the present cells, which it requests if that has not been done.
  Summary waitFor(int buffer, const Facts& facts);
  std::vector<Summary> takeArrived(Deadline deadline);
  /// The cells have changed, so no summary that was requested is wanted any more.
  void forgetRequests();

 private:
  /// The tiles whose counts are out of date in one buffer.
  struct Stale {
    SlotList lastPass;  ///< The tiles of the last pass; null once they are counted.
    SlotSet others;
  };

  struct Request {
    Facts facts;
    bool isAwaited;
    bool isValid = true;
  };

  void collect(Deadline deadline);

  TileBackend* backend_;
  std::array<Stale, 2> stale_;
  std::deque<Request> requests_;
  std::vector<Summary> arrived_;
  std::optional<Summary> newest_;
};

}  // namespace lifescope
