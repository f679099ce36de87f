#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

struct GLFWwindow;

namespace lifescope {

/// The pointer's place when it is not over the window.
inline constexpr glm::dvec2 kNowhere{-1, -1};

struct InputEvent {
  enum class Kind { Move, Button, Scroll, Pinch, Key, Character, Drop, Focus, Other };

  Kind kind = Kind::Other;
  int code = 0;    ///< GLFW's button or key, or the character.
  int action = 0;  ///< Press, repeat or release.
  int modifiers = 0;
  int scancode = 0;
  glm::dvec2 scroll{0, 0};  ///< In notches, or for a pinch how far its middle has moved.
  std::vector<std::string> paths = {};
  glm::dvec2 pointer{0, 0};  ///< In window units, at the time of the event.
  double time = 0;           ///< In seconds.
  double spread = 1;         ///< The factor by which a pinch has widened.
  bool isTouch = false;
  char32_t typed = 0;  ///< The character that a key typed, if it did.
  /// For a release: the press was not meant, so what it began is to be taken back.
  bool isCancelled = false;
  bool isSecondTap = false;
  double reach = 4;         ///< How far from its aim a press may have landed, in window units.
  double notchLength = 48;  ///< The pixels that a notch of scrolling pans.
};

/// Collects a window's events, and hands them out in order, a frame's worth at a time.
///
/// ImGui sees only one state of the pointer and the keys in each frame. So a frame's events end
/// where a second change would hide the first, and no click is lost however slow the frames are.
class InputQueue {
 public:
  explicit InputQueue(GLFWwindow* window);
  InputQueue(const InputQueue&) = delete;
  InputQueue& operator=(const InputQueue&) = delete;
  ~InputQueue();

  bool empty() const { return events_.empty(); }
  /// Adds an event that does not come through GLFW.
  void add(InputEvent event);
  void clear() { events_.clear(); }
  /// Keeps all events back for so many frames.
  void holdFor(int frames) { heldFrames_ = std::max(heldFrames_, frames); }
  /// Passes the next frame's events to ImGui, and gives them for all else to look at.
  std::vector<InputEvent> takeFrame();

 private:
  static void add(GLFWwindow* window, InputEvent event);
  void passToImGui(const InputEvent& event);

  GLFWwindow* window_;
  std::deque<InputEvent> events_;
  int heldFrames_ = 0;
  glm::dvec2 latestPointer_ = kNowhere;
  glm::dvec2 pointer_ = kNowhere;  ///< Where ImGui has been told that the pointer is.
  std::array<bool, 3> buttons_{};
};

}  // namespace lifescope
