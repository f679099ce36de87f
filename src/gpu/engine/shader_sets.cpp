#include "gpu/engine/shader_sets.h"

#include "gpu/engine/gpu_probe.h"
#include "gpu/engine/gpu_sampler.h"
#include "life/core/cells/soup.h"

namespace lifescope {
namespace {

constexpr Rect kTrialTiles{0, 0, 2, 2};
/// The four tiles, and the slot that stands for empty space.
constexpr Slot kSparseTrialSlots = 5;
/// A side that ends inside a tile, a word and a block.
constexpr Coord kRaggedSide = 203;

/// A small grid with the same kind of edges, so that it takes the same shaders. With `needsHalo`
/// false, joined edges lie between whole tiles.
EngineSetup trialSetup(const ShaderNeeds& needs, bool needsHalo = false) {
  Topology topology;
  topology.edge = needs.topology.joinsEdges() ? Edge::Torus : needs.topology.edge;
  const Coord tiles = std::max(kTrialTiles.width, ceilDiv(2 * needs.rule.range(), kTileSide) + 1);
  const bool isRagged = needsHalo || topology.edge == Edge::Dead;
  const Coord side = tiles * kTileSide - (isRagged ? 2 * kTileSide - kRaggedSide : 0);
  const Size size = needs.topology.size;
  topology.size = {size.width > 0 ? side : 0, size.height > 0 ? side : 0};
  return {needs.rule, topology, 0};
}

/// The same needs under the plainest rule of so many states, for shaders that ignore the rule.
ShaderNeeds withoutRule(const ShaderNeeds& needs) {
  return {needs.spec, withStates(Rule::life(), needs.rule.states()), needs.topology};
}

/// The four tiles of a trial on the GPU. Its grids count from the topology's origin.
class Trial {
 public:
  Trial(const EngineSetup& setup, const KernelSpec& spec, const Shaders& shaders)
      : setup_(setup),
        directory_(TileLayout(setup, 1)),
        tiles_(directory_, spec, std::max(directory_.slotCount(), kSparseTrialSlots),
               gl::kLeastTextureLimit) {
    std::vector<Slot> slots;
    forEachPoint(kTrialTiles, [&](Point tile) {
      slots.push_back(spec.isSparse ? directory_.take(tile) : directory_.find(tile));
    });
    list_ = listOf(std::move(slots));
    tiles_.updateDirectory(directory_.takeChanges());
    tiles_.adopt(shaders);
  }

  GpuTiles& tiles() { return tiles_; }
  const SlotList& list() const { return list_; }
  /// Some of the four tiles, by their numbers in reading order.
  SlotList listOfTiles(std::initializer_list<std::size_t> numbers) const {
    std::vector<Slot> slots;
    for (const std::size_t number : numbers) slots.push_back(list_->at(number));
    return listOf(std::move(slots));
  }
  /// The cells of the four tiles that are inside the grid.
  Rect area() const { return kTrialTiles.scaled(kTileSide) & directory_.layout().area; }

  /// Random cells, of which most that are not dead are in state 1.
  Grid soup(std::uint64_t seed) const {
    Grid grid(area(), setup_.rule.planes());
    for (int plane = 0; plane < grid.planes(); ++plane) {
      const Soup bits(area(), plane == 0 ? kDefaultDensity : 0.15, 8 * seed + plane);
      std::ranges::copy(bits.read(area()).words(), grid.row(plane, 0));
    }
    grid.limitStates(setup_.rule.states());
    return grid;
  }

  /// What the CPU engine makes of `cells`, which are of generation `first`.
  Grid future(Grid cells, int first, int generations) const {
    EngineSetup setup = setup_;
    setup.generation = first;
    const auto engine = cpuFactory(std::make_shared<MemoryBudget>(~std::uint64_t{0})).create(setup);
    cells.moveTo(setup.topology.origin());
    engine->write(cells);
    for (Generation left = generations; left > 0;) {
      left -= engine->advance(left, kNoDeadline, Counting::No);
    }
    cells = engine->read(cells.area());
    cells.moveTo({});
    return cells;
  }

  void store(int buffer, const Grid& cells) {
    for (Coord y = 0; y < kTrialTiles.height; ++y) {
      Grid row(rowOfTiles(y), tiles_.spec().planes);
      row.paste(cells);
      tiles_.state(buffer).upload(slotsOfRow(y), row);
    }
  }

  /// All cells of the four tiles, the spare ones too.
  Grid load(const Atlas& atlas) const {
    Grid cells(kTrialTiles.scaled(kTileSide), tiles_.spec().planes);
    for (Coord y = 0; y < kTrialTiles.height; ++y) {
      gl::Readback readback;
      Grid row(rowOfTiles(y), cells.planes());
      atlas.request(slotsOfRow(y), readback);
      readback.arrivesBy(kNoDeadline);
      atlas.unpack(slotsOfRow(y), readback, row);
      cells.paste(row);
    }
    return cells;
  }

  bool holds(int buffer, const Grid& expected) const {
    return difference(load(tiles_.state(buffer)).cropped(area()), expected).isBlank();
  }

 private:
  static Rect rowOfTiles(Coord y) { return Rect{0, y, kTrialTiles.width, 1}.scaled(kTileSide); }
  std::span<const Slot> slotsOfRow(Coord y) const {
    return std::span(*list_).subspan(y * kTrialTiles.width, kTrialTiles.width);
  }

  EngineSetup setup_;
  TileDirectory directory_;
  GpuTiles tiles_;
  SlotList list_;
};

bool countsRightly(const ShaderNeeds& needs, const Shaders& shaders) {
  const EngineSetup setup = trialSetup(needs);
  Trial trial(setup, needs.spec, shaders);
  Grid soup = trial.soup(1);
  soup.fill({0, 0, trial.area().width, 5}, 0);
  trial.store(0, soup);
  GpuCounts counts(trial.tiles());
  counts.count(0, Slice::whole(trial.list()));
  counts.requestTotals(0, 0);
  const TileTotals totals = counts.takeTotals(kNoDeadline).value_or(TileTotals{});
  trial.tiles().copy(trial.tiles().state(0), PatchDrawer::Order::ByNumber, trial.tiles().state(1),
                     PatchDrawer::Order::ByNumber, trial.list());
  return totals.population == soup.population() && totals.bounds == soup.bounds() &&
         totals.differs && totals.turnover.deaths == 0 &&
         totals.turnover.births == totals.population - totals.marks && trial.holds(1, soup);
}

bool fillsHaloRightly(const ShaderNeeds& needs, const Shaders& shaders) {
  const EngineSetup setup = trialSetup(needs, true);
  Trial trial(setup, needs.spec, shaders);
  const Grid soup = trial.soup(1);
  trial.store(0, soup);
  trial.tiles().fillHalo(0, trial.list());
  const Grid filled = trial.load(trial.tiles().state(0));
  // Beyond the last column lies the first, or on a tube the other way, beyond the last row.
  const bool wrapsInX = setup.topology.size.width > 0;
  const Point along = wrapsInX ? Point{0, 1} : Point{1, 0};
  const Point beyond = Point{along.y, along.x} * kRaggedSide;
  for (Coord i = 0; i < kRaggedSide; ++i) {
    if (filled.get(beyond + along * i) != soup.get(along * i)) return false;
  }
  return trial.holds(0, soup);
}

bool samplesRightly(const ShaderNeeds& needs, int level, const Shaders& shaders) {
  Trial trial(trialSetup(needs), needs.spec, shaders);
  const Grid soup = trial.soup(1);
  trial.store(0, soup);
  const GpuCounts noCounts(trial.tiles());
  const Coord side = Coord{1} << level;
  // The window lies across the corner at which the four tiles meet.
  const SampleWindow window{level, Rect{120, 120, 16, 16}.inSquares(side)};
  const gl::Texture drawn(gl::kRgba8, window.squares.size());
  GpuSampler(trial.tiles(), noCounts).sample(0, window, drawn);
  std::vector<Sample> samples(window.squares.size().cells());
  drawn.download(Rect::at({}, drawn.size()), samples.data());
  const Sample* sample = samples.data();
  bool isRight = true;
  forEachPoint(window.squares, [&](Point square) {
    // Squares that are drawn from the counts are empty here.
    const Rect cells = Rect::cell(square).scaled(side);
    const auto count =
        static_cast<Coord>(level >= kLeastCountedLevel ? 0 : soup.cropped(cells).population());
    isRight = isRight && sample->density == ceilDiv(255 * count, side * side) &&
              (level > 0 || sample->state == soup.get(square));
    ++sample;
  });
  return isRight;
}

/// A rule that alternates has another circuit for odd generations, so both buffers are tried.
int paritiesOf(const Rule& rule) { return rule.alternates() ? 2 : 1; }

// `PatchDrawer` draws consecutive slots as one triangle, and a list with gaps as points. Drivers
// treat those differently, so both are tried.
bool stepsRightly(const ShaderNeeds& needs, const CompiledRule& compiled, int generations,
                  const Shaders& shaders) {
  Trial trial(trialSetup(needs), needs.spec, shaders);
  trial.tiles().setRule(compiled);
  Grid soup = trial.soup(1);
  if (!needs.hasWalls) soup.limitStates(kWallState);
  for (int buffer = 0; buffer < paritiesOf(needs.rule); ++buffer) {
    const Grid expected = trial.future(soup, buffer, generations);
    const auto isRightAfter = [&](std::initializer_list<SlotList> lists) {
      trial.tiles().state(1 - buffer).sheet().texture.clear();
      for (const SlotList& list : lists) {
        trial.tiles().step(*shaders.kernel, buffer, Slice::whole(list), generations);
      }
      return trial.holds(1 - buffer, expected);
    };
    trial.store(buffer, soup);
    if (!isRightAfter({trial.list()}) ||
        !isRightAfter({trial.listOfTiles({0, 2}), trial.listOfTiles({1, 3})})) {
      return false;
    }
  }
  return true;
}

// The other buffer is given the very next generation but for one cell, which alone is restless.
// The second probe starts in the middle of a list. Some drivers have counted `gl_VertexID` from 0
// there, which would put a tile's finding in another's place.
bool probesRightly(const ShaderNeeds& needs, const CompiledRule& compiled, const Shaders& shaders) {
  constexpr Point kRestless{kTileSide + 70, 3};
  constexpr std::array<std::uint8_t, 4> kExpected{
      TileFinding::kHasCells, TileFinding::kHasCells | TileFinding::restlessBit(1),
      TileFinding::kHasCells, TileFinding::kHasCells};
  Trial trial(trialSetup(needs), needs.spec, shaders);
  trial.tiles().setRule(compiled);
  const Grid soup = trial.soup(1);
  GpuProbe probe(trial.tiles());
  for (int buffer = 0; buffer < paritiesOf(needs.rule); ++buffer) {
    Grid next = trial.future(soup, buffer, 1);
    next.set(kRestless, next.get(kRestless) == 0 ? 1 : 0);
    trial.store(buffer, soup);
    trial.store(1 - buffer, next);
    const auto hasFound = [&](std::span<const std::uint8_t> expected) {
      const auto findings = probe.takeFindings(kNoDeadline);
      return findings && std::ranges::equal(*findings, expected, {}, &TileFinding::bits);
    };
    probe.probe(*shaders.kernel, buffer, Slice::whole(trial.list()));
    if (!hasFound(kExpected)) return false;
    const SlotList withGap = trial.listOfTiles({0, 1, 3});
    probe.probe(*shaders.kernel, buffer, {withGap, 0, 1});
    probe.probe(*shaders.kernel, buffer, {withGap, 1, 3});
    if (!hasFound(std::span(kExpected).first(3))) return false;
  }
  return true;
}

ShaderSet stepSet(ShaderSet::Queue queue, const ShaderNeeds& needs, gl::ProgramSource source,
                  int depth) {
  return {queue,
          needs.spec,
          std::move(source),
          {},
          [needs, compiled = needs.rule.compiled(), depth](const Shaders& shaders) {
            return stepsRightly(needs, *compiled, depth, shaders);
          }};
}

}  // namespace

// A new tab makes its empty plane within one frame, so the shaders for that are never dropped.
ShaderSet countingSet(const ShaderNeeds& needs) {
  return {ShaderSet::Queue::Helpers,
          needs.spec,
          std::nullopt,
          {Helper::Copy, Helper::TotalsOfTotals, Helper::TotalsOfTiles, Helper::CountTiles,
           Helper::CountSquares},
          std::bind_front(countsRightly, withoutRule(needs)),
          needs.spec.isSparse && needs.spec.planes == 1};
}

ShaderSet haloSet(const ShaderNeeds& needs) {
  return {ShaderSet::Queue::Helpers,
          needs.spec,
          std::nullopt,
          {Helper::Copy, Helper::Halo},
          std::bind_front(fillsHaloRightly, withoutRule(needs))};
}

ShaderSet samplingSet(const ShaderNeeds& needs, int level) {
  std::vector<Helper> helpers;
  if (needs.spec.isSparse || level >= kTileLevel) helpers.push_back(Helper::TilePoints);
  helpers.push_back(samplerOf(level));
  return {ShaderSet::Queue::Helpers, needs.spec, std::nullopt, std::move(helpers),
          std::bind_front(samplesRightly, withoutRule(needs), level)};
}

ShaderSet quickStepSet(const ShaderNeeds& needs) {
  return stepSet(ShaderSet::Queue::Rule, needs, quickStepSource(needs.spec, *needs.rule.compiled()),
                 1);
}

ShaderSet unrolledStepSet(const ShaderNeeds& needs, int depth) {
  return stepSet(ShaderSet::Queue::Unrolled, needs,
                 stepSource(needs.spec, *needs.rule.compiled(), depth, needs.hasWalls), depth);
}

ShaderSet probeSet(const ShaderNeeds& needs) {
  const std::shared_ptr<const CompiledRule> compiled = needs.rule.compiled();
  return {ShaderSet::Queue::Rule,
          needs.spec,
          probeSource(needs.spec, *compiled),
          {Helper::ProbePack},
          [needs, compiled](const Shaders& shaders) {
            return probesRightly(needs, *compiled, shaders);
          }};
}

}  // namespace lifescope
