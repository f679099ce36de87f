#include "life/world/world.h"

#include <atomic>

#include "life/core/error.h"
#include "life/core/text.h"
#include "life/engine/auto/auto_engine.h"
#include "life/formats/state_mapping.h"
#include "life/world/edges.h"
#include "life/world/edited_cells.h"
#include "life/world/live_cells.h"
#include "life/world/period_watch.h"

namespace lifescope {
namespace {

/// A larger edit could not be written within a frame or two, so it goes into a new engine.
constexpr std::uint64_t kMostCellsEditedInPlace = 1 << 28;

/// The cause of `error`, made more exact where a tree might hold what tiles cannot.
Cause causeOf(const InputError& error, const EngineFactory& factory, const Topology& topology) {
  const bool mayFitInTree = topology.edge == Edge::Grow && !factory.type.holdsTrees;
  return mayFitInTree && error.cause() == Cause::PastMemoryBudget ? Cause::PastTileBudget
                                                                  : error.cause();
}

/// Half an edit must not pass for a whole one, so cells that cannot be put back count as lost.
void writeBack(Engine& engine, const Grid& cells) {
  for (int triesLeft = 2; triesLeft > 0; --triesLeft) {
    try {
      return engine.write(cells);
    } catch (const std::bad_alloc&) {
      continue;
    }
  }
  throw CellsLost("memory ran out in the middle of an edit");
}

/// How often `box` can move by `step` and stay on the plane.
Generation stepsOnPlane(const Rect& box, Point step) {
  if (!kPlane.contains(box)) return 0;
  const auto along = [](Coord by, Coord behind, Coord ahead) {
    return by == 0 ? kMaxGeneration : static_cast<Generation>(by < 0 ? behind / -by : ahead / by);
  };
  return std::min(along(step.x, box.x - kPlane.x, kPlane.right() - box.right()),
                  along(step.y, box.y - kPlane.y, kPlane.bottom() - box.bottom()));
}

std::uint64_t uniqueNumber() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace

Task<World> World::create(Metadata metadata, const CellSource& cells, EngineFactory factory) {
  World world(std::move(factory));
  co_await world.rebuild(std::move(metadata), world.factory_, cells);
  world.noteChange();
  world.identity_ = world.revision_;
  co_return world;
}

Task<World> World::create(Snapshot start, EngineFactory factory) {
  co_return co_await create(start.metadata, *start.cells, std::move(factory));
}

Task<> World::rebuild(Metadata metadata, const EngineFactory& factory, const CellSource& cells) {
  std::unique_ptr<Engine> engine =
      factory.create({metadata.rule, metadata.topology, metadata.generation});
  const ClippedCells inside(cells, metadata.topology.extent());
  try {
    co_await engine->fill(inside);
  } catch (const InputError& error) {
    throw InputError(causeOf(error, factory, metadata.topology), "{}", error.what());
  }
  engineEpoch_ = hashEpoch() + 1;
  engine_ = std::move(engine);
  engineLead_ = 0;
  metadata_ = std::move(metadata);
}

void World::noteChange() {
  revision_ = editRevision_ = uniqueNumber();
  lastSummary_.reset();
  arrived_.clear();
  planeIsSafeUntil_ = 0;
  if (edgesAreSafeUntil_) edgesAreSafeUntil_ = 0;
}

void World::describe(const Description& description) {
  if (description == metadata_.description) return;
  metadata_.description = description;
  revision_ = uniqueNumber();
}

Task<Snapshot> World::snapshot() const {
  const std::unique_ptr<CellCopy> copy = engine_->startCopy();
  std::optional<FrozenCells> frozen;
  while (!frozen) {
    const Deadline deadline = co_await Progress("Copying cells", copy->shareDone());
    frozen = copy->work(deadline);
  }
  Snapshot snapshot{metadata_, frozen->cells, frozen->bytes};
  co_return snapshot;
}

EngineFactory World::factoryForTrials(std::uint64_t mostBytes) const {
  const MemoryBudget& budget = *factory_.memory;
  const auto memory =
      std::make_shared<MemoryBudget>(std::min(mostBytes, budget.limit() - budget.used()));
  return treeOf(*engine_) ? hashLifeFactory(memory) : cpuFactory(memory);
}

const AutoEngine* World::automatic() const {
  return dynamic_cast<const AutoEngine*>(engine_.get());
}

const EngineFactory& World::factoryAtWork() const {
  return automatic() != nullptr ? automatic()->factoryAtWork() : factory_;
}

std::string World::driverLimit() const {
  return automatic() != nullptr ? automatic()->driverLimit() : "";
}

std::uint64_t World::hashEpoch() const {
  return engineEpoch_ + (automatic() != nullptr ? automatic()->moves() : 0);
}

Grid World::readWithNeighbours(const Rect& rect) const {
  return lifescope::readWithNeighbours(*engine_, metadata_.topology, rect);
}

Summary World::summary() const {
  Summary summary = engine_->summary();
  summary.generation = generation();
  lastSummary_ = summary;
  return summary;
}

void World::collectSummaries(Deadline deadline) {
  for (Summary& summary : engine_->takeSummaries(deadline)) {
    summary.generation -= engineLead_;
    checkEdges(summary);
    if (!lastSummary_ || lastSummary_->generation < summary.generation) lastSummary_ = summary;
    arrived_.push_back(summary);
  }
}

std::vector<Summary> World::takeSummaries(Deadline deadline) {
  collectSummaries(deadline);
  return std::exchange(arrived_, {});
}

void World::checkEdges(const Summary& summary) {
  if (!edgesAreSafeUntil_) return;
  const Generation contact = firstContact(summary, metadata_, Axes::Bounded);
  edgesAreSafeUntil_ = std::max(*edgesAreSafeUntil_, contact);
  if (contact > summary.generation) return;
  edgesAreSafeUntil_.reset();
  edgeContact_ = contact;
}

void World::watchEdges() {
  takeSummaries(kNoDeadline);
  if (metadata_.topology.edge == Edge::Grow) {
    edgesAreSafeUntil_.reset();
  } else {
    edgesAreSafeUntil_ = 0;
    checkEdges(summary());
  }
  edgeContact_.reset();
}

Generation World::roomOnPlane() {
  if (metadata_.topology.isBounded()) return kMaxGeneration;
  if (planeIsSafeUntil_ <= generation()) {
    planeIsSafeUntil_ = firstContact(summary(), metadata_, Axes::Unbounded);
  }
  if (planeIsSafeUntil_ > generation()) return planeIsSafeUntil_ - generation();
  if (isAboutToLeavePlane(*engine_, metadata_)) {
    throw InputError("a cell would lie more than {} from the origin", withCommas(kMaxCoordinate));
  }
  return 1;
}

template <typename Work>
void World::timed(Work work) {
  const auto start = Clock::now();
  const double compiling = engine_->times().compiling;
  work();
  stepSeconds_ += secondsSince(start) - (engine_->times().compiling - compiling);
}

Generation World::advance(Generation generations, Deadline deadline, Counting counting) {
  if (generations > kMaxGeneration - generation()) {
    throw InputError("the generation cannot pass {}", withCommas(kMaxGeneration));
  }
  Generation done = 0;
  const auto advanceOnce = [&] {
    Generation step = std::min(generations - done, roomOnPlane());
    // Counts come late, so from where an edge could be touched, every generation is counted.
    const Generation unwatched =
        std::max(edgesAreSafeUntil_.value_or(~Generation{0}), generation() + 1) - generation();
    const bool mustCount = unwatched <= step;
    ++advances_;
    step = engine_->advance(std::min(step, unwatched), deadline,
                            mustCount ? Counting::AtEnd : counting);
    done += step;
    metadata_.generation += step;
    if (step > 0) revision_ = uniqueNumber();
    if (mustCount) collectSummaries(Clock::now());
  };
  try {
    while (done < generations) {
      timed(advanceOnce);
      if (Clock::now() >= deadline) break;
    }
  } catch (const InputError& error) {
    if (error.cause() == Cause::PastGpuLimit) throw error.at("at generation {}", generation());
    throw InputError(causeOf(error, factory_, metadata_.topology),
                     "the pattern outgrew its room at generation {}: {}", generation(),
                     error.what());
  }
  return done;
}

Task<Generation> World::skipPeriods(Generation period, Point displacement, Generation most) {
  takeSummaries(kNoDeadline);
  Generation periods = most / period;
  if (displacement == Point{}) {
    metadata_.generation += periods * period;
    engineLead_ -= periods * period;
  } else {
    const Rect reach = summary().bounds.grown(static_cast<Coord>(period) * metadata_.rule.range());
    periods = std::min(periods, stepsOnPlane(reach, displacement));
    Metadata later = metadata_;
    later.generation += periods * period;
    try {
      const FrozenCells moved = co_await turnedCopyOf(
          *engine_, Orientation(), displacement * static_cast<Coord>(periods), factory_.memory);
      co_await rebuild(std::move(later), factory_, *moved.cells);
    } catch (const InputError&) {
      co_return 0;  // There is no memory for a second copy, so the ship flies all the way.
    }
  }
  revision_ = uniqueNumber();
  lastSummary_.reset();
  // Cells that have not met an edge in one period never will.
  if (edgesAreSafeUntil_) edgesAreSafeUntil_ = kMaxGeneration;
  co_return (periods * period);
}

Task<> World::run(Generation generations) {
  while (generations > 0 && awaitsCompiler()) co_await Progress::waiting("Compiling shaders");
  PeriodWatch watch(*this, generations);
  for (Generation done = 0; done < generations;) {
    const Deadline deadline = co_await Progress(
        "Running", static_cast<double>(done) + engine_->unfinishedGenerations(), generations);
    done += advance(watch.shortened(generations - done), watch.hastened(deadline));
    arrived_.clear();
    if (!watch.isDue()) continue;
    const std::optional<PeriodWatch::Cycle> cycle = co_await watch.look();
    if (!cycle) continue;
    done += co_await skipPeriods(cycle->period, cycle->displacement, generations - done);
  }
  takeSummaries(kNoDeadline);
}

void World::finish() {
  timed([&] { engine_->finish(); });
}

Task<> World::backdate(Summary then) {
  takeSummaries(kNoDeadline);
  const Generation back = generation() - then.generation;
  if (back % 2 == 1 && metadata_.rule.alternates()) {
    Metadata earlier = metadata_;
    earlier.generation = then.generation;
    co_await rebuild(std::move(earlier), factory_, *engine_);
  } else {
    metadata_.generation -= back;
    engineLead_ += back;
  }
  if (back > 0) noteChange();
  lastSummary_ = then;
}

Task<> World::editInPlace(const Edit& edit, std::span<const Rect> pieces) {
  std::vector<Grid> before;
  std::vector<Grid> after;
  for (const Rect& piece : pieces) {
    co_await Progress("Changing cells", before.size(), pieces.size());
    before.push_back(engine_->read(piece));
    after.push_back(edited(before.back(), edit, metadata_.rule.states()));
  }
  engine_->reserve(pieces);
  std::size_t begun = 0;
  try {
    while (begun < after.size()) engine_->write(after[begun++]);
  } catch (...) {
    noteChange();
    after.clear();  // Writing back takes memory too.
    while (begun > 0) writeBack(*engine_, before[--begun]);
    throw;
  }
}

Task<> World::apply(Edit edit) {
  if (TreeEditor* editor = engine_->treeEditor()) {
    const ClippedCells inside(*edit.cells, kPlane);
    co_await editor->editTree(edit.cleared & kPlane, inside, edit.blend);
    noteChange();
    co_return;
  }
  const EditedCells result(*engine_, edit, metadata_);
  const std::vector<Rect> touched = result.touchedPieces();
  if (areaOf(touched) <= kMostCellsEditedInPlace) {
    co_await editInPlace(edit, touched);
  } else {
    co_await rebuild(metadata_, factory_, result);
  }
  noteChange();
}

bool World::tryToSetRuleInPlace(const Rule& rule) {
  const auto layoutOf = [](const Rule& any) {
    return std::tuple(any.states(), any.range(), any.marks(), any.isRanged(),
                      fileOf(any) != nullptr);
  };
  if (layoutOf(rule) != layoutOf(metadata_.rule)) return false;
  try {
    engine_->setRule(rule);
  } catch (const InputError& error) {
    if (error.cause() != Cause::PastGpuLimit) throw;
    return false;  // Auto then finds another engine.
  }
  metadata_.rule = rule;
  return true;
}

Task<> World::setRule(Rule rule) {
  if (!tryToSetRuleInPlace(rule)) {
    Metadata changed = metadata_;
    changed.rule = rule;
    // A marked cell that is alive stays alive under a rule that lacks its state.
    const LiveCells live(*engine_);
    const CellSource* cells = engine_.get();
    FrozenCells converted;
    const bool hadMarks = metadata_.rule.marks() != Marks::None;
    const bool dropsAll = hadMarks && rule.marks() == Marks::None;
    if (dropsAll && !treeOf(*engine_)) {
      cells = &live;  // Tiles need no second copy.
    } else if (dropsAll || (hadMarks && rule.states() < metadata_.rule.states())) {
      converted = co_await mappedCells(*engine_, conversionOf(metadata_.rule, rule), rule.states());
      cells = converted.cells.get();
    }
    co_await rebuild(std::move(changed), factory_, *cells);
  }
  noteChange();
}

Task<> World::setTopology(Topology topology) {
  Metadata changed = metadata_;
  changed.topology = topology;
  const Point shift =
      shiftBetweenGrids(metadata_.rule, metadata_.topology.origin(), topology.origin());
  FrozenCells shifted;
  if (shift != Point{}) {
    shifted = co_await turnedCopyOf(*engine_, Orientation(), shift, factory_.memory);
  }
  co_await rebuild(std::move(changed), factory_, shifted.cells ? *shifted.cells : *engine_);
  noteChange();
}

Task<> World::setFactory(EngineFactory factory) {
  co_await rebuild(metadata_, factory, *engine_);
  factory_ = std::move(factory);
  noteChange();
}

}  // namespace lifescope
