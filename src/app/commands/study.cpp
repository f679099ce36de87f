#include "app/commands/study.h"

#include "app/commands/start.h"
#include "app/commands/time.h"
#include "app/commands/view.h"
#include "life/core/find.h"
#include "life/rules/rule.h"

namespace lifescope {
namespace {

using Finding = BackgroundAnalysis::Result;

/// The cells of `area` alone on the plane, or the whole world if it is empty.
Task<Snapshot> subjectOf(const World& world, Rect area) {
  if (area.empty()) co_return co_await world.snapshot();
  const ClippedCells selected(world.cells(), area);
  const FrozenCells copy = co_await frozenCopyOf(selected);
  co_return Snapshot{selectionMetadata(world), copy.cells, copy.bytes};
}

template <typename Result>
Task<Finding> asFinding(Task<Result> analysis) {
  Result result = co_await std::move(analysis);
  co_return Finding(std::move(result));
}

Task<DatedCensus> datedCensusOf(Snapshot cells, StudySubject subject) {
  DatedCensus dated{.census = {}, .subject = std::move(subject)};
  dated.census = co_await takeCensus(cells);
  co_return dated;
}

Task<> startCensus(Document& document, Rect area) {
  checkCensusRule(document.metadata().rule);
  const Snapshot cells = co_await subjectOf(document.world(), area);
  document.study.analysis.start(
      "Counting objects",
      asFinding(datedCensusOf(cells, StudySubject::of(document.simulation, area))));
}

Rect boxOfExample(const CensusEntry& entry) {
  return entry.sighting.moves() ? boundsOf(entry.example) : entry.sighting.envelope;
}

/// Where the example is now, if it has only run on since generation `then`. Empty if it is not
/// there.
Task<Rect> findExampleAgain(const World& world, const CensusEntry& entry, Generation then) {
  constexpr Coord kMargin = 6;
  const Sighting& sighting = entry.sighting;
  if (sighting.period == 0 || !hasObjects(world.metadata().rule)) co_return Rect{};
  const double periods =
      (static_cast<double>(world.generation()) - static_cast<double>(then)) / sighting.period;
  const Place middle =
      roundTorus(middleOf(sighting.envelope) + vectorOf(sighting.displacement) * periods,
                 world.metadata().topology);
  const Rect expected = sighting.envelope.moved(middle.cell - sighting.envelope.centre());
  const Rect around = expected.grown(kMargin) & kPlane;
  if (around.empty()) co_return Rect{};
  const Snapshot cells = co_await subjectOf(world, around);
  const CensusOptions options{.area = expected};
  const Census census = co_await takeCensus(cells, options);
  const CensusEntry* found = findIn(census.objects, entry.apgcode, &CensusEntry::apgcode);
  co_return found == nullptr ? Rect{} : boxOfExample(*found);
}

Task<SweepResult> resultOfSweep(SweepPlan plan, EngineFactory factory) {
  SweepResult result{plan, {}};
  result.rows = co_await sweep(std::move(plan), std::move(factory));
  co_return result;
}

Task<Verdict> verdictOn(EngineType type, Snapshot start, Engines engines, Generation generations) {
  const EngineType judge = judgeFor(type, start, generations);
  const VerifyPlan plan{generations};
  Task<std::optional<Mismatch>> check =
      verify(start, engines.factory(type), engines.factory(judge), plan);
  const std::optional<Mismatch> mismatch = co_await std::move(check);
  co_return Verdict{
      mismatch, fmt::format("The {} and {} engines match in every cell from generation {} to {}.",
                            type.title, judge.title, withCommas(start.metadata.generation),
                            withCommas(start.metadata.generation + generations))};
}

/// Checks the GPU engine and then `other`, which Auto is on. If the GPU cannot hold the pattern,
/// the verdict says so.
Task<Verdict> verdictOnGpuAnd(EngineType other, Snapshot start, Engines engines,
                              Generation generations) {
  Verdict first;
  try {
    first = co_await verdictOn(kGpuEngine, start, engines, generations);
  } catch (const InputError& error) {
    first.text = fmt::format("The GPU engine was not checked: {}.", error.what());
  }
  if (first.mismatch) co_return first;
  Verdict second = co_await verdictOn(other, start, engines, generations);
  second.text = first.text + " " + second.text;
  co_return second;
}

}  // namespace

Task<> cmd::Verify::run(const World& world, const Navigator& navigator, Study& study,
                        const Engines& engines, Notices& notices) const {
  constexpr std::uint64_t kMostCells = std::uint64_t{1} << 30;
  constexpr Coord kReach = 512;
  Rect part;
  if (world.engineAtWork().holdsTrees && world.cells().cellsInPieces() > kMostCells) {
    part = Rect::cell(navigator.camera().centre.cell).grown(kReach) & kPlane;
    if (world.cells().boundsIn(part).empty()) {
      throw InputError(
          "only a part of so large a pattern can be verified: put some of its cells in the middle "
          "of the view");
    }
    notices.say(
        fmt::format("No second engine can hold all of this pattern, so Verify takes the cells "
                    "within {} of the middle of the view.",
                    kReach));
  }
  const Snapshot start = co_await subjectOf(world, part);
  const EngineType atWork = world.engineAtWork();
  const bool checksTwo = world.factory().type == kAutoEngine && atWork != kGpuEngine;
  study.analysis.start(
      "Verifying",
      asFinding((checksTwo ? verdictOnGpuAnd : verdictOn)(atWork, start, engines, generations)),
      true);
}

void cmd::SetLiveVerifying::run(const World& world, Study& study, const Engines& engines) const {
  study.liveVerifier.reset();
  if (on) study.verifyWhileRunning(world, engines);
}

Task<> cmd::Identify::run(Document& document, const Engines& engines) {
  const Snapshot subject = co_await subjectOf(document.world(), document.editor.selection);
  document.study.findings.identity.clear();
  document.study.findings.identitySubject =
      StudySubject::of(document.simulation, document.editor.selection);
  // A job must not touch OpenGL, so its Auto has no GPU engine to choose.
  const Engines onHost(engines.factory(kCpuEngine).memory);
  document.study.analysis.start("Identifying",
                                asFinding(identify(subject, onHost.factory(kAutoEngine))));
}

Task<> cmd::TakeCensus::run(Document& document) {
  return startCensus(document, document.editor.selection);
}

Task<> cmd::RepeatCensus::run(Document& document) {
  const std::optional<DatedCensus>& last = document.study.findings.census;
  return startCensus(document, last ? last->subject.area : Rect{});
}

Task<> cmd::ShowCensusEntry::run(Document& document, Notices& notices) const {
  const std::optional<DatedCensus>& dated = document.study.findings.census;
  if (!dated) co_return;
  const CensusEntry* listed = findIn(dated->census.objects, apgcode, &CensusEntry::apgcode);
  // The census may be closed while this is paused.
  const CensusEntry entry = listed != nullptr ? *listed : dated->census.active;
  const StudySubject subject = dated->subject;
  Rect place = boxOfExample(entry);
  if (!subject.isPresent(document.simulation)) {
    place = co_await findExampleAgain(document.world(), entry, subject.generation);
  }
  if (!place.empty()) {
    document.editor.selection = place & document.metadata().topology.extent();
    ShowCells{place}.actAtOnce(document.editor, document.navigator);
  } else if (subject.isEdited(document.simulation)) {
    notices.add({Notice::Tone::Warning, "That one is no longer there: the cells have been changed.",
                 Offer{"Count again", RepeatCensus{}}});
  } else {
    notices.add({Notice::Tone::Warning,
                 fmt::format("That one was there at generation {}, and is no longer.",
                             withCommas(subject.generation)),
                 Offer{"Go back to it", InTurn{{GoTo{subject.generation}, *this}}}});
  }
}

void cmd::CloseCensus::actAtOnce(Study& study) { study.findings.census.reset(); }

void cmd::Sweep::run(const World& world, Study& study, const Engines& engines) const {
  SweepPlan plan;
  plan.soupSize = {side, side};
  plan.metadata.rule = world.metadata().rule;
  plan.metadata.topology = Topology::make(Edge::Torus, plan.soupSize);
  plan.trials = trials;
  plan.generations = generations;
  plan.seed = randomSeed();
  for (int percent = 5; percent < 100; percent += 5) plan.densities.push_back(percent / 100.0);
  plan.findsLifespans = plan.densities.size() * trials <= SweepPlan::kMostLifespans;
  study.analysis.start("Sweeping", asFinding(resultOfSweep(plan, engines.factory(kCpuEngine))));
}

void cmd::CancelAnalysis::actAtOnce(Study& study) { study.analysis.cancel(); }

Task<bool> cmd::followShipIn(Rect area, Document& document, const Engines& engines,
                             Coord longestSide) {
  constexpr IdentifyOptions kBriefly{256, 256, false};
  if (area.empty()) area = document.world().summary().bounds;
  if (area.empty() || std::max(area.width, area.height) > longestSide) co_return false;
  const Snapshot subject = co_await subjectOf(document.world(), area);
  const Identity identity = co_await identify(subject, engines.factory(kCpuEngine), kBriefly);
  if (identity.kind != Identity::Kind::Spaceship || !identity.displacement || !identity.period) {
    co_return false;
  }
  document.navigator.follow(
      document.world(), middleOf(subject.cells->bounds()),
      vectorOf(*identity.displacement) / static_cast<double>(*identity.period));
  co_return true;
}

Task<> cmd::FollowSelection::run(Document& document, const Engines& engines) {
  constexpr Coord kLargestFollowed = 512;
  const Rect selection = document.editor.selection;
  const bool follows = co_await followShipIn(selection, document, engines, kLargestFollowed);
  if (!follows &&
      (selection.empty() || std::max(selection.width, selection.height) > kLargestFollowed)) {
    throw InputError("select a spaceship first: choose Select and drag a box around it");
  }
  if (!follows) {
    throw InputError("the selection is no spaceship; it must hold one whole and nothing else");
  }
  document.editor.selection = {};
}

}  // namespace lifescope
