#pragma once

#include "window/layout.h"
#include "window/workspace_link.h"

namespace lifescope {

/// A text box to import a pattern from, or to export this one to. An error shows beside the text.
class RleDialog {
 public:
  /// Takes in an export, and closes the dialog after an import. Call it before each frame's input.
  void takeReceipts(Layout& layout);
  void draw(WorkspaceLink workspace, Layout& layout);

 private:
  std::string text_;
  std::string problem_;
  bool holdsExport_ = false;  ///< Whether the text is still as Export left it.
  std::shared_ptr<const Receipt> import_;
  std::shared_ptr<const Receipt> export_;
  std::shared_ptr<std::string> exported_;  ///< Where the command of `export_` puts its text.
};

/// The switch for exporting with position and grid, which the dialog and the File tab both have.
/// Returns whether it was clicked.
bool drawExportSwitch(WorkspaceLink workspace);

}  // namespace lifescope
