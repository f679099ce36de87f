#pragma once

#include <tuple>

#include "ui/file_picker.h"
#include "ui/gui.h"
#include "ui/overlays.h"

namespace lifescope {

/// Long work that the window is waiting for.
struct BusyState {
  std::string_view task;
  double done = 0;
  /// At first, clicks are only queued behind the work. Once it is clearly long they are refused.
  bool refusesClicks = false;
};

/// One frame of the window: it takes the input, and draws the cells and the interface.
class Screen {
 public:
  explicit Screen(Desk& desk);

  /// Gives whether Cancel was asked for.
  bool frame(const std::optional<BusyState>& busy = {});
  /// Whether another frame would differ from the last, even if the world does not.
  bool wantsFrame() const {
    return (!input_.empty() || framesOwed_ > 0) && !desk_->window->isHidden();
  }
  /// ImGui lays a change out over several frames.
  void noteChange() { framesOwed_ = 3; }
  /// Sizes the camera for the window without drawing.
  void measure();

 private:
  std::vector<InputEvent> beginFrame();
  bool handleInput(const std::vector<InputEvent>& events, const std::optional<BusyState>& busy);
  void updateTitle();

  Desk* desk_;
  Gui gui_;
  InputQueue input_;
  Canvas canvas_;
  CanvasArea area_;
  Minimap minimap_;
  FilePicker filePicker_;
  std::string title_;
  Clock::time_point lastFrame_ = Clock::now();
  int framesOwed_ = 3;
  /// The dialog, and whether there was a question and a file request, in the last frame.
  std::tuple<Dialog, bool, bool> dialogs_;
};

}  // namespace lifescope
