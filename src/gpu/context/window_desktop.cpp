#include "gpu/context/window.h"

#include <GLFW/glfw3.h>

#include <cstdlib>
#include <span>

#include "gpu/gl/driver.h"
#include "gpu/gl/fence.h"
#include "life/core/text.h"
#include "life/platform/platform.h"

namespace lifescope::gl {
namespace {

std::string glfwProblem() {
  const char* text = nullptr;
  glfwGetError(&text);
  return printable(text != nullptr ? text : "no reason given");
}

void setHints() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS needs it.
  glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "lifescope");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "lifescope");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "lifescope");  // It finds the desktop entry's icon.
#endif
  // Full screen on a projector stays up while the keyboard is in another window.
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
}

/// The monitor that shows `place`, or else the primary one. Null if there is none.
GLFWmonitor* monitorAt(Point place) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int x = 0;
    int y = 0;
    glfwGetMonitorPos(monitor, &x, &y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && Rect{x, y, mode->width, mode->height}.contains(place)) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

void fitOnScreen(GLFWwindow* window) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return;
  int screenWidth = 0;
  int screenHeight = 0;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screenWidth, &screenHeight);
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window, &width, &height);
  if (screenWidth > 0 && screenHeight > 0 && (width > screenWidth || height > screenHeight)) {
    glfwSetWindowSize(window, std::min(width, screenWidth), std::min(height, screenHeight));
  }
}

}  // namespace

Window::Window(const WindowOptions& options) {
  if (glfwInit() == GLFW_FALSE) {
    throw MachineError(
        "there is no display to open a window on ({}). These commands need none: evolve, verify, "
        "identify, census, sweep, search, merge, render, bench, patterns and info",
        glfwProblem());
  }
  try {
    setHints();
    const auto create = [&](Size size, GLFWwindow* sharing) {
      return glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height),
                              sharing != nullptr ? "shader compiler" : options.title.c_str(),
                              nullptr, sharing);
    };
    window_ = create(options.size, nullptr);
    if (window_ == nullptr) {
      glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
      window_ = create(options.size, nullptr);
    }
    if (window_ == nullptr) {
      throw MachineError("the graphics driver does not offer OpenGL 3.3 ({})", glfwProblem());
    }
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "");
    for (GLFWwindow*& hidden : hidden_) {
      hidden = options.visible ? create({16, 16}, window_) : nullptr;
    }
    glfwMakeContextCurrent(window_);
    adoptContext(glfwGetProcAddress);
    if (!options.visible) return;
    // Under Wayland, a swap that waits for the monitor blocks for as long as the window is hidden.
    glfwSwapInterval(std::getenv("WAYLAND_DISPLAY") != nullptr ? 0 : 1);
    fitOnScreen(window_);
    glfwShowWindow(window_);
  } catch (...) {
    glfwTerminate();
    throw;
  }
}

float Window::contentScale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale;
}

const char* Window::labelOfKey(int key, int scancode) { return glfwGetKeyName(key, scancode); }

bool Window::isHidden() const {
  return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 || framebufferSize().cells() == 0;
}

Rect Window::place() const {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  glfwGetWindowPos(window_, &x, &y);
  glfwGetWindowSize(window_, &width, &height);
  return {x, y, width, height};
}

double Window::framePeriod() const {
  constexpr int kUsualRate = 60;
  GLFWmonitor* monitor = monitorAt(place().centre());
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return 1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : kUsualRate);
}

bool Window::isFullScreen() const { return glfwGetWindowMonitor(window_) != nullptr; }

void Window::toggleFullScreen() {
  if (isFullScreen()) {
    glfwSetWindowMonitor(window_, nullptr, static_cast<int>(windowed_.x),
                         static_cast<int>(windowed_.y), static_cast<int>(windowed_.width),
                         static_cast<int>(windowed_.height), GLFW_DONT_CARE);
    return;
  }
  windowed_ = place();
  GLFWmonitor* monitor = monitorAt(windowed_.centre());
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return;
  glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::withSharedContext(int which, const std::function<void()>& work) const {
  if (hidden_.at(which) == nullptr) return;
  const std::scoped_lock lock(hiddenInUse_.at(which));
  glfwMakeContextCurrent(hidden_.at(which));
  try {
    adoptContext(nullptr);
    glFlush();  // The driver frees deleted programs now, and not between two draws of the work.
    work();
    finish();
  } catch (...) {
    glfwMakeContextCurrent(nullptr);
    throw;
  }
  glfwMakeContextCurrent(nullptr);
  returnFreedMemory();  // A shader compiler frees tens of megabytes.
}

}  // namespace lifescope::gl
