// Commands that open, show and close tabs. A tab that is not shown does not run.
#pragma once

#include "app/session.h"

namespace lifescope {
namespace cmd {

/// Opens an empty tab with the same rule, on the infinite plane.
struct NewTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static Task<> run(Session& session);
};

/// As `OpenFile`, in a new tab unless the present one is blank.
struct OpenInNewTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  std::filesystem::path path;
  Task<> run(Session& session) const;
};

/// Opens files that were dropped together, each as `OpenInNewTab` does. Rule files go first, since
/// the patterns may need them. A file that cannot be read is named, and the rest still open.
struct OpenInNewTabs {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  static constexpr std::size_t kMostTabs = 20;
  std::vector<std::filesystem::path> paths;
  Task<> run(Session& session) const;
};

/// A paste that still follows the pointer comes along to the tab.
struct ShowTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  std::size_t index = 0;
  Task<> run(Session& session) const;
};

/// Shows the tab so many further on, going round at either end.
struct NextTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  int by = 1;
  Task<> run(Session& session) const;
};

/// Closes the tab that is shown. Its work goes among the earlier work. The last tab gives way to an
/// empty one.
struct CloseTab {
  static constexpr Floating kFloating = Floating::PlacedIsDropped;
  bool mayLoseWork = false;  ///< Without it, a window that saves nothing asks first.
  Task<> run(Session& session) const;
};

}  // namespace cmd

/// Saves a document at once, as a tab needs before it is hidden. A failure becomes a notice.
void saveOrSayWhy(Document& document, Notices& notices);
/// Reads the world of a saved tab, unless that has been done. If the memory budget has no room for
/// it, the tab stays saved and unread, a notice says so, and this returns false.
Task<bool> readTab(Document& document, Session& session);
/// Saves the tab beside the one that is shown, with their camera and speed, before it is hidden.
void hideFollower(Session& session);

}  // namespace lifescope
