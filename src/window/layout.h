#pragma once

#include <filesystem>

#include "app/sources/lesson_controls.h"
#include "app/workspace.h"

namespace lifescope {

/// The tabs of the panel, in the order of `kTabNames`.
enum class Tab { World, Patterns, Edit, View, Study, File };
enum class Dialog { None, Keys, Rle, Notes };

/// What the file dialog is open for.
struct FileRequest {
  std::string title;
  std::string suggestedName;  ///< Empty when opening. Its extension is added to a name with none.
  std::function<Command(const std::filesystem::path&)> commandFor;
  std::string hint = {};
  /// If set, the dialog has a switch "Only the selection", which chooses this command instead.
  std::function<Command(const std::filesystem::path&)> commandForSelection = {};
  bool startsOnSelection = false;
};

/// What a browser's page changes about the window.
struct Page {
  std::string address;  ///< Without its fragment.
  bool isForFingers = false;
  bool hasCommandKey = false;  ///< Whether the keyboard is Apple's.
  /// Shows the browser's own dialog. The file comes back as if it were dropped.
  std::function<void()> chooseFile;
};

/// Which parts of the window are open. The workspace knows nothing of it.
struct Layout {
  std::optional<Page> page = {};
  bool showsPanel = true;
  bool pinsMinimap = false;
  Tab tab = Tab::World;
  bool mustShowTab = false;  ///< Asks a phone's sheet to turn to `tab`.
  Dialog dialog = Dialog::None;
  std::optional<FileRequest> fileRequest;
  std::optional<LessonPlace> revealedStep;  ///< The step of a lesson whose controls have rings.
  /// For the Verify button. Empty while its box holds no number.
  std::optional<Generation> verifyGenerations = 100;
  std::function<void()> toggleFullScreen = [] {};
};

inline bool isInDialog(const Workspace& workspace, const Layout& layout) {
  return layout.dialog != Dialog::None || layout.fileRequest || workspace.question();
}

}  // namespace lifescope
