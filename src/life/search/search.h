// A search: many soups, each run until it settles, and a census of what they leave.
#pragma once

#include <functional>
#include <thread>

#include "life/core/job.h"
#include "life/search/soup_worker.h"

namespace lifescope {

/// A search stops, and calls its rule explosive, if `kExplosiveSoups` of its first `kTrialSoups`
/// pass the bound on population, reach or work.
inline constexpr std::uint64_t kTrialSoups = 32;
inline constexpr std::uint64_t kExplosiveSoups = 8;

struct SearchPlan {
  Rule rule;
  const SoupSymmetry* symmetry = soupSymmetries().data();
  std::string root;
  SoupRange soups;
  /// How many threads of its own run soups. 0 is one for each core.
  unsigned threads = 0;
  /// With `Threads::None` the soups run on the caller's thread alone.
  Threads threading = Threads::Allowed;
  bool stopsIfExplosive = true;
  /// If set, its worker runs soups on the caller's thread. That counts as one of `threads`, and by
  /// default it is the only one.
  std::function<std::unique_ptr<SoupWorker>(const SoupFamily&)> makeWorker = {};
};

/// A root in Catagolue's style that nobody else is likely to have used.
std::string randomRoot();

class SoupSearch {
 public:
  /// Starts on those soups of the plan that `earlier` does not hold. Throws an `InputError` if the
  /// plan cannot be searched, or if `earlier` has another rule or symmetry.
  explicit SoupSearch(const SearchPlan& plan, const std::optional<Haul>& earlier = {});
  SoupSearch(const SoupSearch&) = delete;
  SoupSearch& operator=(const SoupSearch&) = delete;
  ~SoupSearch();

  /// Adds finished soups to the haul until about `deadline`, and with no threads runs them too.
  /// `onAdded` is then given each batch's own haul. Returns whether the search has ended.
  bool work(Deadline deadline, const std::function<void(const Haul&)>& onAdded = {});
  /// Whether it gets anywhere only inside `work`.
  bool needsTime() const { return worker_ != nullptr; }
  const Haul& haul() const { return haul_; }
  /// Ends the threads. Soups that are not yet in the haul are dropped.
  void stop();

 private:
  SoupFamily family_;
  Haul haul_;
  bool stopsIfExplosive_;
  BatchQueue queue_;
  std::unique_ptr<SoupWorker> worker_;
  std::vector<std::thread> threads_;
};

/// Runs a whole search, and sets `haul` to its result. If the task is cancelled, `haul` has the
/// soups that were done.
Task<> searchInto(Haul& haul, SearchPlan plan);

}  // namespace lifescope
