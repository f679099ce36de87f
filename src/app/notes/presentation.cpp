#include "app/notes/presentation.h"

#include <algorithm>

#include "app/commands/notes.h"
#include "life/core/text.h"

namespace lifescope {

bool Presentation::hasDirections() const {
  const ViewerScript& all = script();
  return all.waypoints.size() > 1 || all.opening() != Waypoint{} || all.autoStart || all.stop ||
         all.loop || all.track;
}

Generation Presentation::generationOf(const World& world) const {
  return world.generation() - std::min(origin_, world.generation());
}

std::optional<glm::dvec2> Presentation::velocity() const {
  const auto& track = script().track;
  if (!steers_ || keptFitted_ || !track) return std::nullopt;
  return glm::dvec2{(*track)[0], (*track)[1]};
}

Style Presentation::styled(Style style) const {
  if (grid_) style.gridLines = *grid_;
  return style;
}

Settings Presentation::withUsersSpeed(Settings settings) const {
  if (speed_ == settings.speed) settings.setPace(usersPace_);
  return settings;
}

void Presentation::keepInStep(const World& world) {
  if (description_ == world.metadata().description) return;
  description_ = world.metadata().description;
  player_ = ScriptPlayer(ViewerScript::of(description_));
  if (chosenLabel >= script().labels.size()) chosenLabel.reset();
}

void Presentation::stop() {
  isPlaying_ = isResting_ = steers_ = false;
  caption_.clear();
}

void Presentation::end(Settings& settings) {
  stop();
  pending_.reset();
  grid_.reset();
  if (speed_) settings = withUsersSpeed(settings);
  speed_.reset();
}

void Presentation::setSpeed(Settings& settings, double speed) {
  speed = std::min(speed, Settings::kFastestLimited);
  if (speed_ == speed || !freedoms_.setsSpeed) return;
  if (speed_ != settings.speed) usersPace_ = settings.pace();
  speed_ = speed;
  settings.setPace({speed});
  settings.keepsDoubling = false;
}

void Presentation::start(Simulation& simulation, const Navigator& navigator, Settings& settings,
                         Notices& notices, double now) {
  freedoms_ = pending_.value_or(Freedoms{});
  end(settings);
  chosenLabel.reset();
  event_ = simulation.present().event;
  startEvent_ = Timeline::startOf(simulation.present());
  origin_ = simulation.timeline().first();
  if (!script().problems.empty()) {
    notices.add({Notice::Tone::Warning,
                 fmt::format("In the pattern's script, {}.", script().problems.front())});
  }
  if (!hasDirections()) return;
  isPlaying_ = steers_ = true;
  hasStoppedHere_ = false;
  time_ = {generationOf(simulation.world()), 0};
  lastFrame_ = now;
  opening_ = aimedAt_ = navigator.destination();
  keptFitted_ = navigator.keepsFitted();
  usersGrid_ = settings.style.gridLines;
  if (script().autoStart && freedoms_.startsRun) simulation.play(now);
  if (!script().loop) return;
  notices.add({Notice::Tone::Plain,
               fmt::format("The pattern's script starts over at generation {}.",
                           withCommas(origin_ + *script().loop)),
               Offer{"Let it run on", cmd::PlayScript{false}}});
}

// After an edit the author's speed stays, since it still suits these cells.
void Presentation::stopIfCellsChanged(const Simulation& simulation, Settings& settings) {
  if (startEvent_ == nullptr || event_.lock() == simulation.present().event) return;
  stop();
  if (Timeline::startOf(simulation.present()) == startEvent_) return;
  end(settings);
  chosenLabel.reset();
  startEvent_ = nullptr;
  origin_ = 0;
}

Task<> Presentation::pace(Simulation& simulation, const Navigator& navigator, Settings& settings,
                          Notices& notices, double now) {
  constexpr double kLongestFrame = 0.25;
  keepInStep(simulation.world());
  if (pending_) start(simulation, navigator, settings, notices, now);
  stopIfCellsChanged(simulation, settings);
  simulation.pacer().setLimit(std::nullopt);
  if (!isPlaying_) co_return;

  const double seconds = std::min(now - std::exchange(lastFrame_, now), kLongestFrame);
  if (simulation.isRunning()) time_.rested += seconds;
  const bool hasRested = time_.rested >= player_.restAt(time_.generation);
  // A step or a jump since the last frame has yet to be noted by `aim`.
  const bool isHere = time_.generation == generationOf(simulation.world());
  if (simulation.isRunning() && hasRested && isHere) {
    if (script().stop == time_.generation && !std::exchange(hasStoppedHere_, true)) {
      simulation.pause();
      notices.say("Paused: the pattern's script stops here.");
    } else if (script().loop == time_.generation) {
      co_await simulation.runAgainFrom(origin_, now);
    }
  }
  const Generation generation = generationOf(simulation.world());
  const double rested = generation == time_.generation ? time_.rested : 0;
  const bool rests = rested < player_.restAt(generation);
  isResting_ = rests && simulation.isRunning();
  const std::optional<Generation> halt = rests ? generation : player_.nextHalt(generation);
  if (halt) simulation.pacer().setLimit(*halt - generation);
  if (const std::optional<double> speed = player_.shotAt({generation, rested}, {}, {}).speed) {
    setSpeed(settings, *speed);
  }
}

Shot Presentation::shotFor(const World& world, const Navigator& navigator) const {
  Navigator fitting = navigator;
  fitting.fit(world, true);
  // A view that was chosen for a larger viewer is shown whole.
  const glm::dvec2 room = extentOf(navigator.camera().viewport);
  const double pixelSize = std::min(
      {pixelSize_, room.x / script().width.value_or(1), room.y / script().height.value_or(1)});
  return player_.shotAt(time_, opening_, fitting.camera(), pixelSize);
}

void Presentation::aim(const World& world, Navigator& navigator, const Settings& settings) {
  if (settings.style.gridLines != usersGrid_) freedoms_.setsGrid = false;
  if (!freedoms_.setsGrid) grid_.reset();
  if (!isPlaying_) return;
  if (generationOf(world) != time_.generation) {
    time_ = {generationOf(world), 0};
    hasStoppedHere_ = false;
  }
  const Shot shot = shotFor(world, navigator);
  caption_ = shot.caption;
  if (freedoms_.setsGrid) grid_ = shot.grid;

  const Camera now = navigator.destination();
  const bool isAsLeft = now.centre == aimedAt_.centre && now.scale == aimedAt_.scale;
  steers_ = steers_ && navigator.keepsFitted() == keptFitted_ && !navigator.isFollowing() &&
            (keptFitted_ || isAsLeft);
  if (!steers_) return;
  if (!shot.fits) {
    navigator.jumpTo(shot.camera.centre, shot.camera.scale);
  } else if (!keptFitted_) {
    navigator.keepFitted(true);
  }
  keptFitted_ = shot.fits;
  aimedAt_ = navigator.destination();
}

}  // namespace lifescope
