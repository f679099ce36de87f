#include "ui/screen.h"

#include <GLFW/glfw3.h>

#include <cmath>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/dialogs.h"
#include "ui/keymap.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {

Screen::Screen(Desk& desk) : desk_(&desk), gui_(*desk.window), input_(desk.window->handle()) {}

std::vector<InputEvent> Screen::beginFrame() {
  gui_.prepare(desk_->settings.style.theme->isLight, desk_->settings.interfaceZoom);
  // ImGui takes a few frames to move the keyboard into or out of a dialog. Keys typed meanwhile
  // wait.
  constexpr int kFramesToMoveKeyboard = 4;
  const std::tuple dialogs{desk_->dialog, desk_->question.has_value(),
                           desk_->fileRequest.has_value()};
  if (std::exchange(dialogs_, dialogs) != dialogs) input_.holdFor(kFramesToMoveKeyboard);
  std::vector<InputEvent> events = input_.takeFrame();
  ImGui::NewFrame();
  const float left = desk_->showsPanel ? panelWidth() : 0;
  area_ = {{left, 0}, ImGui::GetIO().DisplaySize, gui_.pixelsPerUnit()};
  const Size pixels = desk_->window->framebufferSize();
  desk_->navigator.setViewport(
      {std::max<Coord>(pixels.width - std::lround(left * area_.pixelsPerUnit), 1),
       std::max<Coord>(pixels.height, 1)});
  return events;
}

void Screen::measure() {
  input_.clear();
  beginFrame();
  ImGui::EndFrame();
}

bool Screen::handleInput(const std::vector<InputEvent>& events,
                         const std::optional<BusyState>& busy) {
  const bool isBusy = busy.has_value();
  const ImGuiIO& io = ImGui::GetIO();
  const bool isListOpen = !desk_->isInDialog() && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  bool cancelled = false;
  for (const InputEvent& event : events) {
    canvas_.handle(*desk_, area_, event, !io.WantCaptureMouse, busy && busy->refusesClicks);
    if (event.kind == InputEvent::Kind::Drop) {
      desk_->later([path = event.path](Desk& desk) { openPatternFile(desk, path); });
    }
    // An open list has the keyboard, and closes itself on Esc.
    if (event.kind != InputEvent::Kind::Key || isListOpen) continue;
    const bool isEscape = event.code == GLFW_KEY_ESCAPE;
    if (isBusy && isEscape) {
      cancelled = cancelled || event.action == GLFW_PRESS;
    } else if ((!io.WantTextInput || (isEscape && desk_->isInDialog())) &&
               (!isBusy || event.action == GLFW_PRESS)) {
      // A key pressed during long work takes effect after it, as if typed ahead.
      handleKey(*desk_, event);
    }
  }
  canvas_.endFrame(*desk_, !io.WantCaptureMouse);
  if (!events.empty()) noteChange();
  return cancelled;
}

void Screen::updateTitle() {
  const std::string& name = desk_->setting().description.name;
  const std::string title =
      name.empty() ? "lifescope" : capitalised(excerpt(name)) + " - lifescope";
  if (std::exchange(title_, title) != title) {
    glfwSetWindowTitle(desk_->window->handle(), title.c_str());
  }
}

bool Screen::frame(const std::optional<BusyState>& busy) {
  constexpr double kLongestAnimationStep = 0.05;
  Desk& desk = *desk_;
  framesOwed_ = std::max(framesOwed_ - 1, 0);
  const double seconds =
      std::min(secondsSince(std::exchange(lastFrame_, Clock::now())), kLongestAnimationStep);
  bool cancelled = handleInput(beginFrame(), busy);
  if (desk.navigator.update(desk.world(), seconds)) noteChange();
  try {
    desk.renderer.update(desk.world(), desk.camera(), desk.settings.style);
  } catch (...) {
    ImGui::EndFrame();
    throw;
  }

  drawMarks(desk, area_);
  drawClassroom(desk, area_);
  if (desk.showsPanel) drawPanel(desk, busy && busy->refusesClicks);
  drawStatus(desk, area_);
  minimap_.draw(desk, area_);
  drawNotices(desk, area_);
  const float middle = (area_.from.x + area_.to.x) / 2;
  if (desk.job &&
      drawProgress("job", desk.job->title(), desk.job->done(), {middle, area_.to.y - em(5.5F)})) {
    desk.job->cancel();
  }
  if (busy && drawProgress("busy", busy->task, busy->done, {middle, area_.to.y - em(8.5F)})) {
    cancelled = true;
  }
  if (!busy || !busy->refusesClicks) {
    drawDialogs(desk);
    filePicker_.draw(desk);
  }
  updateTitle();

  // This is the panel's background too: a clear costs far less than blending a rectangle.
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  gl::clearWindow({background.x, background.y, background.z, 1});
  desk.renderer.drawToWindow(
      {desk.window->framebufferSize().width - desk.camera().viewport.width, 0});
  gui_.draw();
  glfwSwapBuffers(desk.window->handle());
  return cancelled;
}

}  // namespace lifescope
