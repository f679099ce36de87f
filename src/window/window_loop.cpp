// The window's one loop: wait, let the workspace work for a bounded time, draw.
#include "window/window_loop.h"

#include <GLFW/glfw3.h>

#include "gpu/engine/shader_compiler.h"
#include "gpu/gl/driver.h"
#include "life/platform/platform.h"
#include "window/screen.h"

namespace lifescope {
namespace {

constexpr Size kWindowSize{1280, 860};
/// A frame that starts this little late does not put off the ones after it.
constexpr double kForgivenLateness = 0.002;
constexpr double kMostStepSeconds = 0.04;
constexpr double kMostCommandSeconds = 0.08;
constexpr double kClipboardPatience = 5;

WorkspaceOptions joinedTo(WorkspaceOptions options, const gl::Window& window,
                          gl::Clipboard& clipboard) {
  if (options.threads == Threads::Allowed) {
    const auto spare = [&window](int which) {
      return std::bind_front(&gl::Window::withSharedContext, &window, which);
    };
    options.gpu.slowContext = spare(0);
    options.gpu.urgentContext = spare(1);
    options.gpu.helperContext = spare(2);
  }
  options.gpu.compiler = std::make_shared<ShaderCompiler>(options.gpu);
  options.clipboard = {[&clipboard](const std::string& text) { clipboard.write(text); },
                       [&clipboard] { return clipboard.read(kClipboardPatience); },
                       &gl::Clipboard::awaitWrite};
  return options;
}

}  // namespace

WindowLoop::WindowLoop(Launch launch)
    : quitAfter_(launch.quitAfter),
      window_({"lifescope", kWindowSize}),
      clipboard_(window_),
      workspace_(joinedTo(std::move(launch.workspace), window_, clipboard_)),
      screen_(window_, clipboard_, workspace_, std::move(launch.page)) {
  glfwSetWindowSizeLimits(window_.handle(), 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  screen_.measure();
  starting_ = workspace_.sendForReceipt(std::move(launch.start));
}

WindowReport WindowLoop::run() {
  try {
    while (!isClosing()) {
      waitForWork();
      frame();
    }
  } catch (const CellsLost&) {
    workspace_.report(std::current_exception());
  } catch (const Cancelled&) {
    return {};  // The first world never came, so there is nothing to save.
  } catch (const std::exception&) {
    workspace_.close();
    throw;
  }
  report_.gl = gl::counters() - countersAtStart_;
  workspace_.close();
  report_.generation = workspace_.world().generation();
  report_.population = workspace_.world().summary().population;
  for (const auto& document : workspace_.session().documents) {
    report_.verified += document->study.findings.verified;
    report_.foundMismatch = report_.foundMismatch || document->study.findings.foundMismatch;
  }
  report_.glObjects = gl::liveObjectCount();
  return report_;
}

bool WindowLoop::isClosing() {
  if (!starting_) report_.seconds = secondsSince(firstFrame_);
  const bool timeIsUp = !starting_ && quitAfter_ && report_.seconds >= *quitAfter_;
  return timeIsUp || workspace_.hasQuit() || wasInterrupted() ||
         glfwWindowShouldClose(window_.handle()) != 0;
}

void WindowLoop::waitForWork() {
  double wait = screen_.wantsFrame() ? 0 : workspace_.secondsUntilWork(glfwGetTime());
  if (quitAfter_) wait = std::min(wait, *quitAfter_ - report_.seconds);
  // A swap may or may not wait for the monitor, so the rate of frames is kept here.
  wait = std::max(wait, -secondsSince(nextFrame_));
  const auto redraw = [this] {
    if (Clock::now() < nextFrame_) return;
    workStart_ = Clock::now();
    frame();
  };
  if (wait <= 0) window_.handleEvents(0, redraw);
  for (; wait > 0; wait = -secondsSince(nextFrame_)) {
    window_.handleEvents(wait, redraw);
    workStart_ = Clock::now();
  }
  if (Clock::now() < nextLookAtMonitor_) return;
  framePeriod_ = window_.framePeriod();
  nextLookAtMonitor_ = deadlineIn(1);
}

double WindowLoop::secondsToWork() const {
  const double rest = 0.85 * framePeriod_ - drawSeconds_;
  return workspace_.hasCommands() ? std::min(std::max(rest, 2 * drawSeconds_), kMostCommandSeconds)
                                  : std::min(std::max(rest, drawSeconds_), kMostStepSeconds);
}

void WindowLoop::frame() {
  const Deadline start = deadlineIn(-kForgivenLateness);
  const auto shown = [&] {
    return std::pair(workspace_.world().revision(), workspace_.world().lastSummary().generation);
  };
  const auto before = shown();
  if (workspace_.update(glfwGetTime(), deadlineIn(secondsToWork()))) screen_.noteChange();

  const bool hasStarted = starting_ && starting_->hasEnded;
  if (hasStarted && starting_->failure) std::rethrow_exception(starting_->failure);
  if (hasStarted) starting_.reset();
  // A quick start shows no empty world first.
  if (starting_ && !workspace_.longWork()) return;

  const Simulation& simulation = workspace_.simulation();
  const bool isBehind = simulation.isRunning() && !simulation.awaitsCompiler() &&
                        simulation.pacer().secondsUntilDue(glfwGetTime()) <= 0;
  if (screen_.wantsFrame() || isBehind || before != shown()) {
    nextFrame_ = laterBy(std::max(nextFrame_, start), framePeriod_);
    draw();
  }
  if (!hasStarted) return;
  // The figures are about the running window, so they leave out the loading before it.
  report_ = {.frames = 1};
  countersAtStart_ = gl::counters();
  firstFrame_ = Clock::now();
  nextFrame_ = deadlineIn(framePeriod_);
}

void WindowLoop::draw() {
  const auto start = Clock::now();
  if (window_.isHidden()) {
    workStart_ = start;
    return;
  }
  screen_.frame(starting_ != nullptr);
  gl::checkErrors("drawing the window");
  drawSeconds_ = secondsSince(start);
  ++report_.frames;
  report_.worstFrameSeconds =
      std::max(report_.worstFrameSeconds, secondsSince(std::exchange(workStart_, Clock::now())));
}

WindowReport openWindow(Launch launch) { return WindowLoop(std::move(launch)).run(); }

}  // namespace lifescope
