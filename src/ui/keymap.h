#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/desk.h"
#include "ui/input.h"

namespace lifescope {

/// One key and what it does. The help is made from the same table.
struct Shortcut {
  enum class Scheme { Both, Own, Golly };

  std::string_view group;
  int key;  ///< GLFW's code; letters and signs mean whichever key types them.
  int modifiers;
  std::string_view meaning;  ///< Empty for a key that the help shows with the one before.
  void (*action)(Desk&);
  bool repeats = false;
  Scheme scheme = Scheme::Both;
  /// It does not wait behind queued work, because it decides what the next click does.
  bool actsAtOnce = false;

  bool appliesTo(const Settings& settings) const;
  /// Such as "Ctrl+Z".
  std::string name() const;
};

std::span<const Shortcut> shortcuts();

/// Queues the action of a key press, if it has one.
void handleKey(Desk& desk, const InputEvent& event);

}  // namespace lifescope
