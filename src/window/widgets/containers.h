// What controls stand in: dialogs, bands beside the cells, and floating windows.
#pragma once

#include <string>
#include <string_view>

#include "window/widgets/gui.h"

namespace lifescope {

/// Starts a dialog in the middle of the window. If it gives true, end it with `ImGui::EndPopup`.
/// The dialog shows for as long as `isOpen` stays set.
bool beginDialog(const char* id, std::string_view title, bool isOpen, float width);

/// Starts a strip of the window beside the cells, which scrolls if it is too short for what it
/// holds. End it with `ImGui::End`.
void beginBand(const char* id, ImVec2 from, ImVec2 to, ImVec2 padding);
/// Starts a small window with no frame that stays where it is put. End it with `ImGui::End`.
void beginFloating(const std::string& id, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags more = 0);

}  // namespace lifescope
