#include "world/world.h"

#include <atomic>

#include "core/error.h"
#include "core/text.h"
#include "world/edges.h"

namespace lifescope {
namespace {

constexpr double kProgressSeconds = 0.04;

std::uint64_t uniqueNumber() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace

World::World(const Setting& setting, const CellSource& cells, EngineFactory factory,
             const Progress& progress)
    : factory_(std::move(factory)) {
  rebuild(setting, factory_, cells, progress);
  noteChange();
  identity_ = revision_;
}

void World::rebuild(Setting setting, const EngineFactory& factory, const CellSource& cells,
                    const Progress& progress) {
  std::unique_ptr<Engine> engine =
      factory.create({setting.rule, setting.topology, setting.generation});
  const ClippedCells inside(cells, setting.topology.extent());
  engine->reserve(inside.pieces());
  forEachPiece(inside, progress, "Filling the grid", [&](Grid& piece) {
    piece.limitStates(setting.rule.states);
    engine->write(piece);
  });
  engine_ = std::move(engine);
  engineLead_ = 0;
  setting_ = std::move(setting);
}

void World::noteChange() {
  revision_ = storyline_ = uniqueNumber();
  lastSummary_.reset();
  arrived_.clear();
  planeIsSafeUntil_ = 0;
  if (edgesAreSafeUntil_) edgesAreSafeUntil_ = 0;
}

Snapshot World::snapshot(const Progress& progress) const {
  const std::unique_ptr<CellCopy> copy = engine_->startCopy();
  for (;;) {
    progress("Copying cells", copy->shareDone());
    if (const std::optional<FrozenCells> frozen = copy->work(deadlineIn(kProgressSeconds))) {
      return {setting_, frozen->cells, frozen->bytes};
    }
  }
}

Grid World::readWithNeighbours(const Rect& rect) const {
  return lifescope::readWithNeighbours(*engine_, setting_.topology, rect);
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
  const Generation contact = firstContact(summary, setting_.topology, Axes::Bounded);
  edgesAreSafeUntil_ = std::max(*edgesAreSafeUntil_, contact);
  if (contact > summary.generation) return;
  edgesAreSafeUntil_.reset();
  edgeContact_ = contact;
}

void World::watchEdges() {
  takeSummaries(kNoDeadline);
  if (setting_.topology.edge == Edge::Grow) {
    edgesAreSafeUntil_.reset();
  } else {
    edgesAreSafeUntil_ = 0;
    checkEdges(summary());
  }
  edgeContact_.reset();
}

Generation World::roomOnPlane() {
  if (setting_.topology.isBounded()) return kMaxGeneration;
  if (planeIsSafeUntil_ <= generation()) {
    planeIsSafeUntil_ = firstContact(summary(), setting_.topology, Axes::Unbounded);
  }
  if (planeIsSafeUntil_ > generation()) return planeIsSafeUntil_ - generation();
  if (isAboutToLeavePlane(*engine_, setting_)) {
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
    step = engine_->advance(std::min(step, unwatched), deadline,
                            mustCount ? Counting::AtEnd : counting);
    done += step;
    setting_.generation += step;
    if (step > 0) revision_ = uniqueNumber();
    if (mustCount) collectSummaries(Clock::now());
  };
  try {
    while (done < generations) {
      timed(advanceOnce);
      if (Clock::now() >= deadline) break;
    }
  } catch (const InputError& error) {
    throw InputError("the pattern outgrew its room at generation {}: {}", generation(),
                     error.what());
  }
  return done;
}

void World::run(Generation generations, const Progress& progress) {
  for (Generation done = 0; done < generations;) {
    progress("Running", done, generations);
    done += advance(generations - done, deadlineIn(kProgressSeconds));
    arrived_.clear();
  }
  takeSummaries(kNoDeadline);
}

void World::finish() {
  timed([&] { engine_->finish(); });
}

void World::backdate(const Summary& then, const Progress& progress) {
  takeSummaries(kNoDeadline);
  const Generation back = generation() - then.generation;
  if (back % 2 == 1 && setting_.rule.alternates()) {
    Setting earlier = setting_;
    earlier.generation = then.generation;
    rebuild(std::move(earlier), factory_, *engine_, progress);
  } else {
    setting_.generation -= back;
    engineLead_ += back;
  }
  if (back > 0) noteChange();
  lastSummary_ = then;
}

void World::apply(const Edit& edit) {
  const Rect box = edit.cells->bounds() & setting_.topology.extent();
  const ClippedCells added(*edit.cells, box);
  std::vector<Rect> touched = ClippedCells(*engine_, edit.cleared).pieces();
  const std::size_t cleared = touched.size();
  const std::vector<Rect> pieces = added.pieces();
  touched.insert(touched.end(), pieces.begin(), pieces.end());
  engine_->reserve(touched);

  for (const Rect& piece : std::span(touched).first(cleared)) engine_->write(Grid(piece));
  forEachPiece(added, {}, "", [&](Grid& piece) {
    if (edit.blend != Blend::Erase) piece.limitStates(setting_.rule.states);
    Grid merged = engine_->read(piece.area());
    merged.paste(piece, edit.blend);
    merged.limitStates(setting_.rule.states);
    engine_->write(merged);
  });
  noteChange();
}

void World::setRule(const Rule& rule, const Progress& progress) {
  if (rule.states == setting_.rule.states) {
    engine_->setRule(rule);
    setting_.rule = rule;
  } else {
    Setting changed = setting_;
    changed.rule = rule;
    rebuild(std::move(changed), factory_, *engine_, progress);
  }
  noteChange();
}

void World::setTopology(const Topology& topology, const Progress& progress) {
  Setting changed = setting_;
  changed.topology = topology;
  rebuild(std::move(changed), factory_, *engine_, progress);
  noteChange();
}

void World::setFactory(const EngineFactory& factory, const Progress& progress) {
  rebuild(setting_, factory, *engine_, progress);
  factory_ = factory;
  noteChange();
}

}  // namespace lifescope
