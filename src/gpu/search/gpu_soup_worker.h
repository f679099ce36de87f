#pragma once

#include <list>

#include "gpu/search/soup_slots.h"
#include "life/search/soup_worker.h"

namespace lifescope {

/// Runs soups in the GPU's slots until their populations are steady. The host then proves that each
/// has settled, and takes its census, just as the CPU search does. It runs the few that overflow
/// their slots by itself. An OpenGL context must be current for as long as this lives.
class GpuSoupWorker final : public SoupWorker {
 public:
  /// Counts that are the same on any driver, and on which the speed on a graphics card depends.
  struct Figures {
    std::uint64_t rounds = 0;
    std::uint64_t overflows = 0;  ///< Soups that the host had to run from their start.
    /// Waits for a round that had no other queued behind it, while soups were still running.
    std::uint64_t drains = 0;
  };

  explicit GpuSoupWorker(SoupFamily family);

  bool work(BatchQueue& queue, Deadline deadline) override;
  const Figures& figures() const { return figures_; }

 private:
  /// One soup, from its loading to its census.
  struct Run {
    std::uint64_t index = 0;
    std::list<BatchTally>::iterator tally;
    SoupRows soup{};
    std::optional<HeadStart> headStart;  ///< Empty once it has overflowed.
  };
  struct Slot {
    std::optional<Run> run;
    std::uint64_t firstRound = 0;  ///< Reports of earlier rounds are about an earlier soup.
    Clock::time_point loaded;
    Rect box;
    int leftPopulation = 0;  ///< The cells of the ships that have left.
    /// The population in the last three samples, including the ships that have left.
    /// `steadySamples` counts the samples in a row that equalled the one three before.
    std::array<int, 3> recent{};
    int steadySamples = 0;
    bool isDue = false;  ///< Whether the host should take the soup over.
    std::uint64_t fetchRound = 0;
    std::optional<int> fetched;  ///< What `SlotRound::fetch` gave, in round `fetchRound`.
  };

  /// Returns false if there is nothing to run.
  bool queueRound(BatchQueue& queue);
  void giveOrders(SlotRound& round, int number, BatchQueue& queue);
  std::optional<Run> nextRun(BatchQueue& queue);
  void readRound(const SlotRound& round);
  void readReport(const SlotRound& round, int number);
  void release(Slot& slot, std::optional<Shape> cells);
  /// Works on the earliest of `released_`.
  void finishSoup(BatchQueue& queue, Deadline deadline);

  SoupFamily family_;
  SoupRunner runner_;
  SoupSlots gpu_;
  std::vector<SlotRound> rounds_;  ///< Round n is at n modulo their number.
  std::uint64_t roundsRead_ = 0;
  std::vector<Slot> slots_;
  int slotsInUse_ = 0;
  int running_ = 0;
  std::list<BatchTally> tallies_;
  SoupRange unloaded_;                     ///< What is left of the last batch in `tallies_`.
  std::map<std::uint64_t, Run> released_;  ///< Soups that wait for the host, by index.
  std::optional<Run> finishing_;           ///< The soup that the runner is in the middle of.
  std::uint64_t soupsSettled_ = 0;
  Clock::time_point now_;
  Figures figures_;
};

}  // namespace lifescope
