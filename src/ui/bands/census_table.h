#pragma once

#include <string>

#include "ui/widgets/imgui_compat.h"
#include "ui/workspace_link.h"

namespace lifescope {

/// The latest census, to the right of the cells. It can be sorted and searched, and a click on a
/// row selects one such object.
class CensusTable {
 public:
  /// 0 without a census. `room` is what it shares with the cells.
  static float width(const Workspace& workspace, float room);

  void draw(WorkspaceLink workspace, ImVec2 from, ImVec2 to);

 private:
  void drawRows(WorkspaceLink workspace, const Census& census);

  std::string search_;
  std::string chosen_;  ///< An apgcode.
};

}  // namespace lifescope
