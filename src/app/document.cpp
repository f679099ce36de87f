#include "app/document.h"

#include "app/commands/time.h"
#include "app/commands/view.h"
#include "app/commands/world.h"
#include "life/world/edges.h"

namespace lifescope {
namespace {

void updatePacer(Simulation& simulation, Settings& settings, double now) {
  Pacer& pacer = simulation.pacer();
  if (settings.keepsDoubling &&
      (settings.leapExponent == 0 || (simulation.isRunning() && pacer.hasShownLeap(now)))) {
    settings.speed = Pacer::kUnlimited;
    settings.changeSpeed(true);
  }
  pacer.setSpeed(settings.speed);
  pacer.setLeap(settings.leapExponent);
}

}  // namespace

std::optional<SoupOptions> soupOptionsIn(const Description& description) {
  if (description.comments.empty() || !description.comments[0].starts_with("Random cells: size ")) {
    return std::nullopt;
  }
  const std::vector<std::string_view> words = split(description.comments[0], " ,.x");
  if (words.size() < 6) return std::nullopt;
  const auto seed = parseNumber<std::uint64_t>(words.back());
  const Size size{parseNumber<Coord>(words[3]).value_or(0),
                  parseNumber<Coord>(words[4]).value_or(0)};
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  if (!seed || shorter < 1 || longer > kMaxSide) return std::nullopt;
  return SoupOptions{.seed = *seed, .size = size};
}

Metadata selectionMetadata(const World& world) {
  const Metadata& whole = world.metadata();
  const bool needsGrid = shiftBetweenGrids(whole.rule, whole.topology.origin(), {}) != Point{};
  return {whole.rule, needsGrid ? whole.topology : Topology(), whole.generation, {}};
}

Document::Document(const EngineFactory& factory, const Settings& settings, Notices& notices,
                   Threads threads)
    : simulation(Snapshot(), factory),
      keeper(simulation,
             [this, &settings] {
               const Settings own = presentation.withUsersSpeed(settings);
               return withLesson(viewJson(own, navigator.destination()), lesson);
             }),
      study(threads),
      previewer(threads),
      replayer(threads),
      notices_(&notices) {}

Task<> Document::adopt(Snapshot start) {
  World first = co_await World::create(start, world().factory());
  simulation = Simulation(std::move(first), start);
  unreadName.reset();
  simulation.setListener([this](const SimulationEvent& event) { tell(event); });
  navigator.fit(world(), true);
}

void Document::noteRestart(const std::shared_ptr<Timeline::Event>& before) {
  std::erase_if(restarts,
                [](const Restart& old) { return old.before.expired() || old.after.expired(); });
  restarts.push_back({before, simulation.present().event});
}

void Document::tell(const SimulationEvent& event) {
  const std::string when = withCommas(event.generation);
  switch (event.kind) {
    case SimulationEvent::Kind::ReachedEdge:
      if (lesson) return;
      return notices_->add({Notice::Tone::Warning,
                            fmt::format("The pattern reached the edge at generation {}. From there "
                                        "its future differs from the infinite plane.",
                                        when),
                            Offer{"Let it grow", cmd::GrowFrom{event.generation}}});
    case SimulationEvent::Kind::LeftEdit:
      return notices_->add(
          {Notice::Tone::Warning,
           fmt::format("This run goes on without your edit at generation {}.", when),
           Offer{"Back to my last edit", cmd::GoToLastEdit{}}});
    case SimulationEvent::Kind::LostUndo:
      return notices_->add({Notice::Tone::Warning, simulation.historyLimit()});
  }
}

void Document::tellOfDriverLimit() {
  const std::string limit = world().engineAtWork().usesGpu ? "" : world().driverLimit();
  if (std::exchange(toldDriverLimit_, limit) == limit || limit.empty()) return;
  const std::string withoutLog = limit.substr(0, limit.find_first_of("(:"));
  notices_->add({Notice::Tone::Warning,
                 fmt::format("The CPU has taken over from the GPU: {}.", trim(withoutLog))});
}

void Document::showMismatch(const Mismatch& mismatch) {
  simulation.pause();
  study.findings.foundMismatch = true;
  cmd::ShowCells{Rect::cell(mismatch.cell), mismatch.cell}.actAtOnce(editor, navigator);
  notices_->add({Notice::Tone::Error, "The engines differ. " + mismatchText(mismatch)});
}

bool Document::verifyAlong(const Engines& engines, Deadline deadline) {
  try {
    // Auto may have moved the world to the very engine that was checking it.
    if (study.liveVerifier->judge() != liveJudgeFor(world())) {
      study.verifyWhileRunning(world(), engines);
    }
    LiveVerifier& verifier = *study.liveVerifier;
    const Generation before = verifier.checked();
    if (const auto mismatch = verifier.tick(world(), now, deadline)) showMismatch(*mismatch);
    study.findings.verified += verifier.checked() - before;
    return !verifier.isBusy();
  } catch (...) {
    study.liveVerifier.reset();
    simulation.pause();
    throw;
  }
}

Task<> Document::runOneFrame(Settings& settings, const Engines& engines, Deadline deadline) {
  if (study.liveVerifier && !verifyAlong(engines, deadline)) co_return;
  co_await presentation.pace(simulation, navigator, settings, *notices_, now);
  updatePacer(simulation, settings, now);
  const std::optional<Standstill> stop = co_await simulation.tick(now, deadline);
  tellOfDriverLimit();
  presentation.aim(world(), navigator, settings);
  if (!stop) co_return;
  notices_->say(*stop == Standstill::Died ? "Paused: everything has died."
                                          : "Paused: nothing changes any more.");
}

bool Document::keepPreviewCurrent(const Settings& settings, const Engines& engines,
                                  Deadline deadline) {
  const std::optional<FloatingCells>& floating = editor.floating;
  if (!floating || !settings.preview || simulation.isRunning()) return previewer.forget();
  return previewer.follow(world(), *floating, floating->modeGiven(editor.pasteMode),
                          settings.previewGenerations, engines.factory(kCpuEngine), deadline);
}

void Document::keepToolsInStep() {
  presentation.keepInStep(world());
  if (study.findings.identitySubject.isEdited(simulation)) study.findings.identity.clear();
  if (!editor.soup.keepsSeed) {
    const std::optional<SoupOptions> soup = soupOptionsIn(metadata().description);
    if (soup && soup->seed != editor.soup.seed) editor.soup = *soup;
  }
  if (editor.pen >= metadata().rule.states()) editor.pen = 1;
  if (metadata().topology.isBounded()) editor.soup.size = metadata().topology.size;
}

}  // namespace lifescope
