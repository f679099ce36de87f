#include "app/editing/preview.h"

#include "life/analysis/census.h"
#include "life/analysis/settling/start_matcher.h"
#include "life/core/text.h"
#include "life/quadtree/cell_tree.h"
#include "life/rules/rule.h"
#include "life/world/agreement.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

using Fate = Preview::Fate;

/// The surroundings are copied within one frame.
constexpr std::uint64_t kMostCopiedCells = 1 << 24;
/// An eater is out of shape while it eats, so it gets this many generations to show itself whole.
constexpr Generation kRecovery = 24;

/// A small world that has the same future as the real one, as far as `reached`.
struct Trial {
  Metadata metadata;
  CellMap surroundings;
  Rect reached;  ///< All that the floating cells can affect.
  Generation ahead = 0;
};

/// Copies all that can affect the floating cells in `ahead` generations. Empty if that is too much.
std::optional<Trial> trialOf(const World& world, const FloatingCells& floating, Generation ahead) {
  Trial trial{world.metadata(), {}, {}, ahead};
  Topology& topology = trial.metadata.topology;
  const Coord reach = static_cast<Coord>(ahead) * trial.metadata.rule.range();
  trial.reached = floating.place().grown(reach) & topology.extent();
  Rect copied = floating.place().grown(2 * reach + 2 * static_cast<Coord>(kRecovery) *
                                                       trial.metadata.rule.range());
  if (topology.extent().contains(copied)) {
    if (canShift(trial.metadata.rule, topology.origin())) topology = {};
  } else if (topology.joinsEdges()) {
    copied = topology.extent();
    if (!copied.contains(floating.place().grown(reach))) {
      // What crosses a joined edge may come out anywhere along a bounded axis.
      const Rect across = topology.size.width > 0 ? copied : trial.reached;
      const Rect down = topology.size.height > 0 ? copied : trial.reached;
      trial.reached = {across.x, down.y, across.width, down.height};
    }
  }
  const auto isTooLarge = [](const Rect& rect) {
    return rect.size().cells() > 64 * Coord{kMostCopiedCells};
  };
  if (isTooLarge(floating.place()) || (topology.isBounded() && isTooLarge(topology.extent()))) {
    return std::nullopt;
  }
  const std::vector<Rect> pieces = world.cells().piecesIn(copied & kPlane);
  if (areaOf(pieces) > kMostCopiedCells) return std::nullopt;
  for (const Rect& piece : pieces) {
    Grid cells = world.cells().read(piece);
    cells.fill(floating.source & piece, 0);
    trial.surroundings.add(cells);
  }
  return trial;
}

/// The cells of `world` inside `rect`, less any walls.
Grid liveCellsIn(const World& world, const Rect& rect) {
  const bool hasWalls = world.metadata().rule.marks() != Marks::None;
  return hasWalls ? LiveCells(world.cells()).read(rect) : world.cells().read(rect);
}

/// Whether the floating cells are as they would be alone, with nothing else near enough to touch
/// them. What they have sent out of `frame` does not count, unless they have all left it.
bool isWhole(const World& together, const World& alone, const Rect& frame) {
  constexpr Coord kMostCompared = 1 << 20;
  const Coord near = 2 * Coord{alone.metadata().rule.range()};
  Rect box = alone.cells().boundsIn(frame);
  if (box.empty()) box = alone.summary().bounds;
  if (box.empty() || box.size().cells() > kMostCompared) return false;
  Grid wrong =
      difference(liveCellsIn(together, box.grown(near)), liveCellsIn(alone, box.grown(near)));
  const std::uint64_t differences = wrong.population();
  liveCellsIn(alone, box).forEachCell([&](Point cell, State /*state*/) {
    wrong.fill(Rect::cell(cell).grown(near), 0);
  });
  return wrong.population() == differences;
}

/// The floating cells with their surroundings, and each of the two by itself.
struct TrialWorlds {
  World together;
  World alone;
  World others;

  /// Runs to the end of the trial, and gives whether the two have ignored each other all the way.
  Task<bool> runApart(const Trial& trial) {
    Generation done = 0;
    const auto addsUp = [&] {
      return together.summary().population ==
             alone.summary().population + others.summary().population;
    };
    bool isApart = addsUp();
    for (; isApart && done < trial.ahead; ++done) {
      for (World* world : {&together, &alone, &others}) co_await world->run(1);
      isApart = addsUp();
    }
    co_await together.run(trial.ahead - done);
    co_await alone.run(trial.ahead - done);
    if (!isApart) co_return false;
    const CellMap apart = co_await combined(others.cells(), alone.cells(), kPlane, PasteMode::Or);
    co_return agreeIn(together.cells(), apart, trial.reached);
  }

  /// Whether floating cells that have reacted come through whole. It runs a little past the trial.
  Task<Fate> fateAfterReaction(Rect frame) {
    for (Generation i = 0; i < kRecovery; ++i) {
      if (isWhole(together, alone, frame)) co_return Fate::ComesThrough;
      co_await together.run(1);
      co_await alone.run(1);
    }
    co_return Fate::IsChanged;
  }
};

/// A world of `cells` with no marks other than walls, since a trail must not count as a reaction.
Task<World> trialWorldOf(Metadata metadata, const CellSource& cells, EngineFactory engines) {
  if (!leavesTrails(metadata.rule)) {
    co_return co_await World::create(metadata, cells, engines);
  }
  const CellMap kept = co_await liveCellsAndWalls(cells);
  metadata.rule = withMarks(metadata.rule, Marks::Walls);
  co_return co_await World::create(metadata, kept, engines);
}

/// What `world` holds inside `area`, which has `population` cells.
Task<std::string> contentsText(const World& world, Rect area, std::uint64_t population) {
  constexpr std::uint64_t kMostCounted = 1500;
  if (population > kMostCounted || !hasObjects(world.metadata().rule)) {
    co_return withCommas(population) + " cells";
  }
  // The margin keeps whole the objects that lie across the border.
  const ClippedCells around(world.cells(), area.grown(static_cast<Coord>(kRecovery)));
  CellMap cells = co_await CellMap::copyOf(around);
  Snapshot snapshot = Snapshot::of(world.metadata(), std::move(cells));
  const CensusOptions options{.area = area};
  const Census census = co_await takeCensus(std::move(snapshot), options);
  co_return objectsText(census.objects, census.active.count);
}

Task<Preview> previewOfDrop(Trial trial, FloatingCells floating, PasteMode mode,
                            EngineFactory engines) {
  constexpr std::array<std::string_view, 4> kFates{
      "", "touches nothing", "reacts and comes through whole", "reacts and is changed"};
  Preview preview;
  try {
    const FrozenCells dropped =
        co_await fittedCopyOf(floating.now, floating.shift, trial.metadata.rule, engines.memory);
    const CellMap start =
        co_await combined(trial.surroundings, *dropped.cells, floating.place(), mode);
    World together = co_await trialWorldOf(trial.metadata, start, engines);
    World alone = co_await trialWorldOf(trial.metadata, *dropped.cells, engines);
    World others = co_await trialWorldOf(trial.metadata, trial.surroundings, engines);
    TrialWorlds worlds{std::move(together), std::move(alone), std::move(others)};
    const bool isApart = co_await worlds.runApart(trial);
    for (const Rect& piece : worlds.together.cells().piecesIn(trial.reached)) {
      liveCellsIn(worlds.together, piece).forEachCell([&](Point cell, State /*state*/) {
        preview.cells.push_back(cell);
      });
    }
    const std::string contents =
        co_await contentsText(worlds.together, trial.reached, preview.cells.size());
    preview.fate = Fate::TouchesNothing;
    if (!isApart) {
      preview.fate = co_await worlds.fateAfterReaction(floating.place());
    }
    preview.text = fmt::format("It {}. Around it: {}.",
                               kFates.at(static_cast<std::size_t>(preview.fate)), contents);
  } catch (const InputError& error) {
    preview = {.text = "No preview: " + asSentence(error.what())};
  }
  if (preview.cells.size() > Sketch::kMostSquares) {
    const Point middle = floating.place().centre();
    const auto last = preview.cells.begin() + Sketch::kMostSquares;
    std::ranges::nth_element(preview.cells, last, {}, [&](Point cell) {
      return std::max(std::abs(cell.x - middle.x), std::abs(cell.y - middle.y));
    });
    preview.cells.erase(last, preview.cells.end());
  }
  co_return preview;
}

}  // namespace

bool Previewer::follow(const World& world, const FloatingCells& floating, PasteMode mode,
                       Generation ahead, const EngineFactory& engines, Deadline deadline) {
  const Subject subject{world.revision(), floating.now.frozen.cells, floating.shift, mode, ahead};
  if (std::exchange(subject_, subject) != subject) {
    job_.reset();
    // The dots may stay until the new ones come, but not a verdict on another place.
    if (preview_) preview_ = {.cells = std::move(preview_->cells), .text = "…"};
    std::optional<Trial> trial = trialOf(world, floating, ahead);
    if (!trial) {
      preview_ = {.text = "No preview: there are too many cells within its reach."};
      return true;
    }
    job_ = std::make_unique<Job<Preview>>(previewOfDrop(std::move(*trial), floating, mode, engines),
                                          threads_);
  }
  if (!job_ || !job_->work(deadline)) return false;
  preview_ = std::exchange(job_, nullptr)->finish();
  return true;
}

bool Previewer::forget() {
  job_.reset();
  subject_ = {};
  return std::exchange(preview_, std::nullopt).has_value();
}

}  // namespace lifescope
