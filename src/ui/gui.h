#pragma once

#include "context/window.h"
#include "ui/imgui_compat.h"

namespace lifescope {

/// Dear ImGui for one window, with lifescope's type face and colours.
class Gui {
 public:
  explicit Gui(const gl::Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Call it before each frame. A `zoom` of 0 follows the screen.
  void prepare(bool light, float zoom);
  /// Ends the frame and draws it to the window.
  void draw() const;

  /// Framebuffer pixels in one unit of the window and the pointer.
  float pixelsPerUnit() const { return pixelsPerUnit_; }

 private:
  const gl::Window* window_;
  float scale_ = 0;
  float pixelsPerUnit_ = 1;
  bool light_ = false;
};

enum class Face { Regular, Strong, Large, Small };

/// Uses a type face until the end of the scope.
class UsingFace {
 public:
  explicit UsingFace(Face face);
  UsingFace(const UsingFace&) = delete;
  UsingFace& operator=(const UsingFace&) = delete;
  ~UsingFace() { ImGui::PopFont(); }
};

/// Colours of the current style that ImGui has no name for.
ImVec4 accentColour();
ImVec4 warningColour();
ImVec4 errorColour();
ImVec4 goodColour();

}  // namespace lifescope
