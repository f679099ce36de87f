#pragma once

#include "ui/canvas.h"

namespace lifescope {

/// The list of keys, the RLE box, or a question, whichever is open.
void drawDialogs(Desk& desk);

/// The RLE box and the File tab both have it. Gives whether it was clicked.
bool drawExportSwitch(Settings& settings);
/// A bar for long work, at the foot of the canvas. Gives whether Cancel was pressed.
bool drawProgress(const std::string& id, std::string_view task, double done, ImVec2 place);

}  // namespace lifescope
