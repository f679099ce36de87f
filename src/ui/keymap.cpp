#include "ui/keymap.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <map>

#include "app/commands/editing.h"
#include "app/commands/notices.h"
#include "app/commands/start.h"
#include "app/commands/study.h"
#include "app/commands/time.h"
#include "app/commands/world.h"
#include "core/text.h"
#include "ui/dialogs/file_requests.h"

namespace lifescope {
namespace {

using Scheme = Shortcut::Scheme;
constexpr int kCtrl = GLFW_MOD_CONTROL;
constexpr int kShift = GLFW_MOD_SHIFT;

template <auto kCommand>
void sends(const KeyTarget& target) {
  target.workspace.send(kCommand);
}

template <int kX, int kY>
void panView(const KeyTarget& target) {
  const auto tenth = static_cast<double>(target.workspace->camera().viewport.height) / 10;
  target.workspace.send(cmd::Pan{glm::dvec2{-kX, -kY} * tenth});
}

template <int kDoublings>
void zoomView(const KeyTarget& target) {
  target.workspace.send(
      cmd::Zoom{std::ldexp(1, kDoublings), target.workspace->camera().middlePixel()});
}

template <bool kFaster>
void changeSpeed(const KeyTarget& target) {
  Settings settings = target.workspace->settings();
  settings.changeSpeed(kFaster);
  target.workspace.send(cmd::ChangeSettings{settings});
}

void quit(const KeyTarget& target) {
  if (target.workspace->longWork()) {
    target.workspace.send(
        cmd::Say{"lifescope will quit when this is done. To quit now, close the window."});
  }
  target.workspace.send(cmd::Quit{});
}

void nextColours(const KeyTarget& target) {
  Style style = target.workspace->settings().style;
  style.mode =
      colourModes()[(static_cast<std::size_t>(style.mode) + 1) % colourModes().size()].mode;
  target.workspace.set(&Settings::style, style);
}

void toggleNeighbourCounts(const KeyTarget& target) {
  target.workspace.set(&Settings::neighbourCounts, !target.workspace->settings().neighbourCounts);
}

void togglePanel(const KeyTarget& target) { target.layout.showsPanel = !target.layout.showsPanel; }

void toggleFullScreen(const KeyTarget& target) { target.window.toggleFullScreen(); }

void toggleKeyList(const KeyTarget& target) {
  target.layout.dialog = target.layout.dialog == Dialog::Keys ? Dialog::None : Dialog::Keys;
}

void askToOpen(const KeyTarget& target) { target.layout.fileRequest = requestToOpen(); }

void askToExport(const KeyTarget& target) {
  target.layout.fileRequest = requestToExport(target.workspace->metadata(), {});
}

void identifyAndShow(const KeyTarget& target) {
  target.layout.tab = Tab::Study;
  target.workspace.send(cmd::Identify{});
}

void escape(const KeyTarget& target) {
  if (target.workspace->question()) {
    target.workspace.send(cmd::CloseQuestion{});
  } else if (target.layout.fileRequest) {
    target.layout.fileRequest.reset();
  } else if (target.layout.dialog != Dialog::None) {
    target.layout.dialog = Dialog::None;
  } else {
    target.workspace.send(cmd::Escape{});
  }
}

constexpr auto kShortcuts = std::to_array<Shortcut>({
    {"Time", GLFW_KEY_SPACE, 0, "Run or pause", sends<cmd::ToggleRunning{}>, false, Scheme::Own},
    {"Time", GLFW_KEY_ENTER, 0, "Run or pause", sends<cmd::ToggleRunning{}>, false, Scheme::Golly},
    {"Time", 'N', 0, "Step one generation", sends<cmd::Step{1}>, true},
    {"Time", GLFW_KEY_SPACE, 0, "", sends<cmd::Step{1}>, true, Scheme::Golly},
    {"Time", 'N', kShift, "Step ten generations", sends<cmd::Step{10}>, true},
    {"Time", 'B', 0, "Back one generation", sends<cmd::StepBack{}>, true},
    {"Time", GLFW_KEY_HOME, 0, "Back to the first generation", sends<cmd::GoToStart{}>},
    {"Time", ']', 0, "Faster", changeSpeed<true>, true},
    {"Time", '[', 0, "Slower", changeSpeed<false>, true},
    {"View", 'F', 0, "Fit the pattern", sends<cmd::Fit{}>},
    {"View", '+', 0, "Zoom in", zoomView<1>, true},
    {"View", '-', 0, "Zoom out", zoomView<-1>, true},
    {"View", GLFW_KEY_LEFT, kShift, "Pan", panView<-1, 0>, true},
    {"View", GLFW_KEY_RIGHT, kShift, "", panView<1, 0>, true},
    {"View", GLFW_KEY_UP, kShift, "", panView<0, -1>, true},
    {"View", GLFW_KEY_DOWN, kShift, "", panView<0, 1>, true},
    {"View", 'J', 0, "Jump to activity", sends<cmd::JumpToActivity{}>},
    {"View", 'C', 0, "Next colour mode", nextColours},
    {"View", 'K', 0, "Neighbour counts", toggleNeighbourCounts},
    {"View", GLFW_KEY_TAB, 0, "Hide or show the panel", togglePanel},
    {"View", GLFW_KEY_F11, 0, "Full screen", toggleFullScreen},
    {"View", GLFW_KEY_F1, 0, "This list", toggleKeyList},
    {"Files", 'O', kCtrl, "Open a pattern", askToOpen},
    {"Files", 'S', kCtrl, "Export the pattern", askToExport},
    {"Files", 'Q', kCtrl, "Quit", quit},
    {"Tools", 'M', 0, "Move", sends<cmd::ChooseTool{Tool::Move}>},
    {"Tools", 'D', 0, "Draw", sends<cmd::ChooseTool{Tool::Draw}>},
    {"Tools", 'E', 0, "Erase", sends<cmd::ChooseTool{Tool::Erase}>},
    {"Tools", 'S', 0, "Select", sends<cmd::ChooseTool{Tool::Select}>},
    {"Tools", GLFW_KEY_LEFT, 0, "Move the cell cursor", sends<cmd::MoveCursor{{-1, 0}}>, true},
    {"Tools", GLFW_KEY_RIGHT, 0, "", sends<cmd::MoveCursor{{1, 0}}>, true},
    {"Tools", GLFW_KEY_UP, 0, "", sends<cmd::MoveCursor{{0, -1}}>, true},
    {"Tools", GLFW_KEY_DOWN, 0, "", sends<cmd::MoveCursor{{0, 1}}>, true},
    {"Tools", GLFW_KEY_ENTER, 0, "Toggle the cell at the cursor", sends<cmd::ActAtCursor{}>, false,
     Scheme::Own},
    {"Tools", GLFW_KEY_ENTER, kShift, "Toggle the cell at the cursor", sends<cmd::ActAtCursor{}>,
     false, Scheme::Golly},
    {"Tools", GLFW_KEY_ESCAPE, 0, "Cancel, close or deselect", escape},
    {"Editing", 'Z', kCtrl, "Undo", sends<cmd::Undo{}>, true},
    {"Editing", 'Y', kCtrl, "Redo", sends<cmd::Redo{}>, true},
    {"Editing", 'Z', kCtrl | kShift, "", sends<cmd::Redo{}>, true},
    {"Editing", 'A', kCtrl, "Select all", sends<cmd::SelectAll{}>},
    {"Editing", 'C', kCtrl, "Copy as RLE", sends<cmd::Copy{}>},
    {"Editing", 'X', kCtrl, "Cut", sends<cmd::Cut{}>},
    {"Editing", 'V', kCtrl, "Paste, then click to place", sends<cmd::Paste{}>},
    {"Editing", GLFW_KEY_DELETE, 0, "Clear the selection", sends<cmd::ClearSelection{}>},
    {"Editing", 'R', 0, "Turn clockwise", sends<cmd::Orient{kClockwise}>},
    {"Editing", 'X', 0, "Flip left to right", sends<cmd::Orient{kLeftToRight}>},
    {"Editing", 'Y', 0, "Flip top to bottom", sends<cmd::Orient{kTopToBottom}>},
    {"Editing", 'I', 0, "Identify", identifyAndShow},
    {"Editing", 'R', kCtrl, "New random soup", sends<cmd::FillWithSoup{}>},
    {"Editing", 'N', kCtrl, "Clear the grid", sends<cmd::ClearGrid{}>},
});

/// GLFW's codes are places on a US keyboard. This gives the letter or sign on the user's own.
int keyAsLabelled(const InputEvent& event) {
  if (event.code == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
  if (event.code == GLFW_KEY_BACKSPACE) return GLFW_KEY_DELETE;
  const char* name = glfwGetKeyName(event.code, event.scancode);
  const bool isAscii = name != nullptr && name[0] > ' ' && name[1] == '\0';
  const int key = isAscii ? capitalised(name)[0] : event.code;
  return key == '=' ? '+' : key;
}

}  // namespace

bool Shortcut::appliesTo(const Settings& settings) const {
  return scheme == Scheme::Both || (scheme == Scheme::Golly) == settings.gollyKeys;
}

std::string Shortcut::name() const {
  static const std::map<int, std::string> kNames{
      {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_ENTER, "Enter"},   {GLFW_KEY_HOME, "Home"},
      {GLFW_KEY_TAB, "Tab"},     {GLFW_KEY_F1, "F1"},         {GLFW_KEY_F11, "F11"},
      {GLFW_KEY_ESCAPE, "Esc"},  {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_LEFT, "←"},
      {GLFW_KEY_RIGHT, "→"},     {GLFW_KEY_UP, "↑"},          {GLFW_KEY_DOWN, "↓"}};
  const auto named = kNames.find(key);
  return std::string((modifiers & kCtrl) != 0 ? "Ctrl+" : "") +
         ((modifiers & kShift) != 0 ? "Shift+" : "") +
         (named != kNames.end() ? named->second : std::string(1, static_cast<char>(key)));
}

std::span<const Shortcut> shortcuts() { return kShortcuts; }

void handleKey(const KeyTarget& target, const InputEvent& event) {
  if (event.action == GLFW_RELEASE || (event.modifiers & GLFW_MOD_ALT) != 0) return;
  const int key = keyAsLabelled(event);
  // Command stands for Ctrl, as on a Mac. Many keyboards need Shift to type a plus.
  const int modifiers = ((event.modifiers & (kCtrl | GLFW_MOD_SUPER)) != 0 ? kCtrl : 0) |
                        (key == '+' ? 0 : event.modifiers & kShift);
  const Dialog dialog = target.layout.dialog;
  if (isInDialog(*target.workspace, target.layout) && key != GLFW_KEY_ESCAPE &&
      !(key == GLFW_KEY_F1 && dialog == Dialog::Keys)) {
    return;
  }
  const auto shortcut = std::ranges::find_if(kShortcuts, [&](const Shortcut& row) {
    return row.key == key && row.modifiers == modifiers &&
           row.appliesTo(target.workspace->settings());
  });
  if (shortcut != kShortcuts.end() && (event.action == GLFW_PRESS || shortcut->repeats)) {
    shortcut->action(target);
  }
}

}  // namespace lifescope
