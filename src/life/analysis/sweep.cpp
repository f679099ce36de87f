#include "life/analysis/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "life/analysis/settling.h"
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/world/placement.h"

namespace lifescope {
namespace {

constexpr Coord kLargestBatchedSide = 256;
constexpr Coord kBatchSide = 2048;
constexpr Coord kBatchMargin = 14;
/// To find lifespans, a batch keeps a hash of each generation of each soup.
constexpr std::uint64_t kMostBatchHashes = 1 << 22;

/// When a run settled, from a hash of each of its generations.
std::optional<Repeat> repeatAmong(std::span<const std::uint64_t> hashes) {
  const auto earlier = std::find(hashes.rbegin() + 1, hashes.rend(), hashes.back());
  if (earlier == hashes.rend()) return std::nullopt;
  const auto period = static_cast<std::size_t>(earlier - hashes.rbegin());
  std::size_t first = hashes.size() - 1 - period;
  while (first > 0 && hashes[first - 1] == hashes[first - 1 + period]) --first;
  return Repeat{first, period};
}

/// Small tori side by side in one engine. Each has a margin that repeats its own far side, which
/// keeps it exact for as many generations as the margin is wide; then the margins are renewed.
class TorusBatch {
 public:
  explicit TorusBatch(Size size)
      : size_(size),
        margin_(std::min({kBatchMargin, size.width, size.height})),
        pitch_{size.width + 2 * margin_, size.height + 2 * margin_},
        columns_(kBatchSide / pitch_.width) {}

  std::size_t capacity() const { return columns_ * (kBatchSide / pitch_.height); }

  Task<std::vector<SweptSoup>> run(std::span<const Snapshot> soups, const SweepPlan& plan,
                                   const EngineFactory& factory) const {
    const Generation generations = plan.generations;
    const auto count = std::ssize(soups);
    const Rect area = Rect{0, 0, std::min<Coord>(count, columns_) * pitch_.width,
                           ceilDiv(count, columns_) * pitch_.height}
                          .snapped(kTileSide);
    const Rule& rule = soups[0].metadata.rule;
    const auto engine = factory.create(EngineSetup::torus(rule, area.size()));
    Grid cells(area, rule.planes());
    for (Coord i = 0; i < count; ++i) {
      const Grid soup = soups[i].cells->read(Rect::centred(size_));
      cells.copy(soup, soup.area(), placeOf(i).origin());
    }
    std::vector<std::vector<std::uint64_t>> hashes(plan.findsLifespans ? soups.size() : 0);
    addHashes(cells, rule, hashes);
    for (Generation done = 0; done < generations;) {
      co_await Progress("Sweeping", done, generations);
      Grid wrapped(area, rule.planes());
      for (Coord i = 0; i < count; ++i) copyWithMargin(cells, placeOf(i), wrapped);
      wrapped.moveTo(engine->topology().origin());
      engine->write(wrapped);
      for (const Generation end = done + std::min<Generation>(margin_, generations - done);
           done < end;) {
        done += engine->advance(plan.findsLifespans ? 1 : end - done, kNoDeadline, Counting::No);
        cells = engine->read(engine->topology().extent());
        cells.moveTo({});
        addHashes(cells, rule, hashes);
      }
    }
    std::vector<SweptSoup> outcomes(count);
    for (Coord i = 0; i < count; ++i) {
      outcomes[i].population = cells.cropped(placeOf(i)).population();
      if (plan.findsLifespans) outcomes[i].settling = repeatAmong(hashes[i]);
    }
    co_return outcomes;
  }

 private:
  void addHashes(const Grid& cells, const Rule& rule,
                 std::span<std::vector<std::uint64_t>> hashes) const {
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      // Under a B0 rule the same stored cells mean another state in a generation of the other
      // parity.
      std::uint64_t hash = rule.alternates() ? hashes[i].size() % 2 : 0;
      const Grid soup = cells.cropped(placeOf(static_cast<Coord>(i)));
      for (const Word word : soup.words()) hash = hashIn(hash, word);
      hashes[i].push_back(hash);
    }
  }

  Rect placeOf(Coord index) const {
    return Rect::at(
        {index % columns_ * pitch_.width + margin_, index / columns_ * pitch_.height + margin_},
        size_);
  }

  void copyWithMargin(const Grid& from, const Rect& place, Grid& to) const {
    forEachPoint(kAround, [&](Point side) {
      const Point lap{side.x * size_.width, side.y * size_.height};
      const Rect target = place.moved(lap) & place.grown(margin_);
      to.copy(from, target.moved(-lap), target.origin());
    });
  }

  Size size_;
  Coord margin_;
  Size pitch_;
  Coord columns_;
};

bool canBatch(const Topology& topology, const EngineFactory& factory) {
  const auto batch = EngineSetup::torus(Rule::life(), {kBatchSide, kBatchSide});
  return topology.isPlainTorus() && topology.isBounded() && factory.type != kReferenceEngine &&
         std::max(topology.size.width, topology.size.height) <= kLargestBatchedSide &&
         8 * factory.bytesFor(batch) <= factory.memory->limit();
}

/// Welford's running mean and variance.
struct Tally {
  std::uint64_t count = 0;
  double mean = 0;
  double squares = 0;

  void add(std::uint64_t population) {
    const auto value = static_cast<double>(population);
    const double step = value - mean;
    mean += step / static_cast<double>(++count);
    squares += step * (value - mean);
  }
  double stddev() const {
    return count > 1 ? std::sqrt(squares / static_cast<double>(count - 1)) : 0;
  }
};

/// Runs soups one at a time. Under Auto, most go straight to the engine that the last one ended in,
/// so that they do not each pay for trials.
class SoupSequence {
 public:
  SoupSequence(EngineFactory factory, bool findsLifespans)
      : given_(std::move(factory)), findsLifespans_(findsLifespans) {}

  /// `trial` counts the soups of one density from 0.
  Task<SweptSoup> outcomeOf(Snapshot soup, Generation generations, std::uint64_t trial) {
    constexpr std::uint64_t kChooseEvery = 32;
    if (trial % kChooseEvery != 0 && chosen_.type != given_.type) {
      try {
        co_return co_await run(soup, generations, chosen_);
      } catch (const InputError&) {
        // This soup has outgrown that engine, but Auto may have another.
      }
    }
    co_return co_await run(soup, generations, given_);
  }

 private:
  Task<SweptSoup> run(Snapshot soup, Generation generations, EngineFactory factory) {
    World world = co_await World::create(soup, factory);
    SweptSoup outcome;
    if (findsLifespans_) outcome.settling = co_await runUntilSettled(world, soup, generations);
    co_await world.run(generations - world.generation());
    chosen_ = world.factoryAtWork();
    outcome.population = static_cast<std::uint64_t>(world.summary().population);
    co_return outcome;
  }

  EngineFactory given_;
  EngineFactory chosen_;
  bool findsLifespans_;
};

/// How many soups run side by side. 0 if they must run one at a time.
std::size_t soupsInBatch(const SweepPlan& plan, const EngineFactory& factory) {
  const Topology& topology = plan.metadata.topology;
  if (plan.metadata.rule.isRanged() || !canBatch(topology, factory)) return 0;
  const std::uint64_t capacity = TorusBatch(topology.size).capacity();
  return static_cast<std::size_t>(
      plan.findsLifespans ? std::min(capacity, kMostBatchHashes / (plan.generations + 1))
                          : capacity);
}

std::string countOrBlank(std::optional<std::uint64_t> count) {
  return count ? std::to_string(*count) : "";
}

}  // namespace

Task<std::vector<SweepRow>> sweep(SweepPlan plan, EngineFactory factory) {
  plan.metadata.rule = withMarks(plan.metadata.rule, Marks::None);
  const std::uint64_t total = plan.densities.size() * plan.trials;
  if (plan.findsLifespans && total > SweepPlan::kMostLifespans) {
    throw InputError("a sweep lists the lifespans of up to {} soups, and this one has {}",
                     withCommas(SweepPlan::kMostLifespans), withCommas(total));
  }
  SoupSequence runner(factory, plan.findsLifespans);
  const std::size_t inBatch = soupsInBatch(plan, factory);
  std::vector<Tally> tallies(plan.densities.size());
  std::vector<SweepRow> rows(plan.densities.size());
  for (std::uint64_t done = 0; done < total;) {
    std::vector<Snapshot> soups;
    for (std::uint64_t i = done; i < total && soups.size() < std::max<std::size_t>(inBatch, 1);
         ++i) {
      soups.push_back(
          makeSoup(plan.metadata, plan.soupSize, plan.densities[i / plan.trials], plan.seed + i));
    }
    const Progress progress("Sweeping", done, total);
    const double span = static_cast<double>(soups.size()) / static_cast<double>(total);
    std::vector<SweptSoup> outcomes;
    if (inBatch > 0) {
      const TorusBatch batch(plan.metadata.topology.size);
      outcomes = co_await batch.run(soups, plan, factory).showing(progress, span);
    } else {
      outcomes.push_back(co_await runner.outcomeOf(soups[0], plan.generations, done % plan.trials)
                             .showing(progress, span));
    }
    for (SweptSoup& outcome : outcomes) {
      outcome.seed = plan.seed + done;
      tallies[done / plan.trials].add(outcome.population);
      if (plan.findsLifespans) rows[done / plan.trials].soups.push_back(outcome);
      ++done;
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = {plan.densities[i], plan.trials, tallies[i].mean, tallies[i].stddev(),
               std::move(rows[i].soups)};
  }
  co_return rows;
}

std::uint64_t SweepRow::settledSoups() const {
  return std::ranges::count_if(soups,
                               [](const SweptSoup& soup) { return soup.settling.has_value(); });
}

std::optional<Generation> SweepRow::medianLifespan() const {
  std::vector<Generation> lifespans;
  for (const SweptSoup& soup : soups) {
    if (soup.settling) lifespans.push_back(soup.settling->generation);
  }
  if (lifespans.empty() || 2 * lifespans.size() < soups.size()) return std::nullopt;
  const auto middle = lifespans.begin() + (std::ssize(soups) - 1) / 2;
  std::ranges::nth_element(lifespans, middle);
  return *middle;
}

std::string sweepCsv(std::span<const SweepRow> rows) {
  const bool hasLifespans = !rows.empty() && !rows[0].soups.empty();
  std::string text = "density,trials,mean_population,stddev";
  text += hasLifespans ? ",settled,median_lifespan\n" : "\n";
  for (const SweepRow& row : rows) {
    text +=
        fmt::format("{},{},{:.4f},{:.4f}", row.density, row.trials, row.meanPopulation, row.stddev);
    if (hasLifespans) {
      text += fmt::format(",{},{}", row.settledSoups(), countOrBlank(row.medianLifespan()));
    }
    text += '\n';
  }
  return text;
}

std::string sweptSoupsCsv(std::span<const SweepRow> rows) {
  std::string text = "density,seed,population,lifespan,period\n";
  for (const SweepRow& row : rows) {
    for (const SweptSoup& soup : row.soups) {
      text += fmt::format("{},{},{},", row.density, soup.seed, soup.population);
      text += soup.settling
                  ? fmt::format("{},{}\n", soup.settling->generation, soup.settling->period)
                  : ",\n";
    }
  }
  return text;
}

}  // namespace lifescope
