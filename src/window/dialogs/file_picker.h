#pragma once

#include <imgui.h>

#include <filesystem>
#include <optional>
#include <string>

#include "app/sources/browser.h"
#include "window/layout.h"
#include "window/workspace_link.h"

namespace lifescope {

/// The dialog for `Layout::fileRequest`: a browser of patterns when opening, and a list with a name
/// when saving. It asks before a file is overwritten.
class FilePicker {
 public:
  void draw(WorkspaceLink workspace, std::optional<FileRequest>& request);
  /// Whether it needs frames to show what it is still reading.
  bool isBusy() const { return browser_ && browser_->isBusy(); }

 private:
  using Path = std::filesystem::path;

  bool isSaving() const { return !suggestedName_.empty(); }
  void open(const Workspace& workspace, const FileRequest& request);
  void enter(const Path& folder);
  /// Each gives the file or folder that was chosen in it, if any.
  std::optional<Path> drawPlaces(WorkspaceLink workspace, float height);
  std::optional<Browser::Entry> drawList(ImVec2 size, bool hasMoved);
  /// Gives whether Enter was pressed.
  bool drawNameBox();
  /// What Enter and the main button stand for. It may be neither a path nor in the library.
  Browser::Entry meantEntry() const;
  const Browser::Entry* chosenEntry() const;
  /// Enters a folder, or sends the command for a file and gives true.
  bool choose(WorkspaceLink workspace, const FileRequest& request, const Browser::Entry& entry);

  std::optional<Browser> browser_;  ///< Empty while the dialog is closed.
  Path folder_;
  std::optional<Path> gollys_;  ///< Golly's own patterns, if they are installed.
  std::string suggestedName_;
  std::string typed_;
  int row_ = -1;
  bool onlySelection_ = false;
  bool wantsKeyboard_ = false;
  bool isEnterPending_ = false;  ///< Enter was pressed before a search had its answer.
  std::string problem_;
};

}  // namespace lifescope
