#include "window/actions/keys.h"

#include <GLFW/glfw3.h>

#include <map>

#include "gpu/context/window.h"
#include "window/dialogs/dialogs.h"

namespace lifescope {
namespace {

/// GLFW's codes are places on a US keyboard. This gives what the key bears on the user's own. Where
/// the letters are not Latin, they go by their places, as in other programs.
std::string labelOf(const InputEvent& event) {
  static const std::map<int, std::string> kNames{
      {GLFW_KEY_SPACE, "Space"},    {GLFW_KEY_ENTER, "Enter"},
      {GLFW_KEY_KP_ENTER, "Enter"}, {GLFW_KEY_HOME, "Home"},
      {GLFW_KEY_TAB, "Tab"},        {GLFW_KEY_ESCAPE, "Esc"},
      {GLFW_KEY_DELETE, "Delete"},  {GLFW_KEY_BACKSPACE, "Delete"},
      {GLFW_KEY_LEFT, "←"},         {GLFW_KEY_RIGHT, "→"},
      {GLFW_KEY_UP, "↑"},           {GLFW_KEY_DOWN, "↓"},
      {GLFW_KEY_KP_ADD, "+"},       {GLFW_KEY_KP_SUBTRACT, "-"}};
  if (const auto named = kNames.find(event.code); named != kNames.end()) return named->second;
  if (event.code >= GLFW_KEY_F1 && event.code <= GLFW_KEY_F12) {
    return fmt::format("F{}", event.code - GLFW_KEY_F1 + 1);
  }
  const std::string place(event.code < 128 ? 1 : 0, static_cast<char>(event.code));
  if (event.typed >= 128) return !place.empty() && isLetter(place[0]) ? place : "";
  if (event.typed > ' ') return capitalised(std::string(1, static_cast<char>(event.typed)));
  const char* label = gl::Window::labelOfKey(event.code, event.scancode);
  const bool isAscii = label != nullptr && label[0] > ' ' && label[1] == '\0';
  return isAscii && !(place >= "0" && place <= "9") ? capitalised(label) : place;
}

struct Meaning {
  const Action* action;
  std::size_t keyIndex;
};

std::vector<Meaning> meaningsOf(const std::string& key, const ActionTarget& target) {
  std::vector<Meaning> meanings;
  for (const Action& action : actions()) {
    const auto keys = keysOf(action, target.workspace->settings(), target.layout.page.has_value());
    const std::size_t index = std::ranges::find(keys, key) - keys.begin();
    if (index < keys.size()) meanings.push_back({&action, index});
  }
  return meanings;
}

}  // namespace

std::string nameOfKey(const InputEvent& event) {
  std::string label = labelOf(event);
  // Shift or AltGr may be needed to type a sign or a digit, and is then no modifier.
  const bool isSign = label.size() == 1 && !isLetter(label[0]);
  if (isSign && event.typed != 0 && label != "=") return label;
  if (label.empty() || (event.modifiers & GLFW_MOD_ALT) != 0) return "";
  // Command stands for Ctrl, as on a Mac.
  const bool hasCtrl = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  const bool hasShift = (event.modifiers & GLFW_MOD_SHIFT) != 0 && !isSign;
  return fmt::format("{}{}{}", hasCtrl ? "Ctrl+" : "", hasShift ? "Shift+" : "",
                     label == "=" ? "+" : label);
}

std::vector<std::string_view> keysOf(const Action& action, const Settings& settings,
                                     bool isInPage) {
  constexpr auto kKeptByBrowser = std::to_array<std::string_view>(
      {"Ctrl+L", "Ctrl+R", "Ctrl+Shift+R", "Ctrl+N", "Ctrl+Q", "Ctrl+T", "Ctrl+W", "Ctrl+Tab",
       "Ctrl+Shift+Tab", "F5", "F11"});
  std::vector<std::string_view> keys =
      split(settings.gollyKeys ? action.keys.golly : action.keys.own, " ");
  std::erase_if(keys, [&](std::string_view key) {
    return isInPage && std::ranges::count(kKeptByBrowser, key) > 0;
  });
  return keys;
}

std::string keyAsPrinted(std::string_view key, const Layout& layout) {
  constexpr std::string_view kCtrl = "Ctrl+";
  if (!layout.page || !layout.page->hasCommandKey || !key.starts_with(kCtrl)) {
    return std::string(key);
  }
  return fmt::format("Cmd+{}", key.substr(kCtrl.size()));
}

bool mustWait(const ActionTarget& target, const InputEvent& event) {
  if (!target.workspace->hasCommands() || isInDialog(*target.workspace, target.layout)) {
    return false;
  }
  const std::string key = nameOfKey(event);
  if (target.workspace->longWork() && key != "Enter") return false;
  return meaningsOf(key, target).size() > 1;
}

void handleKey(const ActionTarget& target, const InputEvent& event) {
  if (event.action == GLFW_RELEASE) return;
  const std::string key = nameOfKey(event);
  if (target.workspace->question() && key == "Enter" && event.action == GLFW_PRESS) {
    return answerQuestion(target.workspace, true);
  }
  const bool closesDialog = key == "Esc" || (key == "F1" && target.layout.dialog == Dialog::Keys);
  if (isInDialog(*target.workspace, target.layout) && !closesDialog) return;
  const std::vector<Meaning> meanings = meaningsOf(key, target);
  if (meanings.empty()) return;
  // The last is performed even if it is not enabled, so that its command can say what it lacks.
  const auto [action, keyIndex] =
      *std::find_if(meanings.begin(), meanings.end() - 1,
                    [&](const Meaning& meaning) { return meaning.action->isEnabled(target); });
  if (event.action == GLFW_PRESS || action->held == Action::Held::Repeats) {
    action->perform({target.workspace, target.layout, keyIndex});
  }
}

}  // namespace lifescope
