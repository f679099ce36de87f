#include "ui/app.h"

#include <GLFW/glfw3.h>

#include "core/text.h"
#include "gl/driver.h"
#include "platform/platform.h"
#include "ui/actions.h"
#include "ui/screen.h"
#include "ui/startup.h"
#include "world/autosaver.h"

namespace lifescope {
namespace {

constexpr Size kWindowSize{1280, 860};
/// Work shorter than this shows no progress bar, which would only flicker.
constexpr double kSecondsBeforeBusy = 0.12;
constexpr double kSecondsOfQueuedClicks = 3;
constexpr double kSecondsBetweenBusyFrames = 0.04;
constexpr double kLongestWait = 0.25;
/// How often counts that are on their way are looked for.
constexpr double kSecondsBetweenPolls = 0.004;
/// A frame that starts this little late does not put off the ones after it.
constexpr double kForgivenLateness = 0.002;
/// Stepping gets what drawing leaves of a frame, or as long as drawing takes, up to this.
constexpr double kMostStepSeconds = 0.04;

class App {
 public:
  explicit App(Launch launch)
      : launch_(std::move(launch)),
        window_({"lifescope", kWindowSize}),
        desk_(window_, launch_.engine, launch_.makeFactory),
        screen_(desk_) {
    glfwSetWindowSizeLimits(window_.handle(), 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
    desk_.progress = Progress([this](std::string_view task, double done) {
      keepAlive({task, done, !firstFrame_ || secondsSince(guardedSince_) > kSecondsOfQueuedClicks});
    });
  }

  WindowReport run() {
    try {
      start();
    } catch (const Cancelled&) {
      return report_;
    }
    try {
      const gl::Counters atStart = gl::counters();
      while (!isClosing()) turn();
      report_.gl = gl::counters() - atStart;
      desk_.job.reset();
      if (autosaver_) autosaver_->saveNow();
    } catch (const gl::ContextLost& lost) {
      throw MachineError("{}. {}", lost.what(), rescue());
    } catch (const std::exception&) {
      if (autosaver_) autosaver_->saveNow();
      throw;
    }
    report_.generation = desk_.world().generation();
    report_.population = desk_.world().summary().population;
    report_.verified = desk_.findings.verified;
    report_.glObjects = gl::liveObjectCount();
    report_.foundMismatch = desk_.findings.foundMismatch;
    return report_;
  }

 private:
  void start() {
    const bool hasSavedState = readSavedSettings(desk_, launch_);
    screen_.measure();
    nextBusyFrame_ = deadlineIn(kSecondsBeforeBusy);
    const bool restored = openFirstWorld(desk_, launch_, hasSavedState);
    if (desk_.store) autosaver_.emplace(desk_.workbench, *desk_.store, [this] { return view(); });
    if (autosaver_ && restored && desk_.store->isFirstWindow()) autosaver_->markSaved();
    desk_.mustVerify = launch_.verifyWhileRunning;
    setLiveVerifying(desk_, desk_.mustVerify);
    draw();
    // The figures are about the running window, so they leave out the loading before it.
    report_ = {.frames = 1};
    firstFrame_ = Clock::now();
    nextFrame_ = deadlineIn(framePeriod_);
    if (launch_.play || launch_.seed) desk_.workbench.play(windowTime());
  }

  std::string view() const { return viewJson(desk_.settings, desk_.navigator.destination()); }

  bool isClosing() {
    if (firstFrame_) report_.seconds = secondsSince(*firstFrame_);
    const bool timeIsUp = firstFrame_ && launch_.quitAfter && report_.seconds >= *launch_.quitAfter;
    return timeIsUp || wasInterrupted() || glfwWindowShouldClose(window_.handle()) != 0;
  }

  void turn() {
    waitForWork();
    const Deadline turnStart = deadlineIn(-kForgivenLateness);
    const auto shown = [&] {
      return std::pair(desk_.world().revision(), desk_.world().lastSummary().generation);
    };
    const auto before = shown();
    guarded([&] { advance(); });
    guarded([&] { tendBackground(); });
    const Workbench& workbench = desk_.workbench;
    const bool isBehind =
        workbench.isRunning() && workbench.pacer().secondsUntilDue(windowTime()) <= 0;
    if (screen_.wantsFrame() || desk_.job || isBehind || before != shown()) {
      nextFrame_ = laterBy(std::max(nextFrame_, turnStart), framePeriod_);
      draw();
    }
    while (!desk_.pending.empty() && !isClosing()) {
      const Action action = std::move(desk_.pending.front());
      desk_.pending.pop_front();
      guarded([&] { action(desk_); });
      screen_.noteChange();
    }
  }

  void waitForWork() {
    const Workbench& workbench = desk_.workbench;
    double wait = desk_.job ? 0.05 : kLongestWait;
    if (workbench.isRunning()) {
      wait = std::min(wait, workbench.pacer().secondsUntilDue(windowTime()));
    }
    if (workbench.awaitsCounts()) wait = std::min(wait, kSecondsBetweenPolls);
    if (screen_.wantsFrame()) wait = 0;
    if (workbench.isCopying() || (desk_.liveVerifier && desk_.liveVerifier->isBusy())) wait = 0;
    if (launch_.quitAfter) wait = std::min(wait, *launch_.quitAfter - report_.seconds);
    // A swap may or may not wait for the monitor, so the rate of frames is kept here.
    wait = std::max(wait, -secondsSince(nextFrame_));
    if (wait <= 0) glfwPollEvents();
    for (; wait > 0; wait = -secondsSince(nextFrame_)) {
      glfwWaitEventsTimeout(wait);
      workStart_ = Clock::now();
    }
    if (Clock::now() < nextLookAtMonitor_) return;
    framePeriod_ = window_.framePeriod();
    nextLookAtMonitor_ = deadlineIn(1);
  }

  void advance() {
    Workbench& workbench = desk_.workbench;
    const double rest = 0.85 * framePeriod_ - drawSeconds_;
    const Deadline deadline = deadlineIn(std::min(std::max(rest, drawSeconds_), kMostStepSeconds));
    if (desk_.liveVerifier && !verifyAlong(deadline)) return;
    workbench.pacer().setSpeed(desk_.settings.speed);
    if (const auto stop = workbench.tick(windowTime(), deadline, desk_.progress)) {
      desk_.notify({.text = *stop == Workbench::Stop::Died ? "Paused: everything has died."
                                                           : "Paused: nothing changes any more."});
      screen_.noteChange();
    }
    if (const auto contact = workbench.takeEdgeContact()) {
      desk_.notify({Notice::Tone::Warning,
                    fmt::format("The pattern reached the edge at generation {}. From there its "
                                "future differs from the infinite plane.",
                                withCommas(*contact)),
                    "Let it grow",
                    [generation = *contact](Desk& desk) { growFrom(desk, generation); }});
      screen_.noteChange();
    }
  }

  /// Gives whether the world may go on.
  bool verifyAlong(Deadline deadline) {
    LiveVerifier& verifier = *desk_.liveVerifier;
    const Generation before = verifier.checked();
    try {
      if (const auto mismatch =
              verifier.tick(desk_.world(), windowTime(), deadline, desk_.progress)) {
        showMismatch(desk_, *mismatch);
        screen_.noteChange();
      }
    } catch (...) {
      desk_.liveVerifier.reset();
      desk_.workbench.pause();
      throw;
    }
    desk_.findings.verified += verifier.checked() - before;
    if (verifier.isBusy()) screen_.noteChange();
    return !verifier.isBusy();
  }

  void tendBackground() {
    if (expireNotices(desk_)) screen_.noteChange();
    if (desk_.job && desk_.job->hasEnded()) {
      screen_.noteChange();
      std::exchange(desk_.job, nullptr)->finish();
    }
    if (autosaver_) autosaver_->tick(windowTime());
  }

  /// Turns a failure into a notice. Only a lost context ends the window.
  template <typename Work>
  void guarded(Work work) {
    guardedSince_ = Clock::now();
    nextBusyFrame_ = deadlineIn(kSecondsBeforeBusy);
    std::string problem;
    try {
      work();
      return;
    } catch (const gl::ContextLost&) {
      throw;
    } catch (const Cancelled&) {
      // The user asked for it, so there is nothing to say.
    } catch (const std::bad_alloc&) {
      problem = "out of memory";
    } catch (const std::runtime_error& error) {
      problem = printable(error.what());
    }
    screen_.noteChange();
    if (problem.empty()) return;
    launch_.report(problem);
    desk_.notify({Notice::Tone::Error, asSentence(problem)});
  }

  /// Draws frames from inside long work.
  void keepAlive(const BusyState& busy) {
    if (Clock::now() < nextBusyFrame_) return;
    glfwPollEvents();
    const bool cancelled = draw(busy) || isClosing();
    nextBusyFrame_ = deadlineIn(
        std::clamp(2 * drawSeconds_, kSecondsBetweenBusyFrames, 2 * kSecondsBetweenBusyFrames));
    if (!cancelled) return;
    desk_.pending.clear();  // What was asked for since took it that this work would be done.
    throw Cancelled();
  }

  bool draw(const std::optional<BusyState>& busy = {}) {
    const auto frameStart = Clock::now();
    if (window_.isHidden()) {
      workStart_ = Clock::now();
      return false;
    }
    const bool cancelled = screen_.frame(busy);
    gl::checkErrors("drawing the window");
    drawSeconds_ = secondsSince(frameStart);
    ++report_.frames;
    report_.worstFrameSeconds =
        std::max(report_.worstFrameSeconds, secondsSince(std::exchange(workStart_, Clock::now())));
    return cancelled;
  }

  /// Saves what was held outside the graphics card, and says what that was.
  std::string rescue() {
    const std::optional<Snapshot>& checkpoint = desk_.workbench.lastCheckpoint();
    if (!desk_.store) return "Nothing is saved with --fresh";
    if (checkpoint) desk_.store->save({*checkpoint, view()});
    desk_.store->finish();
    return checkpoint ? fmt::format("Generation {} is saved, and comes back at the next start",
                                    checkpoint->setting.generation)
                      : "The last saved state comes back at the next start";
  }

  Launch launch_;
  gl::Window window_;
  Desk desk_;
  Screen screen_;
  std::optional<Autosaver> autosaver_;
  WindowReport report_;
  std::optional<Clock::time_point> firstFrame_;
  Clock::time_point workStart_ = Clock::now();
  Clock::time_point guardedSince_;
  Deadline nextBusyFrame_ = kNoDeadline;
  double drawSeconds_ = 0;
  double framePeriod_ = window_.framePeriod();
  Deadline nextLookAtMonitor_;
  Deadline nextFrame_;
};

}  // namespace

WindowReport runApp(Launch launch) { return App(std::move(launch)).run(); }

}  // namespace lifescope
