#include "gpu/search/gpu_soup_worker.h"

namespace lifescope {
namespace {

constexpr std::size_t kRoundsInFlight = 3;
constexpr std::uint64_t kGpuBatchSoups = 512;
/// The host takes a soup over when its population has repeated for so many samples. If the soup
/// has not settled after all, that costs only time.
constexpr int kSteadySamples = 4;
/// It also takes over a soup that has run this long, since the haul waits for its earliest soup.
constexpr int kMostSlotGenerations = 30'000;
constexpr double kMostSlotSeconds = 30;
/// If more leave one slot, its rim is probably eating something that is no ship.
constexpr std::size_t kMostLeavers = 200;
/// How far ships may fly between the last report that the host has read and its fetch.
constexpr Coord kFetchMargin = 24;

}  // namespace

GpuSoupWorker::GpuSoupWorker(SoupFamily family)
    : family_(std::move(family)),
      runner_(family_.rule),
      gpu_(family_.rule),
      slots_(gpu_.size().cells()) {
  rounds_.reserve(kRoundsInFlight);
  while (rounds_.size() < kRoundsInFlight) rounds_.emplace_back(gpu_.size());
}

bool GpuSoupWorker::work(BatchQueue& queue, Deadline deadline) {
  constexpr int kSoupsBetweenLooks = 16;
  do {
    now_ = Clock::now();
    while (figures_.rounds - roundsRead_ < kRoundsInFlight && queueRound(queue)) ++figures_.rounds;
    const bool hasHostWork = finishing_ || !released_.empty();
    if (figures_.rounds > roundsRead_) {
      if (!hasHostWork && figures_.rounds == roundsRead_ + 1 && running_ > 0) ++figures_.drains;
      SlotRound& oldest = rounds_[roundsRead_ % kRoundsInFlight];
      if (oldest.endsBy(hasHostWork ? now_ : deadline)) readRound(oldest);
    } else if (!hasHostWork) {
      return false;
    }
    for (int i = 0; i < kSoupsBetweenLooks && (finishing_ || !released_.empty()); ++i) {
      finishSoup(queue, deadline);
      if (finishing_) break;
    }
  } while (Clock::now() < deadline);
  return true;
}

bool GpuSoupWorker::queueRound(BatchQueue& queue) {
  // The slots fill gradually, so that an explosive rule shows before thousands of soups have grown.
  constexpr std::uint64_t kFirstSlots = 32;
  slotsInUse_ =
      static_cast<int>(std::min<std::uint64_t>(slots_.size(), kFirstSlots + 16 * soupsSettled_));
  SlotRound& round = rounds_[figures_.rounds % kRoundsInFlight];
  round.reset();
  for (int number = 0; number < slotsInUse_; ++number) giveOrders(round, number, queue);
  if (running_ == 0) return false;
  gpu_.queue(round, slotsInUse_);
  return true;
}

void GpuSoupWorker::giveOrders(SlotRound& round, int number, BatchQueue& queue) {
  Slot& slot = slots_[number];
  if (slot.run && !slot.fetched) {
    if (!slot.isDue) return;
    slot.fetched = round.fetch(number, slot.box.empty() ? Rect{} : slot.box.grown(kFetchMargin));
    slot.fetchRound = figures_.rounds;
    return;
  }
  round.stop(number);
  // When the host is the slower, soups wait in the queue and not in memory.
  if (slot.run || released_.size() > slots_.size()) return;
  std::optional<Run> run = nextRun(queue);
  if (!run) return;
  round.load(number, run->soup);
  slot = {};
  slot.run = std::move(run);
  slot.firstRound = figures_.rounds;
  slot.loaded = now_;
  ++running_;
}

std::optional<GpuSoupWorker::Run> GpuSoupWorker::nextRun(BatchQueue& queue) {
  if (unloaded_.count == 0) {
    const std::optional<SoupRange> batch = queue.take(kGpuBatchSoups);
    if (!batch) return std::nullopt;
    unloaded_ = *batch;
    tallies_.emplace_back(family_, unloaded_);
  }
  Run run{unloaded_.first, std::prev(tallies_.end()), family_.soup(unloaded_.first), HeadStart()};
  unloaded_ = {unloaded_.first + 1, unloaded_.count - 1};
  int population = 0;
  for (const std::uint32_t row : run.soup) population += row == 0 ? 0 : std::popcount(row);
  run.headStart->field = kSlotField;
  run.headStart->populations.reserve(64);
  run.headStart->populations.push_back(population);
  return run;
}

void GpuSoupWorker::readRound(const SlotRound& round) {
  for (int number = 0; number < slotsInUse_; ++number) {
    if (slots_[number].run && slots_[number].firstRound <= roundsRead_) readReport(round, number);
  }
  ++roundsRead_;
}

void GpuSoupWorker::readReport(const SlotRound& round, int number) {
  Slot& slot = slots_[number];
  HeadStart& past = *slot.run->headStart;
  const SlotReport report = round.reportOf(number);
  if (report.status == SlotStatus::Overflowed || past.leavers.size() > kMostLeavers) {
    return release(slot, {});
  }
  slot.box = report.box;
  const auto sample = static_cast<std::size_t>(report.generation / kSampleGenerations);
  if (sample == past.populations.size()) {
    past.populations.push_back(report.population);
    const int whole = report.population + slot.leftPopulation;
    slot.steadySamples = std::exchange(slot.recent[sample % slot.recent.size()], whole) == whole
                             ? slot.steadySamples + 1
                             : 0;
  }
  if (slot.fetched && slot.fetchRound == roundsRead_) {
    return release(slot, round.cellsOf(*slot.fetched));
  }
  if (report.status == SlotStatus::Leaving) {
    past.leavers.push_back({round.leaverOf(number), report.generation});
    slot.leftPopulation += static_cast<int>(past.leavers.back().cells.size());
  }
  slot.isDue = slot.steadySamples >= kSteadySamples || report.generation >= kMostSlotGenerations ||
               now_ > laterBy(slot.loaded, kMostSlotSeconds);
}

void GpuSoupWorker::release(Slot& slot, std::optional<Shape> cells) {
  Run& run = *slot.run;
  if (cells) {
    run.headStart->cells = std::move(*cells);
  } else {
    run.headStart.reset();
  }
  released_.emplace(run.index, std::move(run));
  slot.run.reset();
  --running_;
}

void GpuSoupWorker::finishSoup(BatchQueue& queue, Deadline deadline) {
  if (!finishing_) {
    finishing_ = std::move(released_.extract(released_.begin()).mapped());
    const bool goesOn =
        finishing_->headStart && runner_.resume(finishing_->soup, *finishing_->headStart);
    if (!goesOn) runner_.start(finishing_->soup);
    figures_.overflows += goesOn ? 0 : 1;
  }
  // A long soup is run a little at a time, so that the GPU is given its next rounds meanwhile.
  constexpr double kSliceSeconds = 0.001;
  if (!runner_.run(std::min(deadline, laterBy(now_, kSliceSeconds)))) return;
  const auto tally = finishing_->tally;
  tally->add(finishing_->index, runner_);
  finishing_.reset();
  if (!isCutOff(runner_.outcome().end)) ++soupsSettled_;
  if (tally->soupsDone() < tally->batch().count) return;
  queue.deliver(tally->batch(), tally->finish(runner_));
  tallies_.erase(tally);
}

}  // namespace lifescope
