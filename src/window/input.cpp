#include "window/input.h"

#include <GLFW/glfw3.h>

#include "window/widgets/imgui_compat.h"

namespace lifescope {
namespace {

using EventKind = InputEvent::Kind;

int heldModifiers(GLFWwindow* window) {
  const auto held = [&](int left, int right, int bit) {
    return glfwGetKey(window, left) == GLFW_PRESS || glfwGetKey(window, right) == GLFW_PRESS ? bit
                                                                                             : 0;
  };
  return held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT, GLFW_MOD_SHIFT) |
         held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL, GLFW_MOD_CONTROL);
}

}  // namespace

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwGetCursorPos(window, &latestPointer_.x, &latestPointer_.y);
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
    add(w, {.kind = EventKind::Move, .pointer = {x, y}});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const bool dragging = glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                          glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS ||
                          glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_MIDDLE) == GLFW_PRESS;
    if (entered == GLFW_FALSE && !dragging) add(w, {.kind = EventKind::Move, .pointer = kNowhere});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button < 3) add(w, {EventKind::Button, button, action, modifiers});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
    add(w, {.kind = EventKind::Scroll, .modifiers = heldModifiers(w), .scroll = {x, y}});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    if (key != GLFW_KEY_UNKNOWN) add(w, {EventKind::Key, key, action, modifiers, scancode});
  });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned code) {
    add(w, {EventKind::Character, static_cast<int>(code)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    if (count > 0) add(w, {.kind = EventKind::Drop, .paths = {paths, paths + count}});
  });
  glfwSetWindowFocusCallback(window, [](GLFWwindow* w, int focused) {
    add(w, {EventKind::Focus, focused});
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { add(w, {}); });
  glfwSetFramebufferSizeCallback(window,
                                 [](GLFWwindow* w, int /*width*/, int /*height*/) { add(w, {}); });
}

InputQueue::~InputQueue() { glfwSetWindowUserPointer(window_, nullptr); }

void InputQueue::add(GLFWwindow* window, InputEvent event) {
  auto* queue = static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
  if (queue != nullptr) queue->add(std::move(event));
}

void InputQueue::add(InputEvent event) {
  if (event.kind == EventKind::Move || event.isTouch) latestPointer_ = event.pointer;
  event.pointer = latestPointer_;
  event.time = glfwGetTime();
  if (event.kind == EventKind::Character && !events_.empty() &&
      events_.back().kind == EventKind::Key) {
    events_.back().typed = static_cast<char32_t>(event.code);
  }
  events_.push_back(std::move(event));
}

void InputQueue::passToImGui(const InputEvent& event) {
  pointer_ = event.pointer;
  if (event.kind == EventKind::Button) {
    buttons_.at(event.code) = event.action == GLFW_PRESS;
    // ImGui times clicks by its frames and wants them in one place. A tap brings its own verdict.
    constexpr float kClickSeconds = 0.3F;
    constexpr float kClickDistance = 6;
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDoubleClickTime = event.isTouch ? 0 : kClickSeconds;
    io.MouseDoubleClickMaxDist = event.isTouch ? 1e9F : kClickDistance;
    if (event.isSecondTap) io.MouseDoubleClickTime = 100;
  } else if (event.kind == EventKind::Scroll) {
    ImGui_ImplGlfw_ScrollCallback(window_, event.scroll.x, event.scroll.y);
  } else if (event.kind == EventKind::Character) {
    ImGui_ImplGlfw_CharCallback(window_, event.code);
  } else if (event.kind == EventKind::Focus) {
    ImGui_ImplGlfw_WindowFocusCallback(window_, event.code);
  } else if (event.kind == EventKind::Key) {
    // Tab hides the panel. Given to ImGui, it would also put the keyboard in a text box.
    if (event.code == GLFW_KEY_TAB && event.action != GLFW_RELEASE &&
        !ImGui::GetIO().WantTextInput) {
      return;
    }
    ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.action, event.modifiers);
  }
}

std::vector<InputEvent> InputQueue::takeFrame() {
  const bool typing =
      ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  std::vector<InputEvent> taken;
  bool scrolled = false;
  bool typed = false;
  int released = 0;
  const bool isHeld = heldFrames_ > 0;
  if (isHeld) --heldFrames_;
  while (!isHeld && !events_.empty()) {
    const InputEvent& event = events_.front();
    // Esc, keys that edit, and keys that may open a text box, each get a frame of their own.
    const bool isCommand =
        event.kind == EventKind::Key && event.action != GLFW_RELEASE &&
        (event.code == GLFW_KEY_ESCAPE ||
         (typing && event.code > GLFW_KEY_ESCAPE && event.code < GLFW_KEY_LEFT_SHIFT) ||
         (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0);
    const bool endsFrame = isCommand || event.kind == EventKind::Button;
    // ImGui would see a key that is let go and pressed again as one that is held.
    const bool isPressedAgain = isCommand && event.code == released;
    if ((scrolled && event.kind == EventKind::Move) || (typed && endsFrame) || isPressedAgain) {
      break;
    }
    if (event.kind == EventKind::Key && event.action == GLFW_RELEASE) released = event.code;
    scrolled = scrolled || event.kind == EventKind::Scroll;
    typed = typed || (typing && event.kind == EventKind::Character);
    passToImGui(event);
    taken.push_back(event);
    events_.pop_front();
    if (endsFrame) break;
  }
  ImGui_ImplGlfw_NewFrame();
  const bool outside = pointer_ == kNowhere;
  compat::setPointer(outside
                         ? ImVec2(-FLT_MAX, -FLT_MAX)
                         : ImVec2(static_cast<float>(pointer_.x), static_cast<float>(pointer_.y)),
                     buttons_);
  return taken;
}

}  // namespace lifescope
