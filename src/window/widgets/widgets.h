// The controls that the panel is made of. Text is always shown as it is, never as a format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "life/picture/theme.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"

namespace lifescope {

/// The length of `count` heights of the text. Lengths are given in this unit, to follow the
/// screen's scale.
float em(float count);
float panelWidth();
/// The width of each of `count` controls that share the rest of the line.
float shareOfLine(int count);
ImU32 packed(Colour colour, float alpha = 1);

void text(std::string_view words);
void wrappedText(std::string_view words, std::optional<ImVec4> colour = {});
/// `words`, or if they are wider than `width` in the present face, their start and an ellipsis.
std::string shortened(std::string_view words, float width);
/// Draws small, dim, wrapped text.
void hint(std::string_view words);
void heading(std::string_view words);
/// A line that opens and closes what is seldom needed. Gives whether it is open.
bool fold(const char* label);
/// A name to the left of the control that follows, which gets the rest of the line.
void fieldName(std::string_view words);
/// Shows while the pointer is over the control that was drawn last.
void tooltip(std::string_view words);
/// Shows words at the pointer, whatever it is over.
void readout(std::string_view words);

struct ButtonLook {
  float width = 0;
  bool highlighted = false;
  bool enabled = true;
};

bool button(const std::string& label, std::string_view tip, ButtonLook look = {});
/// One of `count` buttons that fill a line, the first of which has `index` 0. For fingers, one that
/// would be too narrow starts another line.
bool rowButton(int index, int count, const std::string& label, std::string_view tip,
               ButtonLook look = {});

enum class Icon { Play, Pause, ToStart, StepBack, Undo, Redo };
/// A button with an icon before its label, which may be empty.
bool iconButton(Icon icon, const std::string& label, std::string_view tip, ButtonLook look = {});

/// Tabs that fill a line. Returns the one that was pressed.
std::optional<std::size_t> tabBar(std::span<const char* const> names,
                                  std::optional<std::size_t> chosen, float height);

/// As `ImGui::InputTextWithHint`.
bool textBox(const char* id, const char* placeholder, std::string& value,
             ImGuiInputTextFlags flags = 0);
bool checkbox(const char* label, bool& value, std::string_view tip);

/// `format` is printf's, for a float in both cases. Unless `flags` has `NoInput`, Ctrl+click lets
/// the user type a value.
bool slider(const char* id, float& value, float least, float most, const std::string& format,
            ImGuiSliderFlags flags);
bool slider(const char* id, int& value, int least, int most, const std::string& format,
            ImGuiSliderFlags flags);

/// Whether the box before this call was just left with Enter.
bool wasEntered();

/// Draws cells in a box, as large as they fit.
void drawThumbnail(std::span<const Point> shape, ImVec2 corner, ImVec2 size, const Theme& theme);

}  // namespace lifescope
