#include "analysis/identify.h"
#include "core/error.h"
#include "core/text.h"
#include "ui/actions.h"

namespace lifescope {
namespace {

constexpr Coord kLargestFollowed = 512;

/// The selection alone on the plane, or else the whole world.
Snapshot subjectOf(Desk& desk) {
  if (desk.selection.empty()) return desk.world().snapshot(desk.progress);
  return Snapshot::of(
      desk.selectionSetting(),
      CellMap::copyOf(ClippedCells(desk.world().cells(), desk.selection), desk.progress));
}

void startJob(Desk& desk, std::string title, BackgroundJob::Work work) {
  desk.job.reset();
  desk.job = std::make_unique<BackgroundJob>(std::move(title), std::move(work));
}

}  // namespace

void showCells(Desk& desk, const Rect& cells) {
  desk.navigator.flyTo(middleOf(cells),
                       std::min(desk.camera().scaleToFit(framed(cells).grown(12)), 24.0));
}

void showMismatch(Desk& desk, const Mismatch& mismatch) {
  desk.workbench.pause();
  desk.findings.foundMismatch = true;
  desk.cursor = mismatch.cell;
  showCells(desk, Rect::cell(mismatch.cell));
  desk.notify({Notice::Tone::Error, "The engines differ. " + mismatchText(mismatch)});
}

void verifyNow(Desk& desk) {
  const Snapshot start = desk.world().snapshot(desk.progress);
  const auto generations = static_cast<Generation>(desk.forms.verifyGenerations);
  const EngineFactory& tested = desk.world().factory();
  const EngineKind judge = judgeFor(tested.kind, start, generations);
  if (const auto mismatch =
          verify(start, tested, desk.factoryFor(judge), {generations}, desk.progress)) {
    showMismatch(desk, *mismatch);
    return;
  }
  desk.notify(
      {Notice::Tone::Good,
       fmt::format("The {} and {} engines match in every cell over the next {} generations.",
                   engineTitle(tested.kind), engineTitle(judge), withCommas(generations))});
}

void setLiveVerifying(Desk& desk, bool on) {
  desk.liveVerifier.reset();
  const bool onCpu = desk.world().factory().kind == EngineKind::Cpu;
  if (on) desk.liveVerifier.emplace(desk.factoryFor(onCpu ? EngineKind::Gpu : EngineKind::Cpu));
}

void identifySelection(Desk& desk) {
  desk.tab = Tab::Study;
  desk.findings.identity.clear();
  startJob(desk, "Identifying",
           [&desk, subject = subjectOf(desk),
            cpu = desk.factoryFor(EngineKind::Cpu)](const Progress& progress) {
             return [&desk, text = identify(subject, cpu, {}, progress).text()] {
               desk.findings.identity = text;
               desk.notify({.text = text});
             };
           });
}

void startCensus(Desk& desk) {
  checkCensusRule(desk.setting().rule);
  startJob(desk, "Counting objects", [&desk, subject = subjectOf(desk)](const Progress& progress) {
    return [&desk, census = takeCensus(subject, {}, progress),
            generation = subject.setting.generation] {
      desk.findings.census = census;
      desk.findings.censusGeneration = generation;
    };
  });
}

void startSweep(Desk& desk) {
  const Forms& forms = desk.forms;
  SweepPlan plan;
  plan.soupSize = {forms.sweepSide, forms.sweepSide};
  plan.setting.rule = desk.setting().rule;
  plan.setting.topology = Topology::make(Edge::Torus, plan.soupSize);
  plan.trials = static_cast<std::uint64_t>(forms.sweepTrials);
  plan.generations = static_cast<Generation>(forms.sweepGenerations);
  plan.seed = randomSeed();
  for (int percent = 5; percent < 100; percent += 5) plan.densities.push_back(percent / 100.0);
  startJob(desk, "Sweeping",
           [&desk, plan, cpu = desk.factoryFor(EngineKind::Cpu)](const Progress& progress) {
             return [&desk, rows = sweep(plan, cpu, progress)] {
               desk.findings.sweep = rows;
               desk.findings.sweepIsNew = true;
             };
           });
}

void followSelection(Desk& desk) {
  if (desk.selection.empty() ||
      std::max(desk.selection.width, desk.selection.height) > kLargestFollowed) {
    throw InputError("select a spaceship first: press S and drag a box around it");
  }
  const Snapshot subject = subjectOf(desk);
  const Identity identity =
      identify(subject, desk.factoryFor(EngineKind::Cpu), {256, 256}, desk.progress);
  if (identity.kind != Identity::Kind::Spaceship || !identity.displacement || !identity.period) {
    throw InputError("the selection is no spaceship; it must hold one whole and nothing else");
  }
  desk.navigator.follow(desk.world(), middleOf(subject.cells->bounds()),
                        vectorOf(*identity.displacement) / static_cast<double>(*identity.period));
  desk.selection = {};
}

void jumpToActivity(Desk& desk) {
  const std::vector<Rect> places = desk.world().cells().busyPlaces();
  if (places.empty()) {
    const bool quiet = desk.world().summary().isQuiet;
    desk.notify({.text = quiet
                             ? "Nothing is busy: all that is left stands still or blinks."
                             : "No busy place is known yet. Run for a hundred generations first."});
    return;
  }
  // The next one that is not already in plain view.
  const Camera camera = desk.navigator.destination();
  std::size_t& index = desk.findings.nextBusyPlace;
  for (std::size_t tried = 0; tried < places.size(); ++tried) {
    index = (index + 1) % places.size();
    if (camera.scale < 2 || !camera.visibleCells().contains(places[index])) break;
  }
  showCells(desk, places[index].grown(48));
}

}  // namespace lifescope
