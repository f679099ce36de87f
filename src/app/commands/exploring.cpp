#include "app/commands/exploring.h"

#include "app/commands/study.h"
#include "app/commands/view.h"
#include "app/commands/world.h"
#include "life/world/live_cells.h"

namespace lifescope {
namespace {

/// The world as it was opened or last edited.
Task<Snapshot> beginningOf(const Simulation& simulation) {
  const Timeline::Position drawn = simulation.timeline().drawnState();
  if (const auto* start = std::get_if<Snapshot>(&drawn.event->change)) co_return *start;
  if (drawn == simulation.present()) co_return co_await simulation.snapshot();
  const World then = co_await Timeline::worldAt(drawn, simulation.world().factory());
  co_return co_await then.snapshot();
}

/// Follows the pattern if it is a small spaceship under the new rule, and otherwise fits it if it
/// is out of view.
Task<> keepInView(Document& document, const Engines& engines) {
  constexpr Coord kLargestShip = 48;
  if (document.navigator.keepsFitted()) co_return;
  document.navigator.stopFollowing();
  const Rule& rule = document.metadata().rule;
  const Rect everything;
  bool follows = false;
  if (hasObjects(rule) && rule.range() == 1) {
    follows = co_await cmd::followShipIn(everything, document, engines, kLargestShip);
  }
  if (!follows) fitIfOutOfView(document.world(), document.navigator);
}

Task<> startOverUnder(Rule rule, Session& session) {
  constexpr Size kSoupOnPlane{128, 128};
  Document& document = session.document();
  Snapshot start = co_await beginningOf(document.simulation);
  if (start.metadata.rule.marks() != rule.marks()) {
    start = co_await withoutMarks(std::move(start));
  }
  start.metadata.rule = std::move(rule);
  start.metadata.generation = 0;
  start.metadata.topology = document.metadata().topology;
  start.metadata.description = document.metadata().description;
  if (start.cells->bounds().empty()) {
    start = makeSoup(start.metadata, kSoupOnPlane, session.settings.density, randomSeed());
  }
  // The first try puts a drawing among the earlier work. Later ones must not crowd it out.
  if (document.keeper.store() != nullptr) start.origin = Origin::Reproducible;
  const std::shared_ptr<Timeline::Event> before = document.simulation.present().event;
  co_await startOver(document, session.notices, std::move(start), WorkKeeper::Old::KeepIfWork);
  document.noteRestart(before);
  co_await keepInView(document, session.engines);
  if (Comparison* comparison = session.comparison()) {
    comparison->pairWith(comparison->follower().simulation.timeline().drawnState().generation);
  }
  document.play();
}

Task<> tryRule(Rule rule, Session& session) {
  checkRule(rule);
  if (session.explorer.choices.startsOver) {
    co_await startOverUnder(rule, session);
  } else {
    const cmd::ChangeRule change{rule};
    co_await change.run(session.document().simulation);
  }
  session.explorer.noteRule(rule);
}

/// The rule that `pick` stands for now. Empty if no range was found, or no rule was tried that way.
Task<std::optional<Rule>> pickRule(cmd::TryAnotherRule::Pick pick, const Session& session) {
  using Pick = cmd::TryAnotherRule::Pick;
  const RuleExplorer& explorer = session.explorer;
  const Rule present = session.document().metadata().rule;
  if (pick == Pick::Random) {
    const Rule lively = co_await livelyRule(explorer.choices.family, randomSeed());
    co_return lively;
  }
  if (pick == Pick::Neighbour) {
    const std::vector<RuleVariant> near = neighboursOf(present, explorer.grainFor(present));
    if (near.empty()) throw InputError("a rule file of many states has no neighbours");
    co_return near[randomSeed() % near.size()].rule;
  }
  if (pick == Pick::InRange) {
    if (!explorer.found()) co_return std::nullopt;
    const RuleRange& range = explorer.found()->range;
    co_return randomRuleBetween(range.least, range.greatest, randomSeed());
  }
  const Rule* tried = explorer.triedAfter(pick == Pick::Next ? 1 : -1);
  co_return tried != nullptr ? std::optional(*tried) : std::nullopt;
}

}  // namespace

void cmd::ToggleExplorer::run(Session& session) {
  Document& document = session.document();
  // While a census hides the open explorer, this closes the census and not the explorer.
  const bool wasCovered = std::exchange(document.study.findings.census, std::nullopt).has_value();
  if (session.explorer.isOpen() && !wasCovered) return session.explorer.close();
  session.gallery.close();
  session.explorer.open(document.metadata().rule);
  if (session.explorer.sheet.showsSoup()) ThumbnailsOfSoup::actAtOnce(session);
}

void cmd::ThumbnailsOfSoup::actAtOnce(Session& session) {
  session.explorer.sheet.useSoup(session.settings.density, randomSeed());
}

void cmd::ThumbnailsOfCells::run(Session& session) {
  const Document& document = session.document();
  const Camera& camera = document.navigator.camera();
  const Rect selection = document.editor.selection;
  const Rect cells = document.world().cells().boundsIn(
      selection.empty() ? camera.visibleCells() & kPlane : selection);
  const bool fits = !cells.empty() &&
                    std::max(cells.width, cells.height) <= trialSideFor(document.metadata().rule);
  session.explorer.sheet.useCells(document.world(),
                                  fits || !selection.empty() ? cells.centre() : camera.centre.cell);
}

Task<> cmd::TryRule::run(Session& session) const { return tryRule(rule, session); }

Task<> cmd::TryAnotherRule::run(Session& session) const {
  session.explorer.noteRule(session.document().metadata().rule);
  const std::optional<Rule> rule = co_await pickRule(pick, session);
  if (rule) {
    co_await tryRule(*rule, session);
  }
}

Task<> cmd::SwitchTransition::run(Session& session) const {
  const Rule present = session.document().metadata().rule;
  // A command before this one may have brought a rule of another kind.
  const LifeLikeRule* base = present.lifeLikeBase();
  if (base == nullptr) co_return;
  const std::vector<Transition>& own =
      transitionsOf(base->neighbourhood(), transition.letter != 0 ? Grain::Letters : Grain::Counts);
  const auto found = std::ranges::find(own, transition.name(), &Transition::name);
  if (found == own.end()) co_return;
  co_await tryRule(withSwitched(present, *found), session);
}

void cmd::ToggleFavourite::run(const World& world, Settings& settings) {
  const std::string text = world.metadata().rule.text();
  if (std::erase(settings.favouriteRules, text) == 0) settings.favouriteRules.push_back(text);
}

Task<> cmd::FindRuleRange::run(Session& session) {
  constexpr std::uint64_t kMostCells = 1 << 28;
  const Document& document = session.document();
  const World& world = document.world();
  const Rect selection = document.editor.selection;
  const ClippedCells cells(world.cells(), selection.empty() ? kPlane : selection);
  if (cells.bounds().empty()) throw InputError("there are no cells to follow");
  if (std::min<std::uint64_t>(world.cells().cellsInPieces(), cells.bounds().size().cells()) >
      kMostCells) {
    throw InputError("this pattern is too large to follow cell by cell: select a part of it");
  }
  const FrozenCells copy = co_await frozenCopyOf(cells);
  const Snapshot subject{selection.empty() ? world.metadata() : selectionMetadata(world),
                         copy.cells, copy.bytes};
  std::string name =
      document.name().empty() ? "The pattern" : capitalised(excerpt(document.name()));
  if (!selection.empty()) {
    name = document.name().empty() ? "The selection" : "The selection in " + name;
  }
  if (world.generation() > 0) {
    name += fmt::format(" of generation {}", withCommas(world.generation()));
  }
  session.explorer.findRange(name, ruleRangeOf(subject, session.engines.factory(kCpuEngine)),
                             session.options.threads);
}

}  // namespace lifescope
