#include "life/search/running/soup_runner.h"

namespace lifescope {
namespace {

/// The large board's side. It leaves room beyond `kMostSoupReach` for a last survey.
constexpr int kLargeBoardTiles = 512;
/// With this caution, no change on the board can reach a lifted ship unseen.
constexpr int kFullCaution = 3;
/// Nearly all of Life's oscillators and ships have periods that divide this.
constexpr int kCommonPeriod = 60;
/// Once in so many generations the fleet lifts the ships that it knows, and looks for new ones.
constexpr int kLiftingInterval = 40;
constexpr int kLearningInterval = 240;

/// Whether a box crosses a side of `field`, and moves out through that side.
bool isLeaving(const Rect& box, Point motion, const Rect& field) {
  return (box.x < field.x && motion.x < 0) || (box.right() > field.right() && motion.x > 0) ||
         (box.y < field.y && motion.y < 0) || (box.bottom() > field.bottom() && motion.y > 0);
}

}  // namespace

/// A board, and the tools of its size.
struct SoupRunner::Arena {
  Arena(const LifeLikeRule& rule, int side, ClusterCatalogue& catalogue)
      : board(rule, side), fleet(catalogue), finder(side), surveyor(rule, side, catalogue) {}

  SoupBoard board;
  Fleet fleet;
  ClusterFinder finder;
  Surveyor surveyor;
};

SoupRunner::SoupRunner(const LifeLikeRule& rule, int interval)
    : rule_(rule),
      interval_(interval),
      catalogue_(rule),
      small_(std::make_unique<Arena>(rule, kSmallBoardTiles, catalogue_)) {}

SoupRunner::~SoupRunner() = default;

void SoupRunner::start(const SoupRows& soup) {
  rows_ = soup;
  cells_.clear();
  restart(false, 1);
}

void SoupRunner::start(Shape cells) {
  rows_ = {};
  cells_ = std::move(cells);
  restart(false, 1);
}

bool SoupRunner::resume(const SoupRows& soup, const HeadStart& headStart) {
  rows_ = soup;
  cells_.clear();
  const Point origin = prepare(false, 1);
  Fleet& fleet = arena_->fleet;
  populations_ = headStart.populations;
  for (const auto& [cells, generation] : headStart.leavers) {
    const ClusterKey key(cells);
    const PlacedCluster ship{catalogue_.find(cells, key, kCommonPeriod), key.corner + origin,
                             generation};
    // Two ships may have met since the sample before the second was seen outside.
    if (ship.known == nullptr ||
        !isLeaving(boundsOf(cells), ship.known->displacement, headStart.field) ||
        fleet.isOnCourseFor(ship, generation - interval_)) {
      return false;
    }
    fleet.add(ship);
    for (std::int64_t sample = generation / interval_ + 1; sample < std::ssize(populations_);
         ++sample) {
      populations_[sample] += ship.populationAt(sample * interval_);
    }
  }
  generation_ = (std::ssize(populations_) - 1) * interval_;
  arena_->board.add(headStart.cells, origin);
  return true;
}

void SoupRunner::restart(bool isLarge, int caution) {
  const Point origin = prepare(isLarge, caution);
  SoupBoard& board = arena_->board;
  board.addRows(rows_, origin - Point{16, 16});
  board.add(cells_, origin);
  populations_.assign(1, board.population());
}

Point SoupRunner::prepare(bool isLarge, int caution) {
  if (catalogue_.forgetIfLarge()) small_->fleet.forgetShapes();
  if (isLarge && !large_) large_ = std::make_unique<Arena>(rule_, kLargeBoardTiles, catalogue_);
  arena_ = isLarge ? large_.get() : small_.get();
  if (isLarge) arena_->fleet.forgetShapes();
  caution_ = caution;
  arena_->fleet.start(caution);
  arena_->board.clear();
  generation_ = 0;
  work_ = 0;
  steadyGenerations_ = 0;
  nextSurvey_ = 0;
  nextSurveyByAge_ = 16'000;
  surveys_ = 0;
  growthCodes_.clear();
  isIdentified_ = false;
  // So placed, a soup of 16x16 cells has four cells to spare all round in its four tiles.
  return arena_->board.centre() - Point{8, 8};
}

bool SoupRunner::run(Deadline deadline) {
  constexpr std::int64_t kWorkBetweenClocks = 20'000;
  for (std::int64_t checked = work_; !advance();) {
    if (std::abs(work_ - checked) < kWorkBetweenClocks) continue;
    checked = work_;
    if (Clock::now() >= deadline) return false;
  }
  return true;
}

bool SoupRunner::advance() {
  SoupBoard& board = arena_->board;
  Fleet& fleet = arena_->fleet;
  const std::int64_t next = generation_ + interval_;
  if (fleet.putBack(board, generation_, next)) isIdentified_ = false;
  if (const std::optional<SoupEnd> bound = passedBound()) return endAtBound(*bound);
  work_ += board.advance(interval_);
  if (fleet.mayHaveBeenHit(board, next)) {
    restart(arena_ != small_.get(), caution_ + 1);
    return false;
  }
  generation_ = next;
  populations_.push_back(board.population() + fleet.populationAt(generation_));
  if (board.hasOverflowed()) return false;

  if (!isIdentified_ && !board.isAsleep()) {
    if (generation_ % kLiftingInterval == 0) {
      fleet.lift(board, generation_, generation_ % kLearningInterval == 0);
    }
    const Trend trend = findTrend();
    if (trend == Trend::Grows && generation_ >= nextSurvey_) {
      if (arena_ == small_.get()) return endAtBound(SoupEnd::Grows);
      // A puffer may yet be destroyed, so it must be seen twice.
      nextSurvey_ = generation_ + generation_ / 2;
      const std::vector<std::string> earlier = std::exchange(growthCodes_, surveyGrowth(false));
      return !earlier.empty() && earlier == growthCodes_;
    }
    surveyIfDue(trend);
  }
  if ((!isIdentified_ && !board.isAsleep()) || !fleet.hasLeft(board.usedTiles(), generation_)) {
    return false;
  }
  if (!isIdentified_) identifySleepers();
  if (isIdentified_) endSettled();
  return isIdentified_;
}

std::optional<SoupEnd> SoupRunner::passedBound() const {
  const SoupBoard& board = arena_->board;
  // The small board gives up at a quarter of the bounds on generations and work, so that only the
  // large board decides whether a soup is cut off.
  const int share = arena_ == small_.get() ? 4 : 1;
  const Rect reach =
      Rect{board.side() / 2, board.side() / 2, 0, 0}.grown(kMostSoupReach / kSoupTile);
  if (populations_.back() > kMostSoupPopulation) return SoupEnd::PastPopulation;
  if (board.hasOverflowed() || !reach.contains(board.usedTiles())) return SoupEnd::PastReach;
  if (generation_ * share >= kMostSoupGenerations) return SoupEnd::PastGenerations;
  if (work_ * share >= kMostSoupWork) return SoupEnd::PastWork;
  return std::nullopt;
}

bool SoupRunner::endAtBound(SoupEnd bound) {
  if (arena_ == small_.get()) {
    restart(true, kFullCaution);
    return false;
  }
  if (bound == SoupEnd::PastPopulation || surveyGrowth(true).empty()) outcome_ = {bound, {}, 0};
  return true;
}

SoupRunner::Trend SoupRunner::findTrend() {
  const auto last = static_cast<int>(populations_.size()) - 1;
  const auto gainAt = [&](int sample, int lag) {
    return populations_[sample] - populations_[sample - lag];
  };
  const int commonLag = kCommonPeriod / interval_;
  steadyGenerations_ =
      last >= commonLag && gainAt(last, commonLag) == 0 ? steadyGenerations_ + interval_ : 0;
  trendPeriod_ = kCommonPeriod;
  if (steadyGenerations_ >= 4 * kCommonPeriod) return Trend::Repeats;

  constexpr int kGenerationsBetweenScans = 640;
  if (generation_ % kGenerationsBetweenScans != 0) return Trend::None;
  for (int lag = 1; lag <= last / 4; ++lag) {
    const int gain = gainAt(last, lag);
    const int span = std::max(2 * lag, (gain == 0 ? 400 : 1200) / interval_);
    int same = 1;
    while (same < span && last - same >= lag && gainAt(last - same, lag) == gain) ++same;
    if (same < span || gain < 0) continue;
    trendPeriod_ = lag * interval_;
    return gain == 0 ? Trend::Repeats : Trend::Grows;
  }
  return Trend::None;
}

void SoupRunner::identifySleepers() {
  // An oscillator of period 2 may be in pieces that are more than two cells apart.
  for (const int reach : {2, 4}) {
    stationary_.clear();
    isIdentified_ = true;
    arena_->finder.split(arena_->board, reach, [&](const Shape& cluster) {
      const ClusterKey key(cluster);
      const KnownCluster* const known = catalogue_.find(cluster, key, 2);
      isIdentified_ = isIdentified_ && known != nullptr && !known->isShip();
      stationary_.push_back({known, key.corner, generation_});
    });
    if (isIdentified_) return;
  }
}

void SoupRunner::surveyIfDue(Trend trend) {
  // The population shows no period when several long ones are mixed.
  const bool isOld = generation_ >= nextSurveyByAge_;
  if (!isOld && (trend != Trend::Repeats || generation_ < nextSurvey_)) return;
  if (isOld) nextSurveyByAge_ *= 2;
  nextSurvey_ = generation_ + std::max<std::int64_t>(200, generation_ / 4);
  const std::int64_t period =
      isOld ? generation_ / 32 : std::int64_t{trendPeriod_} << std::min(surveys_++, 8);
  const auto window = static_cast<int>(2 * std::min<std::int64_t>(period, kLongestSoupPeriod));
  for (const int reach : {2, 4}) {
    const auto clusters = arena_->surveyor.survey(arena_->board, arena_->finder, window, reach, 0);
    isIdentified_ = clusters && acceptSurvey(*clusters);
    if (clusters || surveys_ < 2) return;
  }
}

bool SoupRunner::acceptSurvey(const std::vector<SurveyedCluster>& clusters) {
  SoupBoard& board = arena_->board;
  Fleet& fleet = arena_->fleet;
  stationary_.clear();
  Shape staying;
  std::vector<PlacedCluster> leaving;
  bool isAllKnown = true;
  // Ships that fly in step were seen to leave each other alone, even where their boxes overlap.
  const auto meetsAnother = [&](const PlacedCluster& ship) {
    Fleet others(catalogue_);
    for (const PlacedCluster& other : leaving) {
      if (other.known->period != ship.known->period ||
          other.known->displacement != ship.known->displacement) {
        others.add(other);
      }
    }
    return others.isOnCourseFor(ship, generation_);
  };
  for (const SurveyedCluster& cluster : clusters) {
    const PlacedCluster placed{cluster.known, cluster.corner, generation_};
    if (cluster.known->isShip() && !fleet.isOnCourseFor(placed, generation_) &&
        !meetsAnother(placed)) {
      leaving.push_back(placed);
      continue;
    }
    isAllKnown = isAllKnown && !cluster.known->isShip();
    stationary_.push_back(placed);
    staying.insert(staying.end(), cluster.cells.begin(), cluster.cells.end());
  }
  for (const PlacedCluster& ship : leaving) fleet.add(ship);
  if (!leaving.empty()) {
    board.clear();
    board.add(staying, {});
  }
  return isAllKnown;
}

std::vector<std::string> SoupRunner::surveyGrowth(bool isLenient) {
  constexpr int kWindow = 1280;
  constexpr int kMostPuffers = 32;
  constexpr int kMostFailures = 2;
  Surveyor& surveyor = arena_->surveyor;
  const auto clusters = surveyor.survey(arena_->board, arena_->finder, kWindow, 2, kMostPuffers);
  if (!clusters) return {};
  outcome_ = {SoupEnd::Grows, {}, 0};
  const auto count = [&](const KnownCluster& known) {
    outcome_.objects.insert(outcome_.objects.end(), known.objects.begin(), known.objects.end());
  };
  std::vector<std::string> codes;
  int failures = 0;
  for (const SurveyedCluster& cluster : *clusters) {
    if (cluster.known != nullptr) {
      count(*cluster.known);
    } else if (std::string code = surveyor.growthCodeOf(cluster.cells); !code.empty()) {
      outcome_.objects.push_back(catalogue_.numberOf(code));
      codes.push_back(std::move(code));
    } else if (!isLenient || (codes.empty() && ++failures == kMostFailures)) {
      return {};
    }
  }
  for (const PlacedCluster& ship : arena_->fleet.ships()) count(*ship.known);
  std::ranges::sort(codes);
  return codes;
}

void SoupRunner::endSettled() {
  stationary_.insert(stationary_.end(), arena_->fleet.ships().begin(), arena_->fleet.ships().end());
  outcome_.end = SoupEnd::Settled;
  outcome_.objects.clear();
  for (const PlacedCluster& cluster : stationary_) {
    for (const ObjectNumber object : cluster.known->objects) outcome_.objects.push_back(object);
  }

  // The final objects, run backwards, give the population that each sample would have if the soup
  // had settled by then. Most of them have the same population in every sample.
  int steady = 0;
  std::erase_if(stationary_, [&](const PlacedCluster& cluster) {
    const bool isSteady = interval_ % cluster.known->period == 0;
    if (isSteady) steady += cluster.known->populations[0];
    return isSteady;
  });
  const auto isAsIfSettled = [&](std::size_t sample) {
    int population = steady;
    for (const PlacedCluster& cluster : stationary_) {
      population += cluster.populationAt(static_cast<std::int64_t>(sample) * interval_);
    }
    return populations_[sample] == population;
  };
  std::size_t first = populations_.size();
  while (first > 0 && isAsIfSettled(first - 1)) --first;
  outcome_.lifespan = static_cast<std::int64_t>(first) * interval_;
}

std::optional<std::int64_t> exactLifespan(const LifeLikeRule& rule, const SoupRows& soup) {
  Shape cells;
  forEachPoint(Rect::centred({32, 32}), [&](Point cell) {
    if ((soup[cell.y + 16] >> (cell.x + 16) & 1) != 0) cells.emplace_back(cell);
  });
  // A board shows only every second generation, so the odd ones take a run of their own.
  SoupRunner runner(rule, 2);
  const Shape next = runner.catalogue().stepper().advance(cells, 0);
  std::int64_t lifespan = 0;
  for (const bool isOdd : {false, true}) {
    runner.start(isOdd ? next : cells);
    runner.run(kNoDeadline);
    if (runner.outcome().end != SoupEnd::Settled) return std::nullopt;
    // The run's last unsettled generation is two before its lifespan.
    lifespan = std::max(lifespan, runner.outcome().lifespan - (isOdd ? 0 : 1));
  }
  return lifespan;
}

}  // namespace lifescope
