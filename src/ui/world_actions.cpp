#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "core/text.h"
#include "ui/actions.h"

namespace lifescope {
namespace {

void fitIfOutOfView(Desk& desk) {
  const Rect cells = desk.world().summary().bounds;
  if (!cells.empty() && (cells & desk.camera().visibleCells()).empty()) {
    desk.navigator.fit(desk.world());
  }
}

/// An offer is about the world for which it was made.
void withdrawOffers(Desk& desk) {
  std::erase_if(desk.notices, [](const Notice& notice) { return !notice.offer.empty(); });
}

/// Undo and redo may bring back another world altogether.
void travelThen(Desk& desk, void (Workbench::*travel)(const Progress&)) {
  const std::string name = desk.setting().description.name;
  (desk.workbench.*travel)(desk.progress);
  if (desk.setting().description.name != name) desk.navigator.fit(desk.world());
  withdrawOffers(desk);
  fitIfOutOfView(desk);
}

void applyGrid(Desk& desk, const Topology& topology) {
  const Size before = desk.setting().topology.size;
  desk.workbench.change(topology, desk.progress);
  desk.selection = desk.selection & topology.extent();
  if (topology.isBounded() && topology.size != before) desk.navigator.fitGrid(topology.extent());
}

}  // namespace

double windowTime() { return glfwGetTime(); }

void toggleRunning(Desk& desk) {
  if (desk.workbench.isRunning()) {
    desk.workbench.pause();
  } else {
    if (desk.mustVerify && !desk.liveVerifier) setLiveVerifying(desk, true);
    desk.workbench.play(windowTime());
  }
}

void stepBack(Desk& desk) {
  desk.workbench.goTo(std::max<Generation>(desk.world().generation(), 1) - 1, desk.progress);
}

void goToStart(Desk& desk) {
  desk.workbench.goTo(desk.workbench.timeline().first(), desk.progress);
}

void undo(Desk& desk) { travelThen(desk, &Workbench::undo); }
void redo(Desk& desk) { travelThen(desk, &Workbench::redo); }

void startOver(Desk& desk, const Snapshot& start, bool keepsEarlier) {
  std::optional<SavedState> earlier;
  const Timeline& timeline = desk.workbench.timeline();
  keepsEarlier = keepsEarlier || !timeline.isReproducible() || timeline.first() > 0;
  if (keepsEarlier && desk.store && desk.world().summary().population > 0) {
    earlier = {desk.workbench.snapshot(desk.progress), viewJson(desk.settings, desk.camera())};
  }
  desk.workbench.change(start, desk.progress);
  if (desk.store && earlier) desk.store->saveAsEarlier(std::move(*earlier));
  desk.forms.earlierWork.reset();
  desk.selection = {};
  withdrawOffers(desk);
  desk.job.reset();
  desk.findings.identity.clear();
  desk.findings.census.reset();
}

void fillWithSoup(Desk& desk) {
  if (!desk.forms.keepsSeed) desk.forms.seed = randomSeed();
  startOver(desk,
            makeSoup(desk.setting(), desk.forms.gridSize, desk.settings.density, desk.forms.seed));
  fitIfOutOfView(desk);
}

void clearGrid(Desk& desk) {
  Snapshot empty;
  empty.isReproducible = true;
  empty.setting.rule = desk.setting().rule;
  empty.setting.topology = desk.setting().topology;
  startOver(desk, empty);
  desk.workbench.pause();
}

void changeRule(Desk& desk, const Rule& rule) {
  if (rule == desk.setting().rule) return;
  checkRule(rule);
  desk.workbench.change(rule, desk.progress);
}

void changeGrid(Desk& desk, const Topology& topology) {
  if (topology == desk.setting().topology) return;
  if (topology.extent().contains(desk.world().summary().bounds)) {
    applyGrid(desk, topology);
    return;
  }
  const std::string text = fmt::format(
      "Some cells lie outside a grid of {}. Grids are centred on (0, 0), so it would take {} to "
      "hold them all. Undo can bring them back.",
      sizeText(topology.size), sizeText(sizeToHold(desk.world().summary().bounds)));
  desk.question = {"Cut cells off?", text, "Cut them off",
                   [topology](Desk& later) { applyGrid(later, topology); }};
}

void changeEdge(Desk& desk, Edge edge) {
  const Topology& now = desk.setting().topology;
  const Size size = roomySize(now.isBounded() ? now.size : desk.forms.gridSize,
                              desk.world().summary().bounds, edge);
  changeGrid(desk, reshaped(now, edge, size));
}

void growFrom(Desk& desk, Generation generation) {
  const bool wasRunning = desk.workbench.isRunning();
  desk.workbench.goTo(std::min(generation, desk.world().generation()), desk.progress);
  changeEdge(desk, Edge::Grow);
  if (wasRunning) desk.workbench.play(windowTime());
}

void changeEngine(Desk& desk, EngineKind kind) {
  desk.workbench.setFactory(desk.factoryFor(kind), desk.progress);
  setLiveVerifying(desk, desk.liveVerifier.has_value());
}

}  // namespace lifescope
