#include "life/analysis/rule_range.h"

#include "life/analysis/identify.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

/// The sets of configurations that a rule in the range has either whole or not at all.
std::vector<RuleTable> switchesOf(const LifeLikeRule& rule) {
  const Neighbourhood around = rule.neighbourhood();
  const bool keepsToCounts = around != Neighbourhood::Moore && rule.counts();
  const std::vector<Transition>& transitions =
      transitionsOf(around, keepsToCounts ? Grain::Counts : Grain::Letters);
  const bool isIsotropic = std::ranges::all_of(transitions, [&](const Transition& transition) {
    return transition.isWhollyIn(rule.table()) || !transition.isPartlyIn(rule.table());
  });
  std::vector<RuleTable> switches;
  if (isIsotropic) {
    for (const Transition& transition : transitions) switches.push_back(transition.configurations);
    return switches;
  }
  switches.resize(kConfigurationCount);
  for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
    switches[configuration & (neighbourBits(around) | kCentreBit)].set(configuration);
  }
  std::erase(switches, RuleTable());
  return switches;
}

/// So many cells of a row, from `x` cells into it: those in state 1, and those that are dying.
std::pair<Word, Word> liveAndDying(const Grid& cells, Coord x, Coord y, Coord count) {
  Word dying = 0;
  for (int plane = 1; plane < cells.planes(); ++plane) {
    dying |= takeBits(cells.row(plane, y), x, count);
  }
  return {takeBits(cells.row(0, y), x, count) & ~dying, dying};
}

/// Notes the configuration of each cell that lies one inside the edges of `cells`. A dying cell
/// ages whatever is around it, so it meets none.
void noteConfigurations(const Grid& cells, RuleTable& met) {
  // A row has its leftmost cell in the lowest bit, and a configuration has it in the highest.
  constexpr std::array<unsigned, 8> kMirrored{0, 4, 2, 6, 1, 5, 3, 7};
  const Rect area = cells.area();
  for (Coord y = area.y + 1; y < area.bottom() - 1; ++y) {
    for (Coord x = 0; x < area.width - 2; x += kWordBits - 2) {
      const Coord count = std::min(area.width - x, kWordBits);
      const Word above = liveAndDying(cells, x, y - 1, count).first;
      const auto [middle, dying] = liveAndDying(cells, x, y, count);
      const Word below = liveAndDying(cells, x, y + 1, count).first;
      const Word any = above | middle | below;
      Word windows = (any | any >> 1 | any >> 2) & ~(dying >> 1) & lowBits(count - 2);
      for (; windows != 0; windows &= windows - 1) {
        const int at = std::countr_zero(windows);
        met[kMirrored[above >> at & 7] << 6 | kMirrored[middle >> at & 7] << 3 |
            kMirrored[below >> at & 7]] = true;
      }
    }
  }
}

/// Runs a world, and collects the configurations that its cells meet.
class TransitionWatch {
 public:
  explicit TransitionWatch(World world) : world_(std::move(world)) {
    // Empty space counts even on a full grid, since B0 and S8 decide what a stored cell means.
    met_[0] = true;
    met_[kConfigurationCount - 1] = rule_.table()[0];
  }

  bool hasMetAll() const { return range().freeTransitions == 0; }

  /// Goes on until it has seen so many generations in all, or has met every transition.
  Task<> watch(Generation generations) {
    for (; watched_ < generations && !hasMetAll(); ++watched_) {
      const Progress progress("Following the pattern", watched_, generations);
      co_await noteGeneration(progress);
      co_await world_.run(1).showing(progress);
    }
  }

  RuleRange range() const {
    RuleTable free;
    int count = 0;
    for (const RuleTable& each : switches_) {
      if ((each & met_).any()) continue;
      free |= each;
      ++count;
    }
    return {withTable(rule_, rule_.table() & ~free), withTable(rule_, rule_.table() | free), count};
  }

 private:
  Task<> noteGeneration(Progress progress) {
    const Metadata& metadata = world_.metadata();
    RuleTable stored;
    for (const Rect& piece : world_.cells().pieces()) {
      co_await Progress(progress);
      for (const Rect& part : placesNear(piece)) {
        noteConfigurations(world_.readWithNeighbours(part), stored);
      }
    }
    const bool isInverted = rule_.table()[0] && (!rule_.alternates() || metadata.isOddGeneration());
    for (unsigned configuration = 0; configuration < kConfigurationCount; ++configuration) {
      if (stored[configuration]) {
        met_[configuration ^ (isInverted ? kConfigurationCount - 1 : 0)] = true;
      }
    }
  }

  /// Rectangles that hold every cell with a neighbour in `piece`, even across a joined edge.
  std::vector<Rect> placesNear(const Rect& piece) const {
    const Topology& topology = world_.metadata().topology;
    const Rect grid = topology.extent();
    std::vector<Rect> places{piece.grown(1) & grid};
    if (!topology.joinsEdges()) return places;
    Topology whole = topology;
    whole.size = grid.size();
    const Rect ring = piece.grown(1);
    const auto add = [&](Point cell) {
      if (grid.contains(cell) || !kPlane.contains(cell)) return;
      const Rect joined = Rect::cell(whole.cellBeyond(cell - grid.origin()) + grid.origin());
      const Rect longer = places.back() | joined;
      if (longer.size().cells() <= places.back().size().cells() + 1) {
        places.back() = longer;
      } else {
        places.push_back(joined);
      }
    };
    for (const Rect side : {Rect{ring.x, ring.y, ring.width, 1},
                            {ring.x, piece.bottom(), ring.width, 1},
                            {ring.x, ring.y, 1, ring.height},
                            {piece.right(), ring.y, 1, ring.height}}) {
      if (!grid.contains(side)) forEachPoint(side, add);
    }
    return places;
  }

  World world_;
  LifeLikeRule rule_ = *world_.metadata().rule.lifeLike();
  std::vector<RuleTable> switches_ = switchesOf(rule_);
  RuleTable met_;
  Generation watched_ = 0;
};

}  // namespace

Task<RuleRange> ruleRangeOf(Snapshot start, EngineFactory factory) {
  constexpr Generation kFirstLook = 16;
  constexpr Generation kUsualLook = 1000;
  constexpr IdentifyOptions kPatience{.maxGenerations = 10'000, .listsProducts = false};
  start = co_await withWallsOnly(std::move(start));
  if (start.metadata.rule.lifeLike() == nullptr) {
    throw InputError(
        "a least and a greatest rule are found only under a life-like, Hensel or Generations rule, "
        "and with no walls");
  }
  World world = co_await World::create(start, factory);
  TransitionWatch watch(std::move(world));
  // A soup meets every transition at once, and would take long to identify.
  co_await watch.watch(kFirstLook);
  if (watch.hasMetAll()) co_return watch.range();

  const Identity identity = co_await identify(start, factory, kPatience);
  using enum Identity::Kind;
  const bool goesOn = identity.kind == Gun || identity.kind == Puffer || identity.kind == Settles ||
                      identity.kind == Unknown;
  const Generation lifespan =
      identity.generation.value_or(start.metadata.generation) - start.metadata.generation;
  const Generation period = identity.period.value_or(0);
  const Generation generations =
      goesOn ? lifespan + std::max(kUsualLook, 4 * period) : lifespan + period;
  co_await watch.watch(generations);
  RuleRange range = watch.range();
  if (goesOn && !watch.hasMetAll()) range.generations = generations;
  co_return range;
}

}  // namespace lifescope
