#include "engine/tiled/tiled_engine.h"

#include <algorithm>

#include "gl/driver.h"
#include "gl/texture.h"

namespace lifescope {
namespace {

constexpr double kSliceSeconds = 0.008;
/// A draw costs as much as this many tiles, however few it has.
constexpr std::size_t kLeastSliceTiles = 16;

}  // namespace

TiledEngine::TiledEngine(const EngineSetup& setup, std::unique_ptr<TileBackend> backend)
    : Engine(setup),
      backend_(std::move(backend)),
      alternates_(setup.rule.alternates()),
      buffer_(setup.oddGeneration ? 1 : 0),
      activity_(backend_->layout()),
      summaries_{TileSummaries(*backend_, 0), TileSummaries(*backend_, 1)} {}

const TileSummaries& TiledEngine::currentSummaries() const {
  summaries_[buffer_].updateStale();
  return summaries_[buffer_];
}

std::vector<Rect> TiledEngine::pieces() const {
  const TileSummaries& summaries = currentSummaries();
  std::vector<Rect> pieces;
  for (TileIndex tile = 0; tile < layout().tileCount(); ++tile) {
    if (summaries.isEmpty(tile)) continue;
    appendTile(pieces, layout().cellsOf(tile).moved(area().origin()) & area());
  }
  return pieces;
}

/// The whole tiles under `cells`, which lie in one row of tiles.
Grid TiledEngine::loadTiles(const Rect& cells) const {
  Grid tiles(cells.snapped(kTileSide), layout().planes);
  backend_->load(buffer_, tiles);
  return tiles;
}

Grid TiledEngine::read(const Rect& rect) const {
  Grid grid(rect, layout().planes);
  const Rect wanted = (rect & area()).moved(-area().origin());
  for (const Rect& row : stripsOf(wanted.snapped(kTileSide))) {
    const Rect part = row & wanted;
    grid.copy(loadTiles(part), part, part.origin() + area().origin());
  }
  return grid;
}

void TiledEngine::write(const Grid& cells) {
  const Rect target = (cells.area() & area()).moved(-area().origin());
  if (target.empty()) return;
  for (const Rect& row : stripsOf(target.snapped(kTileSide))) {
    const Rect part = row & target;
    Grid tiles = part == (row & layout().area()) ? Grid(row, layout().planes) : loadTiles(part);
    tiles.copy(cells, part.moved(area().origin()), part.origin());
    backend_->store(buffer_, tiles);
  }
  forEachPoint(target.inSquares(kTileSide),
               [&](Point tile) { summaries_[buffer_].stale().insert(layout().indexOf(tile)); });
  noteChange(target);
}

void TiledEngine::setRule(const Rule& rule) {
  const std::vector<Rect> occupied = pieces();
  backend_->setRule(rule);
  alternates_ = rule.alternates();
  pass_.reset();
  for (const Rect& piece : occupied) noteChange(piece.moved(-area().origin()));
}

void TiledEngine::noteChange(const Rect& cells) {
  activity_.wake(cells);
  pass_.reset();
  summary_.reset();
  otherBufferIsLastGeneration_ = false;
}

// Drivers finish compiling a shader only when it first draws, so each is run on one tile.
void TiledEngine::prepare(Generation generations) {
  if (generations == 0 || activity_.isIdle() || pass_) return;
  const Tiles tile = activity_.tiles().first(1);
  otherBufferIsLastGeneration_ = false;
  backend_->fillGhosts(buffer_);
  backend_->step(buffer_, tile, 1);
  if (const int deepest = planPass(generations).generations; deepest > 1) {
    backend_->step(buffer_, tile, deepest);
  }
  if (generations > Activity::kEpoch / 2) {
    restless_.resize(1);
    backend_->probe(buffer_, tile, restless_);
  }
  std::array<SquareReport, kSquaresPerTile> reports{};
  backend_->summarise(buffer_, tile, reports);
}

TiledEngine::Pass TiledEngine::planPass(Generation generations) const {
  const int deepest = std::min(layout().depth, backend_->deepestPass());
  const int most = static_cast<int>(std::min<Generation>(generations, deepest));
  const int odd = most - (1 - most % 2);
  return {odd, activity_.needsProbeBefore(odd) ? Pass::Stage::Probe : Pass::Stage::Step};
}

void TiledEngine::runSlice(Pass& pass, std::size_t mostTiles) {
  const Tiles all = activity_.tiles();
  if (pass.tilesDone == 0 && pass.stage != Pass::Stage::Summarise && !layout().ghosts.empty() &&
      std::ranges::any_of(all, [&](TileIndex tile) { return layout().needsGhosts(tile); })) {
    backend_->fillGhosts(buffer_);
  }
  const Tiles slice = all.subspan(pass.tilesDone, std::min(mostTiles, all.size() - pass.tilesDone));
  switch (pass.stage) {
    case Pass::Stage::Probe:
      restless_.resize(all.size());
      backend_->probe(buffer_, slice, std::span(restless_).subspan(pass.tilesDone, slice.size()));
      break;
    case Pass::Stage::Step:
      otherBufferIsLastGeneration_ = false;
      backend_->step(buffer_, slice, pass.generations);
      break;
    case Pass::Stage::Summarise:
      summaries_[1 - buffer_].update(slice);
      break;
  }
  pass.tilesDone += slice.size();
}

bool TiledEngine::endStage(Pass& pass) {
  pass.tilesDone = 0;
  if (pass.stage == Pass::Stage::Probe) {
    activity_.takeProbe(restless_);
    pass.stage = Pass::Stage::Step;
    return false;
  }
  if (pass.stage == Pass::Stage::Step && pass.wasInterrupted && expectsSummaries_) {
    pass.stage = Pass::Stage::Summarise;
    return false;
  }
  return true;
}

void TiledEngine::commit(const Pass& pass) {
  // A tile's summary compares the two buffers, so a new generation outdates it in both.
  summaries_[buffer_].stale().insert(activity_.tiles());
  buffer_ = 1 - buffer_;
  TileSet& stale = summaries_[buffer_].stale();
  if (pass.stage == Pass::Stage::Summarise) {
    std::vector<TileIndex> others;
    std::ranges::set_difference(stale.sorted(), activity_.tiles(), std::back_inserter(others));
    stale.clear();
    stale.insert(others);
  } else {
    stale.insert(activity_.tiles());
  }
  activity_.finishPass(pass.generations);
  otherBufferIsLastGeneration_ = pass.generations == 1;
  summary_.reset();
}

void TiledEngine::runPasses(Generation generations, Deadline deadline, Generation& done) {
  if (pass_ && static_cast<Generation>(pass_->generations) > generations) pass_.reset();
  std::size_t queued = 0;
  auto sliceStart = Clock::now();
  while (done < generations && !activity_.isIdle()) {
    if (!pass_) pass_ = planPass(generations - done);
    const std::size_t before = pass_->tilesDone;
    runSlice(*pass_, sliceTiles_);
    queued += std::max(pass_->tilesDone - before, kLeastSliceTiles);
    if (pass_->tilesDone == activity_.tiles().size() && endStage(*pass_)) {
      commit(*pass_);
      done += pass_->generations;
      pass_.reset();
    }
    if (queued < sliceTiles_) continue;

    // Waiting here keeps the driver's queue shallow, and lets the clock mean something.
    backend_->finish();
    const double seconds = secondsSince(std::exchange(sliceStart, Clock::now()));
    if (seconds < kSliceSeconds / 2) sliceTiles_ = std::min<std::size_t>(2 * sliceTiles_, 1 << 24);
    if (seconds > kSliceSeconds * 2) sliceTiles_ = std::max(sliceTiles_ / 2, kLeastSliceTiles);
    queued = 0;
    if (sliceStart >= deadline) break;
  }
  if (pass_) pass_->wasInterrupted = true;
  if (queued == 0) return;
  // A frame ends with a single generation. Its counts are queued behind it, and arrive with it.
  TileSet& stale = summaries_[buffer_].stale();
  if (expectsSummaries_ && generations == 1 && !pass_ && !stale.empty() &&
      stale.size() <= kMostSummarisedTiles) {
    backend_->requestSummaries(buffer_, stale.sorted());
  }
  backend_->finish();
}

Generation TiledEngine::advance(Generation generations, Deadline deadline) {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  Generation done = 0;
  try {
    runPasses(generations, deadline, done);
  } catch (const gl::ContextLost&) {
    throw;
  } catch (...) {
    // The caller must first learn how far the cells have come.
    pass_.reset();
    if (done == 0) throw;
    failure_ = std::current_exception();
    return done;
  }
  if (done == generations || !activity_.isIdle()) return done;

  // Everything repeats with period two, and the buffers hold both phases.
  buffer_ ^= static_cast<int>((generations - done) % 2);
  summary_.reset();
  return generations;
}

Summary TiledEngine::summary() const {
  if (summary_) return *summary_;
  const TileSummaries::Totals totals = currentSummaries().totals(area().origin());
  Summary summary{totals.population, totals.bounds, totals.hash,
                  std::nullopt,      false,         activity_.isIdle()};
  if (otherBufferIsLastGeneration_ || activity_.isIdle()) {
    summary.turnover = totals.turnover;
    summary.isStill = !totals.differs && (!alternates_ || activity_.isIdle());
  }
  summary_ = summary;
  return summary;
}

std::vector<Rect> TiledEngine::busyPlaces() const {
  std::vector<Rect> places = activity_.restlessPlaces();
  for (Rect& place : places) place = place.moved(area().origin());
  return places;
}

void TiledEngine::sample(const SampleWindow& window, const gl::Texture& target) const {
  if (window.level >= kSquareLevel) {
    target.upload(Rect::at({}, window.squares.size()), currentSummaries().sample(window).data());
  } else if (!backend_->sample(buffer_, window, target)) {
    Engine::sample(window, target);
  }
}

}  // namespace lifescope
