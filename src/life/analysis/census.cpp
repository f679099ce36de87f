// The cells are split into clusters, and each cluster is run by itself to find its cycle. It is
// then run again with all that lies around it. A cluster that fails either test is tried together
// with its neighbours, and is otherwise active.
#include "life/analysis/census.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <unordered_map>

#include "life/analysis/objects/names.h"
#include "life/analysis/objects/seams.h"
#include "life/analysis/objects/separation.h"
#include "life/core/error.h"
#include "life/engine/engine_factory.h"
#include "life/rules/rule.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

/// Cells further apart than this share no neighbour.
constexpr Coord kInfluence = 2;
/// A cluster with more cells is tried only for shorter periods, and is shown only in part.
constexpr std::size_t kLargeCluster = 2000;
/// A cluster past either of these two, in cells or in the area of its box, is active with no trial.
constexpr std::size_t kLargestCluster = 1 << 18;
constexpr Coord kLargestClusterBox = 1 << 22;
/// Clusters that do not repeat alone are tried together, up to this many cells.
constexpr std::size_t kLargestGroup = 128;
/// An object must run undisturbed for this many generations, or for a multiple.
constexpr int kShortestTrial = 4;

/// Cells that touch, in coordinates that run on past joined edges.
struct Cluster {
  Shape cells;  ///< All of them, unless there are more than `kLargestCluster`.
  std::uint64_t population = 0;
  Rect box;
};

struct Part {
  const std::string* apgcode = nullptr;
  Sighting sighting;
};

/// A cluster that repeats, with its top-left at (0, 0), and the objects that it is made of.
struct Known {
  Cycle cycle;
  Rect envelope;
  std::vector<Part> parts;
};

struct Placed {
  std::shared_ptr<const Known> known;
  Point corner;

  Point firstCell() const { return known->cycle.phases[0][0] + corner; }
};

Coord distanceOut(Point cell) { return std::max(std::abs(cell.x), std::abs(cell.y)); }

/// Whether `crowd` holds all of `now`, and nothing else beside `now` or `before`.
bool isUntouched(const Shape& crowd, const Shape& before, const Shape& now) {
  Shape others;
  std::set_difference(crowd.begin(), crowd.end(), now.begin(), now.end(),
                      std::back_inserter(others));
  if (others.size() + now.size() != crowd.size()) return false;
  const Rect near = (boundsOf(before) | boundsOf(now)).grown(1);
  bool isTouched = false;
  for (const Point other : others) {
    if (!near.contains(other)) continue;
    forEachPoint(Rect::cell(other).grown(1), [&](Point cell) {
      isTouched = isTouched || findCell(before, cell) != nullptr || findCell(now, cell) != nullptr;
    });
  }
  return !isTouched;
}

class CensusTaker {
 public:
  CensusTaker(const Metadata& metadata, const CensusOptions& options)
      : topology_(metadata.topology),
        hasMarks_(metadata.rule.marks() != Marks::None),
        copiesRunAlike_(copiesRunAlike(topology_, metadata.rule)),
        stepper_(metadata.rule, metadata.isOddGeneration()),
        maker_(metadata.rule),
        options_(options) {}

  Task<Census> take(const CellSource& source) {
    co_await load(source);
    co_await findClusters();
    std::vector<Placed> undisturbed;
    for (std::size_t i = 0; i < placed_.size(); ++i) {
      co_await Progress("Checking objects", i, placed_.size());
      if (runsInPlace(placed_[i])) {
        undisturbed.push_back(std::move(placed_[i]));
      } else {
        const Shape cells = moved(placed_[i].known->cycle.phases[0], placed_[i].corner);
        unexplained_.push_back({cells, cells.size(), boundsOf(cells)});
      }
    }
    unclaimed_ = CellMap();  // Its blank tiles are freed before the copy is made.
    unclaimed_ = co_await CellMap::copyOf(cells_);
    for (std::size_t i = 0; i < unexplained_.size(); ++i) {
      co_await Progress("Looking at what is left", i, unexplained_.size());
      explainWithNeighbours(unexplained_[i]);
    }
    for (std::size_t i = 0; i < undisturbed.size(); ++i) {
      co_await Progress("Counting objects", i, undisturbed.size());
      if (isUnclaimed(undisturbed[i].firstCell())) count(undisturbed[i]);
    }
    for (const Cluster& cluster : unexplained_) {
      if (isUnclaimed(cluster.cells[0])) countActive(cluster);
    }
    co_return results();
  }

 private:
  Task<> load(const CellSource& source) {
    if (!hasMarks_) {
      cells_ = co_await CellMap::copyOf(source);
      co_return;
    }
    const CellMap both = co_await liveCellsAndWalls(source);
    both.forEachCell([&](Point cell, State state) {
      (state == kWallState ? walls_ : cells_).set(cell, 1);
      if (state == kWallState) report({Rect::cell(cell), {}, 1});
    });
  }

  Task<> findClusters() {
    unclaimed_ = co_await CellMap::copyOf(cells_);
    const std::vector<Rect> pieces = cells_.pieces();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Progress progress("Finding objects", i, pieces.size());
      Shape seeds;
      unclaimed_.read(pieces[i]).forEachCell(
          [&](Point cell, State /*state*/) { seeds.emplace_back(cell); });
      for (const Point seed : seeds) {
        if (!isUnclaimed(seed)) continue;
        Cluster cluster = co_await claimCluster(seed).showing(progress);
        Placed placed{nullptr, cluster.box.origin()};
        if (cluster.population <= kLargestCluster &&
            cluster.box.size().cells() <= kLargestClusterBox) {
          placed.known = knownOnPlane(cluster);
        }
        if (placed.known) {
          notePeriod(placed);
          placed_.push_back(std::move(placed));
          continue;
        }
        cluster.cells.resize(std::min(cluster.cells.size(), kLargeCluster));
        cluster.cells.shrink_to_fit();
        unexplained_.push_back(std::move(cluster));
      }
    }
  }

  bool isUnclaimed(Point place) const { return unclaimed_.get(folded(topology_, place)) != 0; }

  /// Takes the cluster around `seed` out of `unclaimed_`.
  Task<Cluster> claimCluster(Point seed) {
    Cluster cluster;
    std::deque<Cell> open;
    const auto claim = [&](Point place) {
      const Point cell = folded(topology_, place);
      const State state = unclaimed_.get(cell);
      if (state == 0) return;
      unclaimed_.set(cell, 0);
      open.emplace_back(place, state);
    };
    for (claim(seed); !open.empty(); open.pop_front()) {
      if (cluster.cells.size() < kLargestCluster) cluster.cells.push_back(open.front());
      cluster.box = cluster.box | Rect::cell(open.front());
      if (cluster.population++ % 1024 == 0) {
        co_await Progress("Finding objects");
      }
      forEachPoint(Rect::cell(open.front()).grown(kInfluence), claim);
    }
    std::sort(cluster.cells.begin(), cluster.cells.end());
    co_return cluster;
  }

  /// Null if `shape` does not repeat.
  std::shared_ptr<const Known> analyse(const Shape& shape, const ShapeStepper& stepper) {
    const auto most = static_cast<std::size_t>(options_.maxPeriod);
    const std::size_t affordable = std::max<std::size_t>(most * kLargeCluster / shape.size(), 4);
    std::optional<Cycle> cycle =
        findCycle(shape, stepper, static_cast<int>(std::min(most, affordable)));
    if (!cycle) return nullptr;
    Known known{*cycle, cycle->envelope(), {}};
    for (Cycle& part : independentParts(*cycle, stepper)) {
      Sighting sighting{part.envelope(), part.displacement, part.period()};
      std::vector<Shape> key = part.phases;
      for (Shape& phase : key) phase = moved(std::move(phase), -sighting.envelope.origin());
      const auto [entry, isNew] = apgcodes_.try_emplace(std::move(key));
      if (isNew) entry->second = maker_.codeOf(part);
      sighting.cycle = std::make_shared<Cycle>(std::move(part));
      known.parts.push_back({&entry->second, std::move(sighting)});
    }
    return std::make_shared<Known>(std::move(known));
  }

  std::shared_ptr<const Known> knownOnPlane(const Cluster& cluster) {
    const Shape shape = moved(cluster.cells, -cluster.box.origin());
    if (const auto found = known_.find(shape); found != known_.end()) return found->second;
    std::shared_ptr<const Known> known = analyse(shape, stepper_);
    if (known || shape.size() <= kLargestGroup) known_.emplace(shape, known);
    return known;
  }

  /// A stepper with the dead edges and the walls inside `area`, in coordinates that count from
  /// `origin`. Empty if there are none.
  std::optional<ShapeStepper> confinedStepper(const Rect& area, Point origin) const {
    const Rect extent = topology_.edge == Edge::Dead ? topology_.extent() : area | kPlane;
    Shape walls = walls_.tileCount() > 0 ? unfoldedShapeOf(walls_, topology_, area) : Shape();
    if (walls.empty() && extent.contains(area)) return std::nullopt;
    return stepper_.confined(extent.moved(-origin), moved(std::move(walls), -origin));
  }

  /// Objects that lie close may first collide after a common multiple of their periods.
  void notePeriod(const Placed& placed) {
    const int period = placed.known->cycle.period();
    if (kShortestTrial % period == 0) return;
    forEachPoint(placed.known->envelope.grown(1).moved(placed.corner), [&](Point place) {
      int& noted = periodsAt_.try_emplace(folded(topology_, place), 1).first->second;
      noted = commonPeriod(noted, period);
    });
  }

  static int commonPeriod(int a, int b) {
    constexpr std::int64_t kLongest = 2048;
    const std::int64_t common = std::lcm<std::int64_t, std::int64_t>(a, b);
    return common > kLongest ? std::max(a, b) : static_cast<int>(common);
  }

  int trialLengthOf(const Placed& placed) const {
    int length = commonPeriod(kShortestTrial, placed.known->cycle.period());
    if (periodsAt_.empty()) return length;
    forEachPoint(placed.known->envelope.grown(1).moved(placed.corner), [&](Point place) {
      const auto noted = periodsAt_.find(folded(topology_, place));
      if (noted != periodsAt_.end()) length = commonPeriod(length, noted->second);
    });
    return length;
  }

  /// Whether the cluster does among its surroundings what it does alone.
  bool runsInPlace(const Placed& placed) const {
    constexpr int kWidestMargin = 128;
    const Cycle& cycle = placed.known->cycle;
    const int length = trialLengthOf(placed);
    const Rect first = placed.known->envelope.moved(placed.corner);
    const Rect path = first | first.moved(cycle.displacement * ceilDiv(length, cycle.period()));
    const Rect area = path.grown(std::min(length, kWidestMargin) + 1);
    Shape crowd = unfoldedShapeOf(cells_, topology_, area);
    if (!copiesRunAlike_ && !topology_.extent().contains(path | boundsOf(crowd))) return false;
    const std::optional<ShapeStepper> confined = confinedStepper(area, placed.corner);
    if (!confined && crowd.size() == cycle.phases[0].size()) return true;
    crowd = moved(std::move(crowd), -placed.corner);
    Shape before = cycle.phases[0];
    for (int elapsed = 0; elapsed < length; ++elapsed) {
      crowd = (confined ? *confined : stepper_).advance(crowd, elapsed);
      Shape now = cycle.after(elapsed + 1);
      if (!isUntouched(crowd, before, now)) return false;
      before = std::move(now);
    }
    return true;
  }

  /// Counts `group` if it repeats where it lies, if need be with the help of walls or dead edges.
  bool countIfObject(const Cluster& group) {
    constexpr Coord kHelpingDistance = 16;
    Placed placed{knownOnPlane(group), group.box.origin()};
    if (!placed.known || !runsInPlace(placed)) {
      const auto confined = confinedStepper(group.box.grown(kHelpingDistance), placed.corner);
      if (!confined) return false;
      placed.known = analyse(moved(group.cells, -placed.corner), *confined);
      if (!placed.known || !runsInPlace(placed)) return false;
    }
    notePeriod(placed);
    count(placed);
    return true;
  }

  /// Some oscillators fall into pieces for part of their period, and no piece repeats alone.
  void explainWithNeighbours(const Cluster& cluster) {
    if (cluster.population > kLargestGroup || !isUnclaimed(cluster.cells[0])) return;
    Cluster group = claimCluster(cluster.cells[0]).wait();
    std::uint64_t tried = 0;
    for (const Coord reach : {0, 4, 8, 14}) {
      if (reach > 0) claimAround(cluster.box.grown(reach), group);
      if (group.population > kLargestGroup) break;
      if (std::exchange(tried, group.population) < group.population && countIfObject(group)) return;
    }
    for (const Cell& cell : group.cells) unclaimed_.set(folded(topology_, cell), cell.state);
  }

  /// Adds the cells in `area`, and all that touch them, to `group`. It stops once that has more
  /// than `kLargestGroup`.
  void claimAround(const Rect& area, Cluster& group) {
    const auto claim = [&](Point place) {
      const Point cell = folded(topology_, place);
      const State state = unclaimed_.get(cell);
      if (state == 0 || group.cells.size() > kLargestGroup) return;
      unclaimed_.set(cell, 0);
      group.cells.emplace_back(place, state);
    };
    std::size_t next = group.cells.size();
    for (const Point place : unfoldedShapeOf(unclaimed_, topology_, area)) claim(place);
    for (; next < group.cells.size() && group.cells.size() <= kLargestGroup; ++next) {
      forEachPoint(Rect::cell(group.cells[next]).grown(kInfluence), claim);
    }
    std::sort(group.cells.begin(), group.cells.end());
    group.population = group.cells.size();
    group.box = boundsOf(group.cells);
  }

  void report(const Sighting& sighting) const {
    if (options_.sightings != nullptr) options_.sightings->push_back(sighting);
  }

  bool isInArea(const Shape& cells, Point offset) const {
    return std::ranges::any_of(cells, [&](Point cell) {
      return options_.area.contains(folded(topology_, cell + offset));
    });
  }

  void count(const Placed& placed) {
    for (const Part& part : placed.known->parts) {
      const Shape& cells = part.sighting.cycle->phases[0];
      if (!isInArea(cells, placed.corner)) continue;
      Sighting sighting = part.sighting;
      sighting.offset = placed.corner;
      sighting.envelope = sighting.envelope.moved(placed.corner);
      CensusEntry& entry = entries_[*part.apgcode];
      if (entry.count++ == 0 ||
          distanceOut(cells[0] + placed.corner) < distanceOut(entry.example[0])) {
        entry.example = moved(cells, placed.corner);
        entry.sighting = sighting;
      }
      report(sighting);
    }
  }

  void countActive(const Cluster& cluster) {
    if (!isInArea(cluster.cells, {})) return;
    if (cluster.cells.size() > census_.active.example.size()) {
      census_.active.example = cluster.cells;
    }
    ++census_.active.count;
    census_.activeCells += cluster.population;
    report({cluster.box, {}, 0});
  }

  Census results() {
    for (auto& [apgcode, entry] : entries_) {
      if (!topology_.extent().contains(entry.example[0])) {
        for (Cell& cell : entry.example) cell = {folded(topology_, cell), cell.state};
        std::sort(entry.example.begin(), entry.example.end());
      }
      entry.apgcode = apgcode;
      entry.name = nameOfApgcode(apgcode);
      census_.objects.push_back(std::move(entry));
    }
    std::ranges::stable_sort(census_.objects, std::greater{}, &CensusEntry::count);
    census_.active.name = "active";
    census_.active.sighting.envelope = boundsOf(census_.active.example);
    return std::move(census_);
  }

  Topology topology_;
  bool hasMarks_;
  bool copiesRunAlike_;
  ShapeStepper stepper_;
  ApgcodeMaker maker_;
  CensusOptions options_;
  CellMap cells_;
  CellMap walls_;
  CellMap unclaimed_;  ///< The cells that no cluster has taken, and later no group of clusters.
  std::vector<Placed> placed_;
  std::vector<Cluster> unexplained_;
  std::unordered_map<Point, int, PointHash> periodsAt_;
  std::map<Shape, std::shared_ptr<const Known>> known_;
  std::map<std::vector<Shape>, std::string> apgcodes_;
  std::map<std::string, CensusEntry> entries_;
  Census census_;
};

}  // namespace

void checkCensusRule(const Rule& rule) {
  if (rule.isRanged()) {
    throw InputError("a census cannot tell objects apart under a rule with a range");
  }
  if (!hasObjects(rule)) {
    throw InputError("a census needs a Generations rule or one with two states, and this has {}",
                     rule.states());
  }
}

Task<Census> takeCensus(Snapshot snapshot, CensusOptions options) {
  checkCensusRule(snapshot.metadata.rule);
  const std::uint64_t bytes =
      areaOf(snapshot.cells->pieces()) / 4 * snapshot.metadata.rule.planes();
  const std::uint64_t budget = std::max(options.memoryBudget, hostBudget()->limit());
  if (bytes > budget) throw pastBudget("the census", bytes, budget);
  CensusTaker taker(snapshot.metadata, options);
  co_return co_await taker.take(*snapshot.cells);
}

}  // namespace lifescope
