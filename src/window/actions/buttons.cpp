#include "window/actions/buttons.h"

#include "window/actions/keys.h"

namespace lifescope {

std::string tipOf(const ActionTarget& target, std::string_view name) {
  const Action& action = actionNamed(name);
  const std::string_view words = action.button.tip.empty() ? name : action.button.tip;
  const auto keys = keysOf(action, target.workspace->settings(), target.layout.page.has_value());
  if (keys.empty() || Gui::isForFingers()) return std::string(words);
  return fmt::format("{} ({})", words, keyAsPrinted(keys[0], target.layout));
}

void drawButtons(const ActionTarget& target, std::string_view place, int perLine) {
  std::vector<const Action*> placed;
  for (const Action& action : actions()) {
    if (std::ranges::count(split(action.button.places), place) > 0) placed.push_back(&action);
  }
  const auto count = static_cast<int>(placed.size());
  for (int i = 0; i < count; ++i) {
    const Action& action = *placed[i];
    if (rowButton(i % perLine, std::min(perLine, count - i / perLine * perLine),
                  std::string(action.button.label), tipOf(target, action.name),
                  {0, action.isOn(target), action.isEnabled(target)})) {
      action.perform(target);
    }
  }
}

void drawButton(const ActionTarget& target, std::string_view name, float width) {
  const Action& action = actionNamed(name);
  if (button(std::string(action.button.label), tipOf(target, name),
             {width, action.isOn(target), action.isEnabled(target)})) {
    action.perform(target);
  }
}

void drawIconButton(const ActionTarget& target, std::string_view name, Icon icon,
                    const std::string& label, ButtonLook look) {
  const Action& action = actionNamed(name);
  look.enabled = action.isEnabled(target);
  if (iconButton(icon, label, tipOf(target, name), look)) action.perform(target);
}

}  // namespace lifescope
