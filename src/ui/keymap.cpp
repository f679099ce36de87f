#include "ui/keymap.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <map>

#include "core/text.h"
#include "ui/actions.h"

namespace lifescope {
namespace {

using Scheme = Shortcut::Scheme;
constexpr int kCtrl = GLFW_MOD_CONTROL;
constexpr int kShift = GLFW_MOD_SHIFT;

template <Generation kCount>
void stepBy(Desk& desk) {
  desk.workbench.step(kCount, desk.progress);
}

template <Tool kTool>
void takeTool(Desk& desk) {
  chooseTool(desk, kTool);
}

template <int kX, int kY>
void nudgeCursor(Desk& desk) {
  moveCursor(desk, {kX, kY});
}

template <int kX, int kY>
void panView(Desk& desk) {
  desk.navigator.panBy(glm::dvec2{-kX, -kY} * static_cast<double>(desk.camera().viewport.height) /
                       10.0);
}

void zoomView(Desk& desk, double factor) {
  desk.navigator.zoomBy(factor, desk.camera().middlePixel());
}

void changeSpeed(Desk& desk, double factor) {
  double& speed = desk.settings.speed;
  speed = std::max(std::round(std::min(speed, 1.9 * Settings::kFastestLimited) * factor), 1.0);
  if (speed > Settings::kFastestLimited) speed = Pacer::kUnlimited;
}

void nextColours(Desk& desk) {
  Style& style = desk.settings.style;
  style.mode =
      colourModes()[(static_cast<std::size_t>(style.mode) + 1) % colourModes().size()].mode;
}

constexpr auto kShortcuts = std::to_array<Shortcut>({
    {"Time", GLFW_KEY_SPACE, 0, "Run or pause", toggleRunning, false, Scheme::Own},
    {"Time", GLFW_KEY_ENTER, 0, "Run or pause", toggleRunning, false, Scheme::Golly},
    {"Time", 'N', 0, "Step one generation", stepBy<1>, true},
    {"Time", GLFW_KEY_SPACE, 0, "", stepBy<1>, true, Scheme::Golly},
    {"Time", 'N', kShift, "Step ten generations", stepBy<10>, true},
    {"Time", 'B', 0, "Back one generation", stepBack, true},
    {"Time", GLFW_KEY_HOME, 0, "Back to the first generation", goToStart},
    {"Time", ']', 0, "Faster", [](Desk& desk) { changeSpeed(desk, 2); }, true},
    {"Time", '[', 0, "Slower", [](Desk& desk) { changeSpeed(desk, 0.5); }, true},
    {"View", 'F', 0, "Fit the pattern", [](Desk& desk) { desk.navigator.fit(desk.world()); }},
    {"View", '+', 0, "Zoom in", [](Desk& desk) { zoomView(desk, 2); }, true},
    {"View", '-', 0, "Zoom out", [](Desk& desk) { zoomView(desk, 0.5); }, true},
    {"View", GLFW_KEY_LEFT, kShift, "Pan", panView<-1, 0>, true},
    {"View", GLFW_KEY_RIGHT, kShift, "", panView<1, 0>, true},
    {"View", GLFW_KEY_UP, kShift, "", panView<0, -1>, true},
    {"View", GLFW_KEY_DOWN, kShift, "", panView<0, 1>, true},
    {"View", 'J', 0, "Jump to activity", jumpToActivity},
    {"View", 'C', 0, "Next colour mode", nextColours},
    {"View", 'K', 0, "Neighbour counts",
     [](Desk& desk) { desk.settings.neighbourCounts = !desk.settings.neighbourCounts; }},
    {"View", GLFW_KEY_TAB, 0, "Hide or show the panel",
     [](Desk& desk) { desk.showsPanel = !desk.showsPanel; }},
    {"View", GLFW_KEY_F11, 0, "Full screen", [](Desk& desk) { desk.window->toggleFullScreen(); }},
    {"View", GLFW_KEY_F1, 0, "This list",
     [](Desk& desk) { desk.dialog = desk.dialog == Dialog::Keys ? Dialog::None : Dialog::Keys; }},
    {"Files", 'O', kCtrl, "Open a pattern", askToOpen},
    {"Files", 'S', kCtrl, "Export the pattern", [](Desk& desk) { askToExport(desk, {}); }},
    {"Files", 'Q', kCtrl, "Quit",
     [](Desk& desk) { glfwSetWindowShouldClose(desk.window->handle(), GLFW_TRUE); }},
    {"Tools", 'M', 0, "Move", takeTool<Tool::Move>, false, Scheme::Both, true},
    {"Tools", 'D', 0, "Draw", takeTool<Tool::Draw>, false, Scheme::Both, true},
    {"Tools", 'E', 0, "Erase", takeTool<Tool::Erase>, false, Scheme::Both, true},
    {"Tools", 'S', 0, "Select", takeTool<Tool::Select>, false, Scheme::Both, true},
    {"Tools", GLFW_KEY_LEFT, 0, "Move the cell cursor", nudgeCursor<-1, 0>, true},
    {"Tools", GLFW_KEY_RIGHT, 0, "", nudgeCursor<1, 0>, true},
    {"Tools", GLFW_KEY_UP, 0, "", nudgeCursor<0, -1>, true},
    {"Tools", GLFW_KEY_DOWN, 0, "", nudgeCursor<0, 1>, true},
    {"Tools", GLFW_KEY_ENTER, 0, "Toggle the cell at the cursor", actAtCursor, false, Scheme::Own},
    {"Tools", GLFW_KEY_ENTER, kShift, "Toggle the cell at the cursor", actAtCursor, false,
     Scheme::Golly},
    {"Tools", GLFW_KEY_ESCAPE, 0, "Cancel, close or deselect", escape},
    {"Editing", 'Z', kCtrl, "Undo", undo, true},
    {"Editing", 'Y', kCtrl, "Redo", redo, true},
    {"Editing", 'Z', kCtrl | kShift, "", redo, true},
    {"Editing", 'A', kCtrl, "Select all", selectAll},
    {"Editing", 'C', kCtrl, "Copy as RLE", copySelection},
    {"Editing", 'X', kCtrl, "Cut", cutSelection},
    {"Editing", 'V', kCtrl, "Paste, then click to place", pasteClipboard},
    {"Editing", GLFW_KEY_DELETE, 0, "Clear the selection", clearSelection},
    {"Editing", 'R', 0, "Turn clockwise", [](Desk& desk) { orient(desk, kClockwise); }},
    {"Editing", 'X', 0, "Flip left to right", [](Desk& desk) { orient(desk, kLeftToRight); }},
    {"Editing", 'Y', 0, "Flip top to bottom", [](Desk& desk) { orient(desk, kTopToBottom); }},
    {"Editing", 'I', 0, "Identify", identifySelection},
    {"Editing", 'R', kCtrl, "New random soup", fillWithSoup},
    {"Editing", 'N', kCtrl, "Clear the grid", clearGrid},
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

void handleKey(Desk& desk, const InputEvent& event) {
  if (event.action == GLFW_RELEASE || (event.modifiers & GLFW_MOD_ALT) != 0) return;
  const int key = keyAsLabelled(event);
  // Command stands for Ctrl, as on a Mac. Many keyboards need Shift to type a plus.
  const int modifiers = ((event.modifiers & (kCtrl | GLFW_MOD_SUPER)) != 0 ? kCtrl : 0) |
                        (key == '+' ? 0 : event.modifiers & kShift);
  if (desk.isInDialog() && key != GLFW_KEY_ESCAPE &&
      !(key == GLFW_KEY_F1 && desk.dialog == Dialog::Keys)) {
    return;
  }
  for (const Shortcut& shortcut : kShortcuts) {
    if (shortcut.key != key || shortcut.modifiers != modifiers ||
        !shortcut.appliesTo(desk.settings)) {
      continue;
    }
    if (shortcut.actsAtOnce) {
      shortcut.action(desk);
    } else if (event.action == GLFW_PRESS || shortcut.repeats) {
      desk.later(shortcut.action);
    }
  }
}

}  // namespace lifescope
