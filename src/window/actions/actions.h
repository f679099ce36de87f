// The table of actions, from which the keys, the panel's buttons and the help are all made.
#pragma once

#include <span>
#include <string_view>

#include "window/layout.h"
#include "window/workspace_link.h"

namespace lifescope {

/// What an action works on.
struct ActionTarget {
  WorkspaceLink workspace;
  Layout& layout;
  /// Which of the action's keys was pressed, counting from 0. Empty for a click.
  std::optional<std::size_t> key = {};
};

/// Something that the user can do with a key, a button or both.
struct Action {
  using Test = bool (*)(const ActionTarget&);

  /// Each scheme's keys, between spaces, such as "Ctrl+Y Ctrl+Shift+Z". A letter or a sign means
  /// whichever key types it.
  struct Keys {
    std::string_view own = {};
    std::string_view golly = own;
  };
  struct Button {
    std::string_view places = {};  ///< The names by which the panel asks for it, between spaces.
    std::string_view label = {};
    std::string_view tip = {};
    Test isOn = nullptr;  ///< Whether it is highlighted.
  };
  enum class Held { ActsOnce, Repeats };

  std::string_view group;  ///< Its heading in the help.
  std::string_view name;   ///< Its line in the help, which no other action has.
  Keys keys;
  void (*perform)(const ActionTarget&);
  Test when = nullptr;  ///< Whether it is enabled. Null for always.
  Button button = {};
  Held held = Held::ActsOnce;

  bool isEnabled(const ActionTarget& target) const { return when == nullptr || when(target); }
  bool isOn(const ActionTarget& target) const {
    return button.isOn != nullptr && button.isOn(target);
  }
};

/// A key that several actions share goes to the first that is enabled, or else to the last.
std::span<const Action> actions();
/// Throws a `std::logic_error` if no action has this name.
const Action& actionNamed(std::string_view name);

}  // namespace lifescope
