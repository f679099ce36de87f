#include "life/search/search.h"

#include <random>

#include "life/platform/platform.h"

namespace lifescope {
namespace {

Haul startingHaul(const SoupFamily& family, SoupRange soups, const std::optional<Haul>& earlier) {
  checkSoupRoot(family.root);
  if (soups.first > kMostSoups || soups.count > kMostSoups - soups.first) {
    throw InputError("a soup's index must be below 10^15");
  }
  Haul haul = family.emptyHaul();
  if (earlier) haul.add(*earlier);
  return haul;
}

bool looksExplosive(const Haul& haul) {
  const auto exploded = std::ranges::count_if(
      haul.unsettled, [](const auto& entry) { return entry.second != SoupEnd::PastGenerations; });
  return exploded >= static_cast<std::ptrdiff_t>(kExplosiveSoups);
}

void workUntilClosed(const SoupFamily& family, BatchQueue& queue) {
  constexpr double kSliceSeconds = 0.02;
  try {
    CpuSoupWorker worker(family);
    while (!queue.isClosed() && worker.work(queue, deadlineIn(kSliceSeconds))) {
    }
  } catch (...) {
    queue.fail(std::current_exception());
  }
}

}  // namespace

std::string randomRoot() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
  std::random_device device;
  std::string root = "k_";
  for (int i = 0; i < 12; ++i) root += kLetters[device() % kLetters.size()];
  return root;
}

SoupSearch::SoupSearch(const SearchPlan& plan, const std::optional<Haul>& earlier)
    : family_{searchableRule(plan.rule), plan.symmetry, plan.root},
      haul_(startingHaul(family_, plan.soups, earlier)),
      stopsIfExplosive_(plan.stopsIfExplosive),
      queue_(haul_.soups.missing(plan.root, plan.soups),
             kTrialSoups - std::min(kTrialSoups, haul_.soups.count())) {
  if (stopsIfExplosive_ && haul_.isExplosive) return;
  if (plan.makeWorker) {
    worker_ = plan.makeWorker(family_);
  } else if (plan.threading == Threads::None) {
    worker_ = std::make_unique<CpuSoupWorker>(family_);
  }
  unsigned count = plan.threads > 0 ? plan.threads : worker_ ? 1 : usableCores();
  count = plan.threading == Threads::None ? 0 : worker_ ? count - 1 : count;
  try {
    for (unsigned i = 0; i < count; ++i) {
      threads_.emplace_back(workUntilClosed, std::cref(family_), std::ref(queue_));
    }
  } catch (const std::system_error& error) {
    stop();
    throw MachineError("cannot start {} threads: {}", count, error.what());
  }
}

SoupSearch::~SoupSearch() { stop(); }

void SoupSearch::stop() {
  queue_.close();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

bool SoupSearch::work(Deadline deadline, const std::function<void(const Haul&)>& onAdded) {
  if (stopsIfExplosive_ && haul_.isExplosive) return true;
  const bool isBusy = worker_ && worker_->work(queue_, deadline);
  while (const std::optional<Haul> batch = queue_.next(isBusy ? Deadline() : deadline)) {
    haul_.add(*batch);
    if (onAdded) onAdded(*batch);
    if (haul_.soups.count() > kTrialSoups || !looksExplosive(haul_)) continue;
    haul_.isExplosive = true;
    if (!stopsIfExplosive_) continue;
    stop();
    return true;
  }
  return queue_.isDone();
}

Task<> searchInto(Haul& haul, SearchPlan plan) {
  SoupSearch search(plan);
  const std::uint64_t total = std::max<std::uint64_t>(plan.soups.count, 1);
  try {
    for (bool hasEnded = false; !hasEnded;) {
      const Deadline deadline =
          co_await Progress("Searching soups", search.haul().soups.count(), total);
      hasEnded = search.work(std::min(deadline, deadlineIn(1)));
    }
  } catch (const Cancelled&) {
    haul = search.haul();
    throw;
  }
  haul = search.haul();
}

}  // namespace lifescope
