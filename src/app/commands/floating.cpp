#include "app/commands/floating.h"

#include "app/commands/files.h"
#include "app/commands/start.h"
#include "app/commands/world.h"
#include "app/session.h"
#include "life/analysis/objects/cycle.h"
#include "life/formats/pattern_io.h"
#include "life/quadtree/cell_tree.h"
#include "life/rules/named_rules.h"
#include "life/rules/rule.h"
#include "life/rules/rule_text.h"
#include "life/world/edges.h"

namespace lifescope {
namespace {

using Framed = FloatingCells::Framed;

std::shared_ptr<MemoryBudget> budgetForTrees(const Engines& engines) {
  return engines.factory(kHashLifeEngine).memory;
}

/// The floating cells, or else the selection as it would float.
Task<FloatingCells> heldCells(const World& world, const Editor& editor) {
  if (editor.floating) co_return *editor.floating;
  const Rect selection = requireSelection(editor);
  const ClippedCells selected(world.cells(), selection);
  const FrozenCells cells = co_await frozenCopyOf(selected);
  FloatingCells floating = FloatingCells::of(
      {cells, selection, world.metadata().rule, world.metadata().topology.origin()});
  floating.source = selection;
  co_return floating;
}

/// The least move that brings `box` inside `room`, if it fits there.
Point wayInto(const Rect& room, const Rect& box) {
  if (box.empty()) return {};
  return {std::max<Coord>(room.x - box.x, 0) + std::min<Coord>(room.right() - box.right(), 0),
          std::max<Coord>(room.y - box.y, 0) + std::min<Coord>(room.bottom() - box.bottom(), 0)};
}

/// Makes these the editor's floating cells, moved inside the grid. Once they stop following the
/// pointer, the world pauses, so that its phase holds while they are placed.
void hold(Simulation& simulation, Editor& editor, FloatingCells floating) {
  const Rect extent = simulation.world().metadata().topology.extent();
  const Rect kept = floating.isLifted() ? floating.now.frozen.cells->bounds()
                                        : Rect::cell(floating.now.frame.centre());
  const bool fits = kept.width <= extent.width && kept.height <= extent.height;
  if (!fits && floating.phase == 0) {
    throw InputError("turned like that, some cells would fall outside the grid");
  }
  if (fits) floating.shift = floating.shift + wayInto(extent, kept.moved(floating.shift));
  floating.align(simulation.world().metadata());
  if (!floating.followsPointer) simulation.pause();
  editor.selection = {};
  editor.cursor.reset();
  editor.floating = std::move(floating);
}

Task<Framed> turned(Framed cells, Orientation orientation, Point by, const Engines& engines) {
  cells.frozen =
      co_await turnedCopyOf(*cells.frozen.cells, orientation, by, budgetForTrees(engines));
  cells.frame = orientation.of(cells.frame).moved(by);
  cells.down = orientation(cells.down) + by + Point{orientation.mirrorY ? 1 : 0, 0};
  co_return cells;
}

/// The cycle of cells that are few enough to look for one, and come back.
Cycle requireCycle(const CellSource& cells, const Metadata& metadata) {
  constexpr Coord kWidest = 256;
  constexpr int kLongestPeriod = 256;
  const Rect box = cells.bounds();
  if (hasObjects(metadata.rule) && std::max(box.width, box.height) <= kWidest) {
    const ShapeStepper plane(metadata.rule, metadata.isOddGeneration());
    if (auto cycle = findCycle(shapeOf(cells, box), plane, kLongestPeriod)) return *cycle;
  }
  throw InputError(
      "this is its first phase: only an oscillator or a spaceship can go further back");
}

/// The cells of phase 0, run on their own on the plane.
Task<Framed> atPhase(const FloatingCells& floating, std::int64_t phase, const World& world,
                     const Engines& engines) {
  if (phase == 0) co_return floating.start;
  const Metadata alone{world.metadata().rule, {}, world.generation(), {}};
  const Point ontoPlane = shiftBetweenGrids(alone.rule, floating.start.down, {});
  FrozenCells cells =
      co_await fittedCopyOf(floating.start, ontoPlane, alone.rule, budgetForTrees(engines));
  if (phase < 0) {
    const Cycle cycle = requireCycle(*cells.cells, alone);
    const Point by = cycle.displacement * floorDiv(phase, cycle.period());
    cells = co_await turnedCopyOf(*cells.cells, Orientation(), by, budgetForTrees(engines));
    phase = floorMod(phase, cycle.period());
  }
  const EngineType kind = treeOf(*cells.cells) ? kHashLifeEngine : kCpuEngine;
  World copy = co_await World::create(alone, *cells.cells, engines.factory(kind));
  co_await copy.run(phase);
  cells = co_await turnedCopyOf(copy.cells(), Orientation(), -ontoPlane, budgetForTrees(engines));
  const Rect box = cells.cells->bounds();
  co_return Framed{cells, box.empty() ? floating.start.frame : box, alone.rule,
                   floating.start.down};
}

Task<Edit> editToDrop(const FloatingCells& floating, const World& world, const Editor& editor,
                      const Engines& engines) {
  FrozenCells cells = co_await fittedCopyOf(floating.now, floating.shift, world.metadata().rule,
                                            budgetForTrees(engines));
  const PasteMode mode = floating.modeGiven(editor.pasteMode);
  if (mode == PasteMode::Or) co_return Edit::of(std::move(cells), floating.source);
  const Rect frame = floating.place() & kPlane;
  const ClippedCells under(world.cells(), frame);
  CellMap result = co_await combined(under, *cells.cells, frame, mode);
  co_return Edit::of(std::move(result), Blend::Overlay, frame);
}

/// Makes room for floating cells that reach past the grid, and leaves them floating.
struct RemoveEdgesUnderFloating {
  static constexpr Floating kFloating = Floating::Stays;
  static Task<> run(Document& document, Notices& notices) {
    const cmd::ChangeEdge change{Edge::Grow};
    co_await change.run(document, notices);
  }
};

void offerRule(const World& world, Notices& notices, const Rule& rule, const Command& change) {
  // A plain pattern is at home under its own rule with marks.
  if (rule == world.metadata().rule || rule == withMarks(world.metadata().rule, Marks::None)) {
    return;
  }
  const NamedRule* named = rule.marks() == Marks::None ? findNamedRule(rule) : nullptr;
  const std::string name = named != nullptr ? std::string(named->name) : excerpt(rule.text());
  notices.add({Notice::Tone::Warning, fmt::format("This pattern was made for {}.", name),
               Offer{"Switch rule", change}});
}

}  // namespace

bool mustDropFirst(Floating floating, const Editor& editor) {
  if (!editor.floating || floating == Floating::Stays) return false;
  return editor.floating->isLifted() ||
         (floating == Floating::PlacedIsDropped && !editor.floating->followsPointer);
}

Task<> perform(Command command, Session& session) {
  const Parts parts = session.parts();
  if (mustDropFirst(command.floating(), session.document().editor)) {
    const Command drop = cmd::Drop{};
    co_await drop.start(parts);
  }
  co_await command.start(parts);
}

Rect requireSelection(const Editor& editor) {
  if (editor.selection.empty()) {
    throw InputError("nothing is selected: choose Select and drag over some cells");
  }
  return editor.selection;
}

void putBack(Editor& editor) {
  const std::optional<FloatingCells> floating = std::exchange(editor.floating, std::nullopt);
  if (floating) editor.selection = floating->source;
}

Task<> cmd::Paste::run(Document& document, const Clipboard& clipboard,
                       const WorkspaceOptions& options, Notices& notices) {
  const std::string text = co_await textOnClipboard(clipboard);
  Task<Pattern> reading =
      readText(text, "the clipboard",
               readOptionsFor(document.world(), options, false, Outside::RemoveEdges));
  Pattern pattern = co_await std::move(reading);
  if (pattern.metadata.description != Description() && !pattern.holdsAnother &&
      document.isBlank()) {
    const ImportText open{text};
    co_return co_await open.run(document, options, notices);
  }
  notices.warn(pattern.warnings);
  PickUp{std::move(pattern)}.run(document, notices);
}

void cmd::PickUp::run(Document& document, Notices& notices) const {
  if (pattern.cells.population() == 0) throw InputError("that pattern has no cells");
  auto cells = std::make_shared<CellMap>(pattern.cells);
  const Point middle = cells->bounds().centre();
  cells->move(-middle);
  // A pattern with no position lies in the middle of its own grid.
  const Topology& grid = pattern.metadata.topology;
  const bool isCentred = grid.edge != Edge::Grow && !pattern.positioned;
  const Point gridMiddle =
      !isCentred ? Point{} : (pattern.frame.empty() ? middle : pattern.frame.centre());
  FloatingCells floating = FloatingCells::of({{cells, cells->bytes()},
                                              cells->bounds(),
                                              pattern.metadata.rule,
                                              grid.origin() + gridMiddle - middle});
  floating.shift = document.navigator.camera().centre.cell;
  floating.followsPointer = true;
  hold(document.simulation, document.editor, std::move(floating));
  offerRule(document.world(), notices, pattern.metadata.rule, ChangeRule{pattern.metadata.rule});
}

Task<> cmd::PickUpFile::run(Document& document, const WorkspaceOptions& options,
                            Notices& notices) const {
  Task<Pattern> reading =
      readPatternFile(path, readOptionsFor(document.world(), options, false, Outside::RemoveEdges));
  Pattern pattern = co_await std::move(reading);
  notices.warn(pattern.warnings);
  PickUp{std::move(pattern)}.run(document, notices);
}

void cmd::PointAt::run(const World& world, Editor& editor) const {
  std::optional<FloatingCells>& floating = editor.floating;
  if (!floating || !floating->followsPointer) return;
  floating->shift = cell - floating->now.frame.centre();
  floating->align(world.metadata());
}

Task<> cmd::Nudge::run(Document& document) const {
  FloatingCells floating = co_await heldCells(document.world(), document.editor);
  if (std::exchange(floating.followsPointer, false)) floating.homeShift = floating.shift;
  floating.shift = floating.shift + by - Point{floating.slack, 0};
  const Rect place = floating.place();
  hold(document.simulation, document.editor, std::move(floating));
  const Camera& camera = document.navigator.camera();
  if ((place & camera.visibleCells().grown(-2)).empty()) {
    document.navigator.flyTo(middleOf(place), camera.scale);
  }
}

Task<> cmd::Orient::run(Simulation& simulation, Editor& editor, const Engines& engines) const {
  FloatingCells floating = co_await heldCells(simulation.world(), editor);
  if (orientation.transpose &&
      simulation.world().metadata().rule.neighbourhood() == Neighbourhood::Triangular) {
    throw InputError("triangles cannot be given a quarter turn, but they can be flipped");
  }
  floating.shift.x -= floating.slack;
  const Rect from = floating.now.frame;
  const Rect to = orientation.of(from);
  // Division rounds toward zero, so that four turns end where they began.
  const Point by = from.origin() - to.origin() +
                   Point{(from.width - to.width) / 2, (from.height - to.height) / 2};
  floating.start = co_await turned(floating.start, orientation, by, engines);
  Framed now = co_await atPhase(floating, floating.phase, simulation.world(), engines);
  floating.show(std::move(now));
  floating.isTurned = true;
  hold(simulation, editor, std::move(floating));
}

Task<> cmd::Rephase::run(Simulation& simulation, Editor& editor, const Engines& engines) const {
  FloatingCells floating = co_await heldCells(simulation.world(), editor);
  // Under a B0 rule, cells mean the same only in generations of the same parity.
  floating.phase += simulation.world().metadata().rule.alternates() ? 2 * by : by;
  Framed now = co_await atPhase(floating, floating.phase, simulation.world(), engines);
  floating.show(std::move(now));
  hold(simulation, editor, std::move(floating));
}

Task<> cmd::Drop::run(Simulation& simulation, Editor& editor, const Engines& engines,
                      Notices& notices) const {
  if (!editor.floating) co_return;
  FloatingCells floating = *editor.floating;
  if (cell) floating.shift = *cell - floating.now.frame.centre();
  floating.align(simulation.world().metadata());
  const Rect extent = simulation.world().metadata().topology.extent();
  const Rect box = floating.now.frozen.cells->bounds().moved(floating.shift);
  if (!box.empty() && (box & extent).empty()) throw InputError("that is outside the grid");
  if (!clips && !box.empty() && !extent.contains(box)) {
    notices.ask({"Some cells lie outside the grid",
                 "They reach past its edge. Cancel lets you move them.",
                 {"Remove the edges", InTurn{{RemoveEdgesUnderFloating{}, *this}}},
                 Offer{"Leave them out", Drop{cell, goesOn, true}}});
    throw Cancelled();  // So that a command which waited for the drop does not go on.
  }
  const bool isAsItWas =
      floating.isLifted() && floating.shift == Point{} && floating.phase == 0 && !floating.isTurned;
  if (!isAsItWas) {
    Edit edit = co_await editToDrop(floating, simulation.world(), editor, engines);
    if (goesOn && floating.isLifted()) edit.cleared = {};  // A copy leaves its original.
    Timeline::Change change = std::move(edit);
    const Timeline::Position before = simulation.present();
    co_await simulation.change(std::move(change));
    if (!floating.isLifted()) {
      offerRule(simulation.world(), notices, floating.start.rule,
                DropUnderOwnRule{floating, before, simulation.present().event});
    }
  }
  if (goesOn) {
    floating.source = {};
    editor.floating = std::move(floating);
    co_return;
  }
  editor.floating.reset();
  if (floating.isLifted()) editor.selection = floating.place() & extent;
}

Task<> cmd::DropUnderOwnRule::run(Simulation& simulation, const Editor& editor,
                                  const Engines& engines, Notices& notices) const {
  while (simulation.present().event == dropped && simulation.canUndo()) {
    co_await simulation.undo();
  }
  const bool isTakenBack = simulation.present() == before;
  const ChangeRule change{floating.start.rule};
  co_await change.run(simulation);
  if (!isTakenBack) {
    notices.warn(
        {"the world was edited after that paste, so paste it again to have all its states"});
    co_return;
  }
  FloatingCells again = floating;
  again.now = co_await atPhase(floating, floating.phase, simulation.world(), engines);
  again.align(simulation.world().metadata());
  Edit edit = co_await editToDrop(again, simulation.world(), editor, engines);
  Timeline::Change drop = std::move(edit);
  co_await simulation.change(std::move(drop), true);
}

void cmd::ChoosePasteMode::run(Editor& editor) const { editor.pasteMode = mode; }

}  // namespace lifescope
