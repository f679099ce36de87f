#include "window/screen.h"

#include <GLFW/glfw3.h>

#include <cmath>

#include "app/commands/lessons.h"
#include "app/commands/notices.h"
#include "app/commands/study.h"
#include "app/commands/tabs.h"
#include "window/actions/keys.h"
#include "window/bands/lesson_card.h"
#include "window/bands/rulers.h"
#include "window/bands/tab_strip.h"
#include "window/dialogs/dialogs.h"
#include "window/dialogs/help.h"
#include "window/widgets/widgets.h"

namespace lifescope {

Screen::Screen(gl::Window& window, gl::Clipboard& clipboard, Workspace& workspace,
               std::optional<Page> page)
    : window_(&window),
      workspace_(&workspace),
      gui_(window, clipboard,
           [&workspace](const std::exception_ptr& failure) { workspace.report(failure); }),
      input_(window.handle()),
      panes_(workspace.session().options.gpu.compiler),
      minimap_(workspace.session().options.gpu.compiler) {
  layout_.page = std::move(page);
  layout_.toggleFullScreen = [&window] { window.toggleFullScreen(); };
}

void Screen::add(InputEvent event) {
  if (event.kind == InputEvent::Kind::Move) isTouched_ = false;
  input_.add(std::move(event));
}

void Screen::add(const Touch& touch) {
  isTouched_ = true;
  const bool isOverCells =
      area_.contains(touch.place) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  for (InputEvent& event : gestures_.handle(touch, isOverCells, textHeight_)) {
    input_.add(std::move(event));
  }
}

std::vector<InputEvent> Screen::beginFrame() {
  const Settings& settings = workspace_->settings();
  Gui::Host host = Gui::Host::Desktop;
  if (layout_.page) host = layout_.page->isForFingers ? Gui::Host::PageForFingers : Gui::Host::Page;
  gui_.prepare(settings.style.theme->isLight, settings.interfaceZoom, host);
  gui_.allowTooltips(!isTouched_ || gestures_.isAsking(glfwGetTime()));
  for (InputEvent& event : gestures_.coast(glfwGetTime())) input_.add(std::move(event));
  // A dialog that has done its work closes first, or it would swallow the next key.
  notesDialog_.takeReceipt(layout_);
  rleDialog_.takeReceipts(layout_);
  // ImGui takes a few frames to move the keyboard into or out of a dialog. Keys typed meanwhile
  // wait.
  constexpr int kFramesToMoveKeyboard = 4;
  const std::tuple dialogs{layout_.dialog, workspace_->question().has_value(),
                           layout_.fileRequest.has_value(),
                           workspace_->document().presentation.chosenLabel};
  if (std::exchange(dialogs_, dialogs) != dialogs) input_.holdFor(kFramesToMoveKeyboard);
  // What a click means may hang on a command that is about to end, as after a paste.
  if (workspace_->hasCommands() && !workspace_->longWork()) input_.holdFor(1);
  std::vector<InputEvent> events = input_.takeFrame();
  ImGui::NewFrame();

  followLesson(*workspace_, layout_);
  layOut();
  return events;
}

void Screen::resizeView(Size pixels, bool mayRefit) {
  const Navigator& navigator = workspace_->navigator();
  const auto shows = [&](const Rect& cells) {
    return navigator.destination().visibleCells().grown(-1).contains(cells);
  };
  const Rect cells = workspace_->world().lastSummary().bounds;
  const bool showedAll = !cells.empty() && shows(cells);
  const bool isResized = pixels != navigator.camera().viewport;
  workspace_->send(cmd::SetViewport{pixels, layout_.page ? window_->contentScale() : 1});
  if (shows(cells)) nameState("all in view");
  if (!isResized || !mayRefit || !showedAll || navigator.isFollowing()) return;
  // What was shrunk to make room grows again when the room comes back.
  if (shows(cells) && refittedAt_ != navigator.movesByHand()) return;
  refittedAt_ = navigator.movesByHand();
  workspace_->send(cmd::Fit{});
}

void Screen::layOut() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  textHeight_ = em(1);
  // The gallery and the rule explorer have the census's place, whenever that is free.
  const bool hasBand = workspace_->study().findings.census ||
                       workspace_->session().gallery.isOpen() ||
                       workspace_->session().explorer.isOpen();
  hasSheet_ = layout_.page && (layout_.showsPanel || Gui::isForFingers()) &&
              (Gui::isForFingers() || display.x < display.y || display.x < 2 * panelWidth());
  const Places before =
      std::exchange(places_, hasSheet_ ? sheet_.layOut(*workspace_, hasBand)
                                       : placesOnLargeScreen(*workspace_, layout_, hasBand));
  const Box& cells = places_.cells;
  const float ruler = workspace_->settings().rulers ? rulerWidth() : 0;
  area_ = {{cells.from.x + ruler, cells.from.y + ruler}, cells.to, gui_.pixelsPerUnit()};
  nameArea("canvas", cells.from, cells.to);
  const auto pixelsFor = [&](float units) {
    return std::max<Coord>(std::lround(units * area_.pixelsPerUnit), 1);
  };
  const bool hasOtherPanes = panes_.layOut(*workspace_, area_);
  area_ = panes_.both();
  const CanvasArea& pane = panes_.shown();
  resizeView({pixelsFor(pane.to.x - pane.from.x), pixelsFor(pane.to.y - pane.from.y)},
             hasSheet_ || hasOtherPanes || places_.band.empty() != before.band.empty());
  // The step was framed before its words took their room.
  const bool hasLessonMoved = places_.lesson.height() != before.lesson.height();
  if (!hasSheet_ && hasLessonMoved && !places_.lesson.empty()) workspace_->send(cmd::FrameLesson{});

  // A pattern that was just picked may be wider than a phone shows.
  const std::optional<FloatingCells>& floating = workspace_->editor().floating;
  const bool isCarrying = floating && floating->followsPointer;
  if (!std::exchange(wasCarrying_, isCarrying) && isCarrying && hasSheet_ &&
      !workspace_->camera().visibleCells().grown(-1).contains(floating->place())) {
    workspace_->send(cmd::FitSelection{});
  }
}

void Screen::measure() {
  input_.clear();
  beginFrame();
  ImGui::EndFrame();
}

void Screen::handleKeys(bool isStarting) {
  const ActionTarget target{link(), layout_};
  for (; !typedAhead_.empty() && !mustWait(target, typedAhead_.front()); typedAhead_.pop_front()) {
    const Layout before = layout_;
    handleKey(target, typedAhead_.front());
    // No dialog is drawn until the first world is there, so a key must not open one.
    if (isStarting && isInDialog(*workspace_, layout_)) layout_ = before;
    noteChange();
  }
}

void Screen::openDropped(const std::vector<std::string>& paths) {
  // A dialog or a question is about this tab, and its answer would act on the new one.
  layout_.dialog = Dialog::None;
  layout_.fileRequest.reset();
  workspace_->send(cmd::CloseQuestion{});
  // One file has a command of its own, so that an error can offer to open it again.
  if (paths.size() == 1) return workspace_->send(cmd::OpenInNewTab{paths[0]});
  workspace_->send(cmd::OpenInNewTabs{{paths.begin(), paths.end()}});
}

void Screen::handleInput(const std::vector<InputEvent>& events, bool isStarting) {
  const bool isBusy = workspace_->longWork() && !isInDialog(*workspace_, layout_);
  const ImGuiIO& io = ImGui::GetIO();
  const bool isListOpen =
      !isInDialog(*workspace_, layout_) && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  for (const InputEvent& event : events) {
    const CanvasArea& pane = panes_.aim(link(), event, !io.WantCaptureMouse, canvas_.isDragging());
    canvas_.handle(link(), pane, event, !io.WantCaptureMouse, isStarting);
    if (event.kind == InputEvent::Kind::Drop) openDropped(event.paths);
    // An open list has the keyboard, and closes itself on Esc.
    if (event.kind != InputEvent::Kind::Key || isListOpen) continue;
    const bool isEscape = event.code == GLFW_KEY_ESCAPE;
    if (isBusy && isEscape) {
      if (event.action != GLFW_PRESS) continue;
      typedAhead_.clear();
      workspace_->cancel();

    } else if ((!io.WantTextInput || (isEscape && isInDialog(*workspace_, layout_))) &&
               (!workspace_->hasCommands() || event.action == GLFW_PRESS)) {
      // A key pressed during long work takes effect after it, as if typed ahead. One that is held
      // down builds no backlog.
      typedAhead_.push_back(event);
      handleKeys(isStarting);
    }
  }
  handleKeys(isStarting);

  canvas_.endFrame(link(), !io.WantCaptureMouse);
  if (!events.empty()) noteChange();
}

void Screen::updateTitle() {
  const std::string& name = workspace_->metadata().description.name;
  std::string title = name.empty() ? "lifescope" : capitalised(excerpt(name)) + " - lifescope";
  if (layout_.page && !workspace_->simulation().isRunning() && !workspace_->hasCommands()) {
    const Summary counts = workspace_->world().lastSummary();
    title += fmt::format(" - generation {}, {} cells", counts.generation, counts.population);
  }
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_->handle(), title.c_str());
}

void Screen::drawInterface(bool isStarting) {
  const std::optional<Point> hovered = canvas_.hoveredCell();
  const Editor& editor = workspace_->editor();
  drawMarks(*workspace_, panes_.shown(), canvas_);
  panes_.drawComparison({link(), layout_}, hovered);
  const std::string remark = drawNeighbourCounts(*workspace_, panes_.shown(), hovered);
  labels_.draw(link(), panes_.shown());
  if (workspace_->settings().rulers) {
    const Rect pointed = hovered ? Rect::cell(*hovered) : Rect{};
    const Rect selected = editor.floating ? editor.floating->place() : editor.selection;
    drawRulers(workspace_->camera(), panes_.first(), selected.empty() ? pointed : selected);
  }
  if (hasSheet_) sheet_.draw({link(), layout_}, panel_, panes_.renderer(), remark, isStarting);
  if (!places_.panel.empty()) panel_.draw(link(), layout_, panes_.renderer(), isStarting);
  drawTabStrip({link(), layout_}, places_.tabStrip.from, places_.tabStrip.to);
  if (!places_.lesson.empty()) {
    drawLessonCard(link(), layout_, places_.lesson.from, places_.lesson.to);
  }
  if (!places_.status.empty()) {
    statusBar_.draw(link(), layout_, canvas_, places_.status.from, remark);
  }
  if (!places_.band.empty()) {
    censusTable_.draw(link(), layout_, places_.band.from, places_.band.to);
    galleryBand_.draw(link(), places_.band.from, places_.band.to);
  }
  explorerBand_.draw({link(), layout_}, places_.band.from, places_.band.to);
  minimap_.draw(link(), area_, layout_.pinsMinimap);
  drawNotices(link(), area_);

  const float middle = (area_.from.x + area_.to.x) / 2;
  const std::optional<Progress> analysis = workspace_->study().analysis.progress();
  if (analysis && drawProgress("analysis", *analysis, {middle, area_.to.y - em(1)})) {
    workspace_->send(cmd::CancelAnalysis{});
  }
  const std::optional<Workspace::LongWork> work = workspace_->longWork();
  if (work && drawProgress("work", work->progress,
                           {middle, area_.to.y - em(2.3F) - ImGui::GetFrameHeight()})) {
    workspace_->cancel();
  }

  if (isStarting) return;
  drawHelpDialog(workspace_->settings(), layout_);
  rleDialog_.draw(link(), layout_);
  notesDialog_.draw(link(), layout_);
  drawQuestion(link());
  if (layout_.page) {
    pageFiles_.draw(link(), layout_);
  } else {
    filePicker_.draw(link(), layout_.fileRequest);
  }
}

void Screen::frame(bool isStarting) {
  framesOwed_ = std::max(framesOwed_ - 1, 0);

  handleInput(beginFrame(), isStarting);
  try {
    // A run may begin straight after a jump, so its first frame looks ahead too.
    const bool runs = workspace_->simulation().isRunning();
    const Patience patience =
        !std::exchange(wasRunning_, runs) && runs ? Patience::Brief : patienceIn(*workspace_);
    panes_.update(*workspace_, patience);
  } catch (...) {
    ImGui::EndFrame();
    throw;
  }
  drawInterface(isStarting);
  if (panes_.isBehind() || minimap_.isBehind()) {
    noteChange();
    nameState("picture behind");
  }
  updateTitle();

  // This is the panel's background too: a clear costs far less than blending a rectangle.
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  gl::clearWindow({background.x, background.y, background.z, 1});
  panes_.drawCells();
  if (ImGui::GetIO().WantTextInput) nameState("typing");
  if (ImGui::GetIO().KeyCtrl) nameState("holding Ctrl");
  gui_.draw();
  glfwSwapBuffers(window_->handle());
  publishControlMap();
}

}  // namespace lifescope
