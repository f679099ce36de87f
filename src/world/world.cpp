#include "world/world.h"

#include <atomic>

#include "core/error.h"
#include "core/text.h"

namespace lifescope {
namespace {

/// With less room than this left, the grid grows.
constexpr Generation kLeastRoom = 48;
constexpr double kProgressSeconds = 0.04;

std::uint64_t uniqueNumber() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

/// An engine for `setting` that on each unbounded axis holds `cells`, with `1 / share` of their
/// length to spare at both ends.
EngineSetup setupFor(const Setting& setting, const Rect& cells, Coord share) {
  const Topology& topology = setting.topology;
  const auto margin = [&](Coord length) { return Coord{kLeastRoom} + 16 + (length + 256) / share; };
  const Point spare{margin(cells.width), margin(cells.height)};
  Rect area = Rect{cells.x - spare.x, cells.y - spare.y, cells.width + 2 * spare.x,
                   cells.height + 2 * spare.y}
                  .snapped(kTileSide);
  const Rect extent = topology.extent();
  if (topology.size.width > 0) area = {extent.x, area.y, extent.width, area.height};
  if (topology.size.height > 0) area = {area.x, extent.y, area.width, extent.height};

  Topology bounded = topology;
  bounded.size = area.size();
  // No cell gets near the edges, so they may as well be the kind that costs nothing.
  if (bounded.edge == Edge::Grow) bounded.edge = Edge::Torus;
  return {setting.rule, bounded, area.origin(), setting.isOddGeneration()};
}

/// How many generations must pass before a cell can be beyond the engine's area on the given axes.
Generation roomIn(const Engine& engine, bool across, bool down) {
  const Summary now = engine.summary();
  if (now.isQuiet || now.population == 0) return kMaxGeneration;
  const Rect& area = engine.area();
  Coord room = kMaxSide;
  if (across) room = std::min({room, now.bounds.x - area.x, area.right() - now.bounds.right()});
  if (down) room = std::min({room, now.bounds.y - area.y, area.bottom() - now.bounds.bottom()});
  return room;
}

}  // namespace

World::World(const Snapshot& start, EngineFactory factory, const Progress& progress)
    : factory_(std::move(factory)) {
  const Rect box = start.cells->bounds();
  const Rect least = Rect::centred(start.startSize).moved(box.centre());
  rebuild(start.setting, factory_, *start.cells, least, progress);
  noteChange();
  identity_ = revision_;
}

void World::rebuild(Setting setting, const EngineFactory& factory, const CellSource& cells,
                    const Rect& also, const Progress& progress) {
  const Rect covered =
      setting.topology.isBounded() ? Rect{} : (cells.bounds() | also) & setting.topology.extent();
  EngineSetup setup = setupFor(setting, covered, 6);
  const Size roomy = setup.topology.size;
  if (std::max(roomy.width, roomy.height) > kMaxSide || factory.bytesFor(setup) > factory.budget) {
    setup = setupFor(setting, covered, kMaxSide);
  }
  std::unique_ptr<Engine> engine = factory.create(setup);
  forEachPiece(ClippedCells(cells, engine->area()), progress, "Filling the grid", [&](Grid& piece) {
    piece.limitStates(setting.rule.states);
    engine->write(piece);
  });
  if (expectsSummaries_) engine->expectSummaries();
  engine_ = std::move(engine);
  setting_ = std::move(setting);
  room_ = 0;
}

void World::noteChange() {
  revision_ = storyline_ = uniqueNumber();
  room_ = 0;
}

void World::expectSummaries() {
  expectsSummaries_ = true;
  engine_->expectSummaries();
}

Snapshot World::snapshot(const Progress& progress) const {
  return Snapshot::of(setting_, CellMap::copyOf(*engine_, progress));
}

Snapshot World::lend() const {
  return {
      setting_, std::shared_ptr<const CellSource>(std::shared_ptr<void>(), engine_.get()), 0, {}};
}

Grid World::readWithNeighbours(const Rect& rect) const {
  Grid cells = engine_->read(rect.grown(1));
  const Rect extent = setting_.topology.extent();
  if (!setting_.topology.joinsEdges() || rect.empty() || extent.contains(cells.area())) {
    return cells;
  }
  Topology whole = setting_.topology;
  whole.size = extent.size();
  // Ghosts in a line come from cells in a line, so one read serves many.
  Grid source;
  forEachPoint(cells.area(), [&](Point cell) {
    if (extent.contains(cell)) return;
    const Point joined = whole.cellBeyond(cell - extent.origin()) + extent.origin();
    if (!source.area().contains(joined)) {
      source = engine_->read(Rect::cell(joined).grown(kTileSide / 2));
    }
    cells.set(cell, source.get(joined));
  });
  return cells;
}

Generation World::measureRoom() const {
  const Size& size = setting_.topology.size;
  return setting_.topology.isBounded() ? kMaxGeneration
                                       : roomIn(*engine_, size.width == 0, size.height == 0);
}

Generation World::measureRoomToEdges() {
  if (!watchesEdges_) return kMaxGeneration;
  const Size& size = setting_.topology.size;
  if (const Generation room = roomIn(*engine_, size.width > 0, size.height > 0); room > 0) {
    return room;
  }
  watchesEdges_ = false;
  edgeContact_ = generation();
  return kMaxGeneration;
}

void World::watchEdges() {
  watchesEdges_ = setting_.topology.edge != Edge::Grow;
  measureRoomToEdges();
  edgeContact_.reset();
}

void World::grow(const Progress& progress) {
  try {
    rebuild(setting_, factory_, *engine_, {},
            progress.showing("Growing the grid", Progress::kUnknown));
  } catch (const InputError& error) {
    throw InputError("the pattern outgrew the grid at generation {}: {}", generation(),
                     error.what());
  }
  room_ = measureRoom();
}

Generation World::advance(Generation generations, Deadline deadline, const Progress& progress) {
  if (generations > kMaxGeneration - generation()) {
    throw InputError("the generation cannot pass {}", withCommas(kMaxGeneration));
  }
  Generation done = 0;
  while (done < generations) {
    const auto start = Clock::now();
    if (room_ < std::min<Generation>(generations - done, 16)) {
      room_ = measureRoom();
      if (room_ < kLeastRoom) grow(progress);
    }
    const Generation count =
        engine_->advance(std::min({generations - done, room_, measureRoomToEdges()}), deadline);
    stepSeconds_ += secondsSince(start);
    room_ -= count;
    done += count;
    setting_.generation += count;
    if (count > 0) revision_ = uniqueNumber();
    if (Clock::now() >= deadline) break;
  }
  measureRoomToEdges();
  return done;
}

void World::run(Generation generations, const Progress& progress) {
  for (Generation done = 0; done < generations;) {
    progress("Running", done, generations);
    done += advance(generations - done, deadlineIn(kProgressSeconds), progress);
  }
}

void World::apply(const Edit& edit, const Progress& progress) {
  const Rect added =
      edit.blend == Blend::Erase ? Rect{} : edit.cells->bounds() & setting_.topology.extent();
  if (!engine_->area().contains(added)) rebuild(setting_, factory_, *engine_, added, progress);

  if (!edit.cleared.empty()) {
    for (const Rect& piece : ClippedCells(*engine_, edit.cleared).pieces()) {
      engine_->write(Grid(piece));
    }
  }
  const Rect box = edit.cells->bounds() & engine_->area();
  forEachPiece(ClippedCells(*edit.cells, box), {}, "", [&](Grid& piece) {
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
    rebuild(std::move(changed), factory_, *engine_, {}, progress);
  }
  noteChange();
}

void World::setTopology(const Topology& topology, const Progress& progress) {
  Setting changed = setting_;
  changed.topology = topology;
  rebuild(std::move(changed), factory_, *engine_, {}, progress);
  noteChange();
}

void World::setFactory(const EngineFactory& factory, const Progress& progress) {
  rebuild(setting_, factory, *engine_, {}, progress);
  factory_ = factory;
  noteChange();
}

}  // namespace lifescope
