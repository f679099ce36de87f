#include "app/commands/world.h"

#include "app/commands/view.h"
#include "app/session.h"
#include "life/core/job.h"
#include "life/formats/rule_search.h"
#include "life/rules/rule.h"
#include "life/rules/rule_text.h"

namespace lifescope {
namespace {

Task<> changeRule(Simulation& simulation, Rule rule) {
  if (rule == simulation.world().metadata().rule) co_return;
  checkRule(rule);
  co_await simulation.change(rule);
}

Task<RuleAndGrid> readTypedRule(std::string text, std::vector<std::filesystem::path> folders) {
  co_return parseRuleAndGrid(text, lookupIn(std::move(folders)));
}

Task<> changeGrid(Document& document, Notices& notices, Topology topology, bool mayCutCells) {
  const Topology before = document.metadata().topology;
  if (topology == before) co_return;
  const Rect cells = document.world().summary().bounds;
  if (!mayCutCells && !topology.extent().contains(cells)) {
    const std::string text = fmt::format(
        "Some cells lie outside a grid of {}. Grids are centred on (0, 0), so it would take {} to "
        "hold them all. Undo can bring them back.",
        sizeText(topology.size), sizeText(sizeToHold(cells)));
    notices.ask({"Cut cells off?", text, {"Cut them off", cmd::ChangeGrid{topology, true}}});
    co_return;
  }
  co_await document.simulation.change(topology);
  document.editor.selection = document.editor.selection & topology.extent();
  if (topology.isBounded() && topology.size != before.size) {
    document.navigator.fitGrid(topology.extent());
  }
}

Task<> changeEdge(Document& document, Notices& notices, Edge edge) {
  const Size size = roomySize(document.editor.soup.size, document.world().summary().bounds, edge);
  return changeGrid(document, notices, reshaped(document.metadata().topology, edge, size), false);
}

}  // namespace

Task<> startOver(Document& document, Notices& notices, Snapshot start, WorkKeeper::Old old) {
  if (document.awaitsFirstWorld) co_return co_await document.adopt(std::move(start));
  co_await document.keeper.replaceWorld(std::move(start), old);
  document.editor.selection = {};
  document.editor.floating.reset();
  document.editor.cursor.reset();
  notices.withdrawOffers();
  document.study.forgetWorld();
}

Task<> cmd::FillWithSoup::run(Document& document, const Settings& settings, Notices& notices) {
  const bool wasBlank = document.isBlank();
  SoupOptions& soup = document.editor.soup;
  const std::uint64_t seed = soup.keepsSeed ? soup.seed : randomSeed();
  Snapshot start = makeSoup(document.metadata(), soup.size, settings.density, seed);
  co_await startOver(document, notices, std::move(start), WorkKeeper::Old::KeepIfWork);
  soup.seed = seed;
  if (wasBlank) document.navigator.fit(document.world());
  fitIfOutOfView(document.world(), document.navigator);
}

void cmd::SetSoupOptions::actAtOnce(Editor& editor) const { editor.soup = options; }

Task<> cmd::ClearGrid::run(Document& document, Notices& notices) {
  Snapshot empty;
  empty.origin = Origin::Reproducible;
  empty.metadata.rule = document.metadata().rule;
  empty.metadata.topology = document.metadata().topology;
  co_await startOver(document, notices, std::move(empty), WorkKeeper::Old::KeepIfWork);
  document.simulation.pause();
}

Task<> cmd::ChangeRule::run(Simulation& simulation) const { return changeRule(simulation, rule); }

Task<> cmd::EnterRule::run(Document& document, Notices& notices,
                           const WorkspaceOptions& options) const {
  Job<RuleAndGrid> reading(readTypedRule(text, options.ruleFolders), options.threads);
  while (!reading.work(kNoDeadline)) co_await Progress::waiting("Reading the rule");
  const RuleAndGrid typed = reading.finish();
  co_await changeRule(document.simulation, typed.rule);
  if (typed.topology) {
    co_await changeGrid(document, notices, *typed.topology, false);
  }
}

Task<> cmd::ChooseNamedRule::run(Document& document, Settings& settings) const {
  const std::shared_ptr<Timeline::Event> before = document.simulation.present().event;
  const Rule rule = parseRule(named->notation);
  co_await changeRule(document.simulation, rule);
  std::erase_if(document.densityChanges,
                [](const DensityChange& old) { return old.event.expired(); });
  if (const auto after = document.simulation.present().event; after != before) {
    document.densityChanges.push_back({after, settings.density, named->density});
  }
  settings.density = named->density;
}

Task<> cmd::ToggleCount::run(Simulation& simulation) const {
  Rule rule = simulation.world().metadata().rule;
  if (std::optional<Counts> counts = rule.counts()) {
    (*counts).*list ^= 1U << count;
    rule = withCounts(rule, *counts, rule.neighbourhood());
  }
  return changeRule(simulation, rule);
}

Task<> cmd::ShowHistory::run(Simulation& simulation) const {
  const Rule& rule = simulation.world().metadata().rule;
  if (!canHaveMarks(rule)) {
    throw InputError("history needs a rule with two states, no B0 and no file");
  }
  return changeRule(simulation, withMarks(rule, on ? Marks::History : Marks::None));
}

Task<> cmd::ChangeGrid::run(Document& document, Notices& notices) const {
  return changeGrid(document, notices, topology, mayCutCells);
}

Task<> cmd::ChangeEdge::run(Document& document, Notices& notices) const {
  return changeEdge(document, notices, edge);
}

Task<> cmd::Resize::run(Document& document, Notices& notices) const {
  const Topology& now = document.metadata().topology;
  const Coord side = std::max(size.width, size.height);
  return changeGrid(document, notices,
                    reshaped(now, now.edge == Edge::Grow ? Edge::Torus : now.edge,
                             now.edge == Edge::Sphere ? Size{side, side} : size),
                    false);
}

Task<> cmd::GrowFrom::run(Document& document, Notices& notices) const {
  const bool wasRunning = document.simulation.isRunning();
  const Generation target = std::min(generation, document.world().generation());
  co_await document.simulation.goTo(target);
  co_await changeEdge(document, notices, Edge::Grow);
  if (wasRunning) document.play();
}

Task<> cmd::ChangeEngine::run(Session& session) const {
  Document& document = session.document();
  co_await document.simulation.setFactory(session.engines.factory(type));
  session.notePair();
  if (document.study.liveVerifier) {
    document.study.verifyWhileRunning(document.world(), session.engines);
  }
}

}  // namespace lifescope
