#pragma once

#include "window/layout.h"
#include "window/widgets/wrapping_box.h"
#include "window/workspace_link.h"

namespace lifescope {

/// Edits the pattern's name, author and comments.
class NotesDialog {
 public:
  /// Closes the dialog once its notes are saved. Call it before each frame's input.
  void takeReceipt(Layout& layout);
  void draw(WorkspaceLink workspace, Layout& layout);

 private:
  void fillFrom(const Description& description);
  void checkScript();

  bool wasOpen_ = false;
  /// The notes that the boxes were filled from. A draft that was closed with Esc comes back while
  /// these stay the same.
  std::optional<Description> source_;
  std::string name_;
  std::string author_;
  WrappingBox comments_;
  std::string problem_;  ///< With the script, or why the notes were refused.
  std::shared_ptr<const Receipt> saving_;
};

}  // namespace lifescope
