// A pattern's labels and captions, over the cells.
#pragma once

#include "life/picture/label_stamps.h"
#include "window/canvas/canvas.h"

namespace lifescope {

/// Adds the labels of `document` to `list`, in the units of `area`, as the workspace's camera sees
/// them.
void drawLabels(ImDrawList& list, const Workspace& workspace, const Document& document,
                const CanvasArea& area);
/// The labels, lettered for a film. Those in view come first, if there are too many.
std::vector<LabelStamp> labelStampsOf(const Workspace& workspace);

/// Draws the labels and the script's caption. The chosen label can be dragged, and has a box for
/// its text.
class LabelLayer {
 public:
  void draw(WorkspaceLink workspace, const CanvasArea& area);

 private:
  void drawHandle(WorkspaceLink workspace, const CanvasArea& area, const Label& label,
                  ImVec2 middle, ImVec2 size);
  void drawEditor(WorkspaceLink workspace, const Label& label, ImVec2 place, ImVec2 pivot);

  std::optional<std::size_t> edited_;  ///< The label from which `typed_` was filled.
  std::string typed_;
  bool wantsKeyboard_ = false;
  ImVec2 grip_;  ///< From the pointer to the middle of the label that is being dragged.
};

}  // namespace lifescope
