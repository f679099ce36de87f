#include "life/engine/tiled/tiled_engine.h"

#include <algorithm>

namespace lifescope {
namespace {

/// A frame finishes a pass of up to so many slices even when its time is up.
constexpr std::size_t kSlicesInShortPass = 4;
/// With fewer tiles than this, a slow pass says more about a busy machine than about the grid.
constexpr std::size_t kLeastCostlyTiles = 1024;

bool isBlankTile(const Grid& row, Coord tile) {
  for (Coord y = row.area().y; y < row.area().bottom(); ++y) {
    if ((row.occupied(y, 2 * tile) | row.occupied(y, 2 * tile + 1)) != 0) return false;
  }
  return true;
}

}  // namespace

TiledEngine::TiledEngine(const EngineSetup& setup, std::unique_ptr<TileBackend> backend)
    : Engine(setup),
      backend_(std::move(backend)),
      alternates_(setup.rule.alternates()),
      generation_(setup.generation),
      counts_(*backend_),
      activity_(*backend_, [this] { counts_.noteAllLost(); }) {}

TileCounts::Facts TiledEngine::facts() const {
  const bool isQuiet = activity_.isIdle();
  return {generation_, otherBufferIsLastGeneration_ || isQuiet, isQuiet, alternates_};
}

std::vector<Rect> TiledEngine::pieces() const {
  std::vector<Point> tiles;
  for (const Slot slot : activity_.occupiedTiles()) {
    tiles.push_back(backend_->directory().tileOf(slot));
  }
  return piecesOfTiles(std::move(tiles), topology().origin(), topology().extent());
}

Grid TiledEngine::loadRow(const Rect& row) const {
  std::vector<Slot> slots;
  forEachPoint(row.inSquares(kTileSide), [&](Point tile) {
    const Slot slot = backend_->directory().find(tile);
    slots.push_back(activity_.mayHoldCells(slot) ? slot : kNoSlot);
  });
  Grid tiles(row, layout().planes);
  backend_->load(buffer(), slots, tiles);
  return tiles;
}

Grid TiledEngine::read(const Rect& rect) const {
  Grid grid(rect, layout().planes);
  const Point origin = topology().origin();
  const Rect wanted = rect.moved(-origin) & layout().area;
  for (const Rect& row : stripsOf(wanted.snapped(kTileSide))) {
    const Rect part = row & wanted;
    grid.copy(loadRow(row), part, part.origin() + origin);
  }
  return grid;
}

Task<> TiledEngine::fill(const CellSource& cells) {
  while (backend_->isPreparing()) co_await Progress::waiting("Compiling shaders");
  const FrozenTiles* frozen = FrozenTiles::fitting(cells, layout());
  Task<> filling = frozen != nullptr ? fillFrom(*frozen) : Engine::fill(cells);
  co_await std::move(filling);
}

Task<> TiledEngine::fillFrom(const FrozenTiles& frozen) {
  reserve(frozen.pieces());
  const std::size_t total = frozen.tiles().size();
  for (std::size_t first = 0; first < total; first += frozen.tilesPerSlice()) {
    co_await Progress("Filling the grid", first, total);
    const std::span<const Point> tiles =
        frozen.tiles().subspan(first, std::min(total - first, frozen.tilesPerSlice()));
    std::vector<Rect> places;
    for (const Point tile : tiles) appendTile(places, cellsOfTile(tile) & layout().area);
    noteChange();
    activity_.wake(places);
    std::vector<Slot> slots;
    slots.reserve(tiles.size());
    for (const Point tile : tiles) slots.push_back(slotToStore(tile));
    backend_->storeFrozen(buffer(), slots, frozen, first);
  }
}

Slot TiledEngine::slotToStore(Point tile) {
  const Slot slot = backend_->directory().find(tile);
  activity_.noteCellsIn(slot);
  counts_.noteWrite(buffer(), slot);
  return slot;
}

void TiledEngine::reserve(std::span<const Rect> pieces) {
  pass_.reset();
  std::vector<Rect> places(pieces.begin(), pieces.end());
  for (Rect& place : places) place = place.moved(-topology().origin());
  activity_.reserveAround(places);
  backend_->expectTiles(areaOf(places) / (kTileSide * kTileSide));
}

void TiledEngine::writeRow(const Grid& cells, const Rect& part) {
  const Rect row = part.snapped(kTileSide);
  Grid tiles = part == (row & layout().area) ? Grid(row, layout().planes) : loadRow(row);
  tiles.copy(cells, part.moved(topology().origin()), part.origin());

  // Blank tiles that were blank before need neither a slot nor waking.
  const TileDirectory& directory = backend_->directory();
  const Rect positions = row.inSquares(kTileSide);
  std::vector<bool> isChanged;
  std::vector<Rect> places;
  forEachPoint(positions, [&](Point tile) {
    isChanged.push_back(activity_.mayHoldCells(directory.find(tile)) ||
                        !isBlankTile(tiles, tile.x - positions.x));
    if (isChanged.back()) appendTile(places, cellsOfTile(tile) & part);
  });
  activity_.wake(places);

  std::vector<Slot> slots(positions.width, kNoSlot);
  for (Coord i = 0; i < positions.width; ++i) {
    if (isChanged[i]) slots[i] = slotToStore({positions.x + i, positions.y});
  }
  backend_->store(buffer(), slots, tiles);
}

void TiledEngine::write(const Grid& cells) {
  const Rect target = cells.area().moved(-topology().origin()) & layout().area;
  if (target.empty()) return;
  noteChange();
  for (const Rect& row : stripsOf(target.snapped(kTileSide))) writeRow(cells, row & target);
}

void TiledEngine::setRule(const Rule& rule) {
  std::vector<Rect> places = pieces();
  for (Rect& place : places) place = place.moved(-topology().origin());
  noteChange();
  activity_.wake(places);
  backend_->setRule(rule);
  alternates_ = rule.alternates();
}

void TiledEngine::noteChange() {
  pass_.reset();
  failure_ = nullptr;
  counts_.forgetRequests();
  otherBufferIsLastGeneration_ = false;
}

bool TiledEngine::isPassCostly() const {
  constexpr double kCostlySeconds = 0.003;
  return activity_.activeCount() >= kLeastCostlyTiles &&
         backend_->rate().secondsFor(WorkRate::workOf(activity_.activeCount(), 1)) > kCostlySeconds;
}

int TiledEngine::longestPass(Generation generations) {
  const int allowed = std::min(layout().depth, activity_.generationsLeft());
  if (generations < 3 || allowed < 3) return 1;
  const auto tiles = std::max(activity_.tiles()->size(), WorkRate::kLeastTiles);
  const int deepest =
      backend_->deepestPass(static_cast<double>(tiles) * static_cast<double>(generations));
  const int longest = std::min(allowed, deepest);
  const auto most = static_cast<int>(std::min<Generation>(generations, longest));
  return most - (1 - most % 2);
}

// A frame should end on a single generation, since only that gives births and deaths and shows
// whether all is still. That is not worth a pass of its own where passes are costly. On a grid
// that takes longer than a frame, every pass is counted as it is.
std::optional<TiledEngine::Pass> TiledEngine::planPass(const Run& run) {
  const bool isLate = run.hasWorked && Clock::now() >= run.deadline;
  if (isLate && !run.owesCount) return std::nullopt;
  activity_.takeFindings(activity_.generationsLeft() > 0 ? Clock::now() : run.deadline);
  if (activity_.isIdle() || activity_.generationsLeft() == 0) return std::nullopt;

  const Generation left = run.wanted - run.done;
  int generations = longestPass(isLate ? 1 : left);
  const bool isFrame = run.counting == Counting::AtEnd;
  const bool isShort =
      activity_.tiles()->size() <= kSlicesInShortPass * backend_->rate().sliceTiles(generations);
  if (isFrame && isShort && left > 1 && !isPassCostly()) {
    generations = std::min(generations, longestPass(left - 1));
  }
  const bool probes = activity_.needsProbeBefore(generations);
  if (probes) generations = 1;
  const bool isLast = isLate || static_cast<Generation>(generations) == left;
  return Pass{.generations = generations,
              .probes = probes,
              .counts = isFrame && (isLast || !isShort),
              .isInterruptible = !(isFrame && isShort)};
}

// Does the pass's present stage for as many tiles as fit a slice, and at the end of the list moves
// on to the next stage. Stepping reads the present buffer; probing and counting read what it wrote.
void TiledEngine::runSlice(Pass& pass, Deadline deadline) {
  using Stage = Pass::Stage;
  const SlotList& tiles = activity_.tiles();
  const bool steps = pass.stage == Stage::Step;
  const int source = steps ? buffer() : 1 - buffer();
  if (pass.tilesDone == 0 && pass.stage != Stage::Count && !activity_.haloTiles()->empty()) {
    backend_->fillHalo(source, activity_.haloTiles());
  }
  // Two slices may be in flight when the deadline comes.
  const double seconds = std::clamp(-secondsSince(deadline) / 2, WorkRate::kSliceSeconds,
                                    WorkRate::kLongestSliceSeconds);
  const std::size_t most = backend_->rate().sliceTiles(steps ? pass.generations : 1, seconds);
  const Slice slice{tiles, pass.tilesDone, std::min(pass.tilesDone + most, tiles->size())};
  if (steps) {
    otherBufferIsLastGeneration_ = false;
    activity_.beginPass();
    backend_->step(source, slice, pass.generations);
  } else if (pass.stage == Stage::Probe) {
    backend_->probe(source, slice);
  } else {
    backend_->count(source, slice);
  }
  pass.tilesDone = slice.end % tiles->size();
  if (pass.tilesDone > 0) return;
  if (steps && pass.probes) {
    pass.stage = Stage::Probe;
  } else {
    pass.stage = pass.stage != Stage::Count && pass.counts ? Stage::Count : Stage::Done;
  }
}

void TiledEngine::commit(const Pass& pass, Run& run) {
  counts_.notePass(activity_.tiles());
  generation_ += pass.generations;
  run.done += pass.generations;
  activity_.finishPass(pass.generations, pass.probes);
  otherBufferIsLastGeneration_ = pass.generations == 1;
  run.owesCount = run.counting == Counting::AtEnd && !pass.counts;
  if (!pass.counts) return;
  counts_.noteCounted(buffer());
  counts_.request(buffer(), facts(), true);
}

// Plans a pass, works through it slice by slice, commits it, and plans the next. When the deadline
// comes or the GPU's queue is full, a pass that is half done stays in `pass_` for the next call.
void TiledEngine::runPasses(Run& run) {
  if (pass_ && static_cast<Generation>(pass_->generations) > run.wanted) pass_.reset();
  while (run.done < run.wanted) {
    // A short pass waits for room before it begins, and the one that ends a frame not at all.
    const bool mayStop = pass_ ? pass_->isInterruptible : !run.owesCount;
    if (!pass_ || mayStop) {
      const bool hasRoom = backend_->hasRoomBy(run.deadline);
      if (mayStop && (!hasRoom || (run.hasWorked && Clock::now() >= run.deadline))) return;
    }
    if (!pass_) pass_ = planPass(run);
    if (!pass_) break;
    runSlice(*pass_, run.deadline);
    run.hasWorked = true;
    if (pass_->stage == Pass::Stage::Done) commit(*std::exchange(pass_, std::nullopt), run);
  }
  if (run.done == run.wanted || !activity_.isIdle()) return;
  // Everything repeats with period two, and the buffers hold both phases.
  generation_ += run.wanted - std::exchange(run.done, run.wanted);
  run.owesCount = run.counting == Counting::AtEnd;
}

Generation TiledEngine::advance(Generation generations, Deadline deadline, Counting counting) {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  Run run{generations, deadline, counting};
  try {
    runPasses(run);
    if (run.owesCount) counts_.request(buffer(), facts(), true);
  } catch (const CellsLost&) {
    throw;
  } catch (...) {
    // The caller must first learn how far the cells have come.
    pass_.reset();
    if (run.done == 0) throw;
    failure_ = std::current_exception();
  }
  return run.done;
}

std::vector<Rect> TiledEngine::busyPlaces() const {
  std::vector<Rect> places = activity_.restlessPlaces();
  for (Rect& place : places) place = place.moved(topology().origin());
  return places;
}

void TiledEngine::sample(const SampleWindow& window, SampleTarget& target) const {
  if (window.level >= backend_->leastCountedLevel()) counts_.update(buffer());
  if (!backend_->sample(buffer(), window, target)) Engine::sample(window, target);
}

std::unique_ptr<CellCopy> TiledEngine::startCopy() const {
  return backend_->startCopy(buffer(), listOf(activity_.occupiedTiles()));
}

}  // namespace lifescope
