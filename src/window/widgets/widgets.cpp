#include "window/widgets/widgets.h"

#include <algorithm>
#include <cmath>

#include "life/core/text.h"
#include "life/picture/camera.h"
#include "window/widgets/spotlight.h"

namespace lifescope {
namespace {

void drawIcon(Icon icon, ImVec2 centre, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float r = em(0.33F);
  const float flip = icon == Icon::Redo ? -1.0F : 1.0F;
  const auto at = [&](float x, float y) {
    return ImVec2(centre.x + flip * x * r, centre.y + y * r);
  };
  switch (icon) {
    case Icon::Play:
      list.AddTriangleFilled(at(-0.8F, -1), at(1, 0), at(-0.8F, 1), colour);
      break;
    case Icon::Pause:
      list.AddRectFilled(at(-0.8F, -1), at(-0.2F, 1), colour);
      list.AddRectFilled(at(0.25F, -1), at(0.85F, 1), colour);
      break;
    case Icon::ToStart:
      list.AddRectFilled(at(-1.1F, -1), at(-0.7F, 1), colour);
      [[fallthrough]];
    case Icon::StepBack:
      list.AddTriangleFilled(at(0.9F, -1), at(0.9F, 1), at(-0.7F, 0), colour);
      break;
    case Icon::Undo:
    case Icon::Redo:
      list.AddBezierCubic(at(-0.6F, -0.5F), at(1.7F, -0.9F), at(1.7F, 1.2F), at(-0.3F, 1), colour,
                          em(0.11F));
      // ImGui smooths the edges only of a triangle that runs clockwise.
      list.AddTriangleFilled(at(-0.3F, -0.55F - 0.75F * flip), at(-0.3F, -0.55F + 0.75F * flip),
                             at(-1.4F, -0.5F), colour);
      break;
  }
}

/// The slider into which a value is being typed. ImGui's own box would take "3x0" for 3.
struct TypedSlider {
  ImGuiID id = 0;
  std::string text;
} typedSlider;

bool isBeingTypedInto(const char* id, float value) {
  const ImVec2 from = ImGui::GetCursorScreenPos();
  const ImVec2 to{from.x + ImGui::CalcItemWidth(), from.y + ImGui::GetFrameHeight()};
  if (ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(from, to)) {
    typedSlider = {ImGui::GetID(id), fmt::format("{:g}", value)};
  }
  return typedSlider.id == ImGui::GetID(id);
}

bool typeIntoSlider(const char* id, float& value, float least, float most) {
  const auto typedValue = [&] {
    const std::string_view typed = trim(typedSlider.text);
    const auto number =
        parseNumber<double>(typed.substr(0, typed.size() - (typed.ends_with('%') ? 1 : 0)));
    return number && *number >= least && *number <= most ? number : std::nullopt;
  };
  ImGui::PushStyleColor(ImGuiCol_Text,
                        typedValue() ? ImGui::GetStyleColorVec4(ImGuiCol_Text) : errorColour());
  textBox(id, "", typedSlider.text, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  if (ImGui::IsItemActive()) return false;
  typedSlider.id = 0;
  value = static_cast<float>(typedValue().value_or(value));
  return typedValue().has_value();
}

float widthOfLabel(const char* label) { return ImGui::CalcTextSize(label, nullptr, true).x; }

/// Starts a new line if the rest of this one is too short for a control of this width.
void wrapFor(float width) {
  const bool isLineBegun = ImGui::GetCursorPosX() > ImGui::GetCursorStartPos().x + em(1);
  if (Gui::isForFingers() && isLineBegun && ImGui::GetContentRegionAvail().x < width) {
    ImGui::NewLine();
  }
}

/// Whether the pointer has not moved on since it pressed the last item. A tooltip would then hide
/// what the press has done.
bool restsWhereItClicked() {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 click = io.MouseClickedPos[ImGuiMouseButton_Left];
  return ImGui::IsItemHovered() &&
         std::hypot(io.MousePos.x - click.x, io.MousePos.y - click.y) < em(0.6F);
}

}  // namespace

float em(float count) { return std::round(count * ImGui::GetFontSize()); }

float panelWidth() { return em(21.6F); }

float shareOfLine(int count) {
  const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
  return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

ImU32 packed(Colour colour, float alpha) {
  return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, alpha});
}

void text(std::string_view words) {
  if (words.empty()) words = " ";
  Gui::requireGlyphs(words);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  noteText();
}

void wrappedText(std::string_view words, std::optional<ImVec4> colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour.value_or(ImGui::GetStyleColorVec4(ImGuiCol_Text)));
  ImGui::PushTextWrapPos(0);
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

std::string shortened(std::string_view words, float width) {
  const auto widthOf = [](std::string_view part) {
    return ImGui::CalcTextSize(part.data(), part.data() + part.size()).x;
  };
  if (widthOf(words) <= width) return std::string(words);
  float left = width - widthOf("…");
  std::string start;
  while (!words.empty()) {
    const std::string_view before = words;
    takeCharacter(words);
    const std::string_view character = before.substr(0, before.size() - words.size());
    left -= widthOf(character);
    if (left < 0) break;
    start += character;
  }
  return start + "…";
}

void hint(std::string_view words) {
  const UsingFace face(Face::Small);
  wrappedText(words, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > em(0.5F)) ImGui::Dummy({0, em(0.2F)});
  const UsingFace face(Face::Strong);
  text(words);
}

bool fold(const char* label) {
  ImGui::PushStyleColor(ImGuiCol_Header, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), ImGui::GetStyle().FramePadding.y});
  if (takeFoldToOpen(label)) ImGui::SetNextItemOpen(true);
  const bool isOpen = ImGui::CollapsingHeader(label);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  nameControl(label, true, isOpen);
  return isOpen;
}

void fieldName(std::string_view words) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  text(words);
  lightControl(words);
  ImGui::PopStyleColor();
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(4.1F)));
  wrapFor(em(7));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsAnyItemActive() || !Gui::allowsTooltips()) {
    return;
  }
  if (!Gui::isForFingers() && restsWhereItClicked()) return;
  // One for the panel stands beside it, where it hides no other control.
  const float beside = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  if (Gui::isForFingers()) {
    // Above the finger, which would hide it.
    const float middle = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() / 2;
    ImGui::SetNextWindowPos({middle, std::max(ImGui::GetMousePos().y - em(2), em(6))},
                            ImGuiCond_Always, {0.5F, 1});
  } else if (beside < panelWidth() + em(4) && ImGui::GetIO().DisplaySize.x > 2 * panelWidth()) {
    const float height = ImGui::GetIO().DisplaySize.y;
    const float y = ImGui::GetItemRectMin().y;
    ImGui::SetNextWindowPos({std::max(beside, panelWidth()) + em(0.4F), y}, ImGuiCond_Always,
                            {0, y > height - em(6) ? 0.6F : 0});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.35F)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(std::min(em(18), ImGui::GetIO().DisplaySize.x - em(1)));
  text(words);
  nameState("tooltip");
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void readout(std::string_view words) {
  ImGui::BeginTooltip();
  text(words);
  ImGui::EndTooltip();
}

bool button(const std::string& label, std::string_view tip, ButtonLook look) {
  if (look.highlighted) {
    const ImVec4 accent = accentColour();
    const ImVec4 lighter{accent.x + 0.07F, accent.y + 0.07F, accent.z + 0.05F, 1};
    ImGui::PushStyleColor(ImGuiCol_Button, accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lighter);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, lighter);
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  }
  ImGui::BeginDisabled(!look.enabled);
  // With its width given, a button needs no padding to centre its label.
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {look.width > 0 ? 0 : padding.x * 1.5F, padding.y});
  const bool isWideEnough =
      look.width == 0 && widthOfLabel(label.c_str()) + 3 * padding.x >= Gui::leastTarget();
  const float width = isWideEnough ? 0 : std::max(look.width, Gui::leastTarget());
  const bool pressed = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::EndDisabled();
  nameControl(label, look.enabled, look.highlighted);
  if (look.highlighted) ImGui::PopStyleColor(4);
  tooltip(tip);
  return pressed;
}

bool rowButton(int index, int count, const std::string& label, std::string_view tip,
               ButtonLook look) {
  if (index > 0) ImGui::SameLine();
  const float least = Gui::isForFingers()
                          ? std::max(Gui::leastTarget(), widthOfLabel(label.c_str()) + em(0.4F))
                          : 1;
  wrapFor(least);
  look.width = std::max(shareOfLine(count - index), least);
  return button(label, tip, look);
}

bool iconButton(Icon icon, const std::string& label, std::string_view tip, ButtonLook look) {
  if (look.width == 0) look.width = ImGui::GetFrameHeight() + em(0.2F);
  // In the order of `Icon`. Run and Pause are one button, so they share an id.
  constexpr std::array kIds{"Run", "Run", "To start", "Step back", "Undo", "Redo"};
  const char* id = kIds.at(static_cast<std::size_t>(icon));
  const bool pressed = button((label.empty() ? "" : "     " + label) + "###" + id, tip, look);
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  const float shift = label.empty() ? 0 : ImGui::CalcTextSize(label.c_str()).x / 2 + em(0.2F);
  const ImU32 colour = look.highlighted
                           ? IM_COL32_WHITE
                           : ImGui::GetColorU32(ImGuiCol_Text, look.enabled ? 1 : 0.35F);
  drawIcon(icon, {(from.x + to.x) / 2 - shift, (from.y + to.y) / 2}, colour);
  return pressed;
}

std::optional<std::size_t> tabBar(std::span<const char* const> names,
                                  std::optional<std::size_t> chosen, float height) {
  const auto leastWidth = [](const char* name) {
    return std::max(widthOfLabel(name), Gui::leastTarget());
  };
  float spare = ImGui::GetContentRegionAvail().x;
  for (const char* name : names) spare -= leastWidth(name);
  std::optional<std::size_t> pressed;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const float width = leastWidth(names[i]) + spare / static_cast<float>(names.size());
    if (ImGui::InvisibleButton(names[i], {width, height})) pressed = i;
    const bool isChosen = chosen == i;
    nameControl(names[i], true, isChosen);
    const bool isLit = isChosen || ImGui::IsItemHovered();
    list.AddText({from.x + (width - widthOfLabel(names[i])) / 2,
                  from.y + std::floor((height - em(1.1F)) / 2)},
                 ImGui::GetColorU32(isLit ? ImGuiCol_Text : ImGuiCol_TextDisabled), names[i]);
    list.AddRectFilled({from.x, from.y + height - (isChosen ? em(0.15F) : 1)},
                       {from.x + width, from.y + height},
                       ImGui::GetColorU32(isChosen ? ImGuiCol_CheckMark : ImGuiCol_Separator));
  }
  return pressed;
}

bool textBox(const char* id, const char* placeholder, std::string& value,
             ImGuiInputTextFlags flags) {
  Gui::requireGlyphs(value);
  const bool result = ImGui::InputTextWithHint(id, placeholder, &value, flags);
  nameControl(id);
  // A keyboard that comes up must not push its box out of sight.
  if (Gui::isForFingers() && Gui::wasJustResized() && ImGui::IsItemActive()) {
    ImGui::SetScrollHereY();
  }
  return result;
}

// ImGui's own box is as large as the area that takes the press, which for a finger is too large.
bool checkbox(const char* label, bool& value, std::string_view tip) {
  const float side = std::min(ImGui::GetFrameHeight() - 2 * em(0.2F), em(1.3F));
  const float indent = side + ImGui::GetStyle().ItemInnerSpacing.x;
  wrapFor(indent + widthOfLabel(label));
  const float room =
      Gui::isForFingers() ? std::max(ImGui::GetContentRegionAvail().x - indent, em(4)) : 0;
  const std::string words(
      label, std::string_view(label).substr(0, std::string_view(label).find("##")).size());
  const ImVec2 extent = ImGui::CalcTextSize(words.c_str(), nullptr, false, room > 0 ? room : -1);
  const float height = std::max({side, extent.y, Gui::leastTarget()});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool changed = ImGui::InvisibleButton(label, {indent + extent.x, height});
  if (changed) value = !value;
  nameControl(label, true, value);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](float x, float y) {
    return ImVec2(corner.x + x * side, corner.y + std::floor((height - side) / 2) + y * side);
  };
  const float rounding = ImGui::GetStyle().FrameRounding;
  list.AddRectFilled(
      at(0, 0), at(1, 1),
      ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
      rounding);
  list.AddRect(at(0, 0), at(1, 1), ImGui::GetColorU32(ImGuiCol_TextDisabled), rounding);
  if (value) {
    const std::array tick{at(0.22F, 0.5F), at(0.42F, 0.7F), at(0.78F, 0.28F)};
    list.AddPolyline(tick.data(), tick.size(), ImGui::GetColorU32(ImGuiCol_CheckMark), 0,
                     0.15F * side);
  }
  list.AddText(nullptr, 0, {corner.x + indent, corner.y + std::floor((height - extent.y) / 2)},
               ImGui::GetColorU32(ImGuiCol_Text), words.c_str(), nullptr, room);
  tooltip(tip);
  return changed;
}

// ImGui's own grab would stand on the words, so the position shows along the lower edge.
bool slider(const char* id, float& value, float least, float most, const std::string& format,
            ImGuiSliderFlags flags) {
  if ((flags & ImGuiSliderFlags_NoInput) == 0 && isBeingTypedInto(id, value)) {
    return typeIntoSlider(id, value, least, most);
  }
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
  const bool changed =
      ImGui::SliderFloat(id, &value, least, most, format.c_str(), flags | ImGuiSliderFlags_NoInput);
  ImGui::PopStyleColor(2);
  nameControl(id);
  const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2;
  const ImVec2 from{ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMax().y - em(0.13F)};
  const float share = most > least ? std::clamp((value - least) / (most - least), 0.0F, 1.0F) : 0;
  const float x = from.x + share * (ImGui::GetItemRectSize().x - 2 * inset);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(from, {x, from.y + em(0.13F)}, ImGui::GetColorU32(ImGuiCol_SliderGrab));
  list.AddCircleFilled({x, from.y + em(0.07F)}, em(0.2F),
                       ImGui::GetColorU32(ImGuiCol_SliderGrabActive));
  return changed;
}

bool slider(const char* id, int& value, int least, int most, const std::string& format,
            ImGuiSliderFlags flags) {
  auto real = static_cast<float>(value);
  slider(id, real, static_cast<float>(least), static_cast<float>(most), format, flags);
  const auto whole = static_cast<int>(std::lround(real));
  return std::exchange(value, whole) != whole;
}

bool wasEntered() { return ImGui::IsItemDeactivated() && compat::isEnterDown(); }

void drawThumbnail(std::span<const Point> shape, ImVec2 corner, ImVec2 size, const Theme& theme) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(theme.dead), em(0.25F));
  Rect box;
  for (const Point point : shape) box = box | Rect::cell(point);
  const auto fit = [](float room, Coord cells) {
    return (room - em(0.4F)) / static_cast<float>(std::max<Coord>(cells, 5));
  };
  const float fitting = std::min({fit(size.x, box.width), fit(size.y, box.height), em(1.2F)});
  const float cell = fitting >= 2 ? std::floor(fitting) : fitting;
  const float drawn = std::max(cell >= 4 ? cell - 1 : std::ceil(cell), 1.0F);
  for (const Point point : shape) {
    const glm::vec2 offset =
        glm::vec2(Place{point} - middleOf(box)) * cell + glm::vec2(size.x, size.y) / 2.0F;
    const ImVec2 from{std::floor(corner.x + offset.x), std::floor(corner.y + offset.y)};
    list.AddRectFilled(from, {from.x + drawn, from.y + drawn},
                       packed(theme.alive, cell < 0.5F ? 0.6F : 1));
  }
}

}  // namespace lifescope
