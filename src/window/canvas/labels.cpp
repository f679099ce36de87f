#include "window/canvas/labels.h"

#include <algorithm>
#include <cmath>

#include "app/commands/notes.h"
#include "window/widgets/containers.h"
#include "window/widgets/lettering.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// A script gives the size of a label's type, and ImGui wants the height of its lines.
constexpr float kLabelLineHeight = 1.2F;

ShownLabel shownIn(const Workspace& workspace, const Label& label, const Document& owner) {
  return showLabel(label, owner.presentation.script().frame, workspace.camera(),
                   owner.presentation.generationOf(owner.world()),
                   workspace.document().presentation.pixelSize());
}

ShownLabel shownIn(const Workspace& workspace, const Label& label) {
  return shownIn(workspace, label, workspace.document());
}

ImVec2 plateSize(std::string_view words, float size) {
  const ImVec2 box = letteringSize(words, size);
  return {box.x + 0.7F * size, box.y + 0.3F * size};
}

/// Draws text on a plate, so that it can be read over cells.
void drawPlate(ImDrawList& list, std::string_view words, float size, ImVec2 middle, ImU32 ink,
               ImU32 plate) {
  const ImVec2 box = plateSize(words, size);
  const ImVec2 half{box.x / 2, box.y / 2};
  list.AddRectFilled({middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y},
                     plate, 0.3F * size);
  drawLettering(list, words, size, middle, {0.5F, 0.5F}, ink);
}

void drawScriptCaption(const Workspace& workspace, const CanvasArea& area) {
  const std::string& caption = workspace.document().presentation.caption();
  if (caption.empty()) return;
  const float room = std::max(area.to.x - area.from.x - em(2), em(1));
  const float size =
      em(1.4F) * std::min(1.0F, room / std::max(letteringSize(caption, em(1.4F)).x, 1.0F));
  const float y = area.to.y - em(1.6F) - letteringSize(caption, size).y / 2;
  drawPlate(*ImGui::GetBackgroundDrawList(), caption, size, {(area.from.x + area.to.x) / 2, y},
            ImGui::GetColorU32(ImGuiCol_Text), ImGui::GetColorU32(ImGuiCol_PopupBg, 0.92F));
  nameState("caption " + caption);
}

/// A box for text has one line, so a label's line ends show as they do in its command.
std::string withWrittenLineEnds(std::string_view text) {
  std::string line;
  for (const char c : text) line += c == '\n' ? std::string("\\n") : std::string(1, c);
  return line;
}

}  // namespace

void drawLabels(ImDrawList& list, const Workspace& workspace, const Document& document,
                const CanvasArea& area) {
  constexpr std::size_t kMostCharacters = 8000;
  constexpr float kSmallest = 3;
  const Theme& theme = *workspace.settings().style.theme;
  std::size_t characters = 0;
  list.PushClipRect(area.from, area.to);
  for (const Label& label : document.presentation.script().labels) {
    const ShownLabel shown = shownIn(workspace, label, document);
    const float size = kLabelLineHeight * static_cast<float>(shown.size) / area.pixelsPerUnit;
    if (shown.alpha <= 0 || size < kSmallest || size > em(100) || label.text.empty()) continue;
    const ImVec2 middle = area.toUnits(shown.pixel);
    const ImVec2 box = letteringSize(label.text, size);
    if (middle.x + box.x < area.from.x || middle.x - box.x > area.to.x ||
        middle.y + box.y < area.from.y || middle.y - box.y > area.to.y) {
      continue;
    }
    // ImGui's lists count their vertices in 16 bits.
    characters += label.text.size() + 16;
    if (characters > kMostCharacters) break;
    const auto alpha = static_cast<float>(shown.alpha);
    const Colour ink = inkOf(label, theme);
    drawPlate(list, label.text, size, middle, packed(ink, alpha),
              packed(plateFor(ink, theme), 0.7F * alpha));
    nameState("label " + label.text);
  }
  list.PopClipRect();
}

std::vector<LabelStamp> labelStampsOf(const Workspace& workspace) {
  constexpr Coord kMostPixels = 1 << 24;
  constexpr std::size_t kMostStamps = 500;
  constexpr std::size_t kLongestText = 4000;
  std::vector<Label> labels = workspace.document().presentation.script().labels;
  std::stable_partition(labels.begin(), labels.end(), [&](const Label& label) {
    const ShownLabel shown = shownIn(workspace, label);
    const Camera& camera = workspace.camera();
    return shown.alpha > 0 && camera.visibleCells().contains(camera.toPlace(shown.pixel).cell);
  });
  std::vector<LabelStamp> stamps;
  Coord pixels = 0;
  for (const Label& label : labels) {
    const double type = std::clamp(shownIn(workspace, label).size, 16.0, 128.0);
    const float size = kLabelLineHeight * static_cast<float>(type);
    const ImVec2 box = plateSize(label.text, size);
    const Size plate{std::lround(box.x), std::lround(box.y)};
    if (label.text.empty() || label.text.size() > kLongestText ||
        std::max(plate.width, plate.height) > 2048) {
      continue;
    }
    pixels += plate.cells();
    if (pixels > kMostPixels || stamps.size() == kMostStamps) break;
    Picture black{plate, std::vector<std::uint8_t>(4 * plate.cells())};
    const auto letter = [&](ImDrawList& list) {
      drawLettering(list, label.text, size, {box.x / 2, box.y / 2}, {0.5F, 0.5F}, IM_COL32_WHITE);
    };
    stamps.push_back({label, drawnOver(std::move(black), {0, 0}, 1, letter), type});
  }
  return stamps;
}

void LabelLayer::drawHandle(WorkspaceLink workspace, const CanvasArea& area, const Label& label,
                            ImVec2 middle, ImVec2 size) {
  const ImVec2 from{std::max(middle.x - size.x / 2, area.from.x),
                    std::max(middle.y - size.y / 2, area.from.y)};
  const ImVec2 to{std::min(middle.x + size.x / 2, area.to.x),
                  std::min(middle.y + size.y / 2, area.to.y)};
  if (to.x < from.x + 1 || to.y < from.y + 1) return;
  ImGui::GetBackgroundDrawList()->AddRect(from, to, ImGui::GetColorU32(accentColour()), em(0.3F), 0,
                                          em(0.12F));
  beginBand("label handle", from, to, {0, 0});
  ImGui::InvisibleButton("##handle", {to.x - from.x, to.y - from.y});
  nameControl("chosen label");
  const ImVec2 pointer = ImGui::GetMousePos();
  if (ImGui::IsItemActivated()) grip_ = {middle.x - pointer.x, middle.y - pointer.y};
  const bool isHeld = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  const glm::dvec2 pixel = area.toPixel({std::clamp(pointer.x + grip_.x, area.from.x, area.to.x),
                                         std::clamp(pointer.y + grip_.y, area.from.y, area.to.y)});
  const glm::dvec2 way = pixel - shownIn(*workspace, label).pixel;
  if (isHeld && ImGui::IsMousePosValid() && std::abs(way.x) + std::abs(way.y) >= 1) {
    workspace.send(cmd::ChangeLabel{.place = workspace->camera().toPlace(pixel)});
  }
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  ImGui::End();
}

void LabelLayer::drawEditor(WorkspaceLink workspace, const Label& label, ImVec2 place,
                            ImVec2 pivot) {
  constexpr double kGrowth = 1.25;
  beginFloating("label editor", place, pivot);
  if (std::exchange(wantsKeyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(17));
  if (textBox("##label text", "Its text; \\n starts a new line", typed_,
              ImGuiInputTextFlags_AutoSelectAll)) {
    workspace.send(cmd::ChangeLabel{.text = typed_});
  }
  const bool entered = wasEntered();
  const float narrow = em(2.8F);
  const float wide = (em(17) - 2 * narrow - 3 * ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("A−", "Smaller", {narrow})) workspace.send(cmd::ChangeLabel{.growth = 1 / kGrowth});
  ImGui::SameLine();
  if (button("A+", "Larger", {narrow})) workspace.send(cmd::ChangeLabel{.growth = kGrowth});
  ImGui::SameLine();
  const bool removed = button("Remove", "", {wide});
  ImGui::SameLine();
  const bool done = button("Done", "", {wide, true}) || entered;
  hint("Drag the label to move it.");
  ImGui::End();
  if (removed || (done && label.text.empty())) {
    workspace.send(cmd::RemoveLabel{});
  } else if (done) {
    workspace.send(cmd::ChooseLabel{});
  }
}

void LabelLayer::draw(WorkspaceLink workspace, const CanvasArea& area) {
  constexpr float kUsualTextHeight = 15;
  const Presentation& presentation = workspace->document().presentation;
  const double pixelSize = double{area.pixelsPerUnit} * double{em(1) / kUsualTextHeight};
  if (pixelSize != presentation.pixelSize()) workspace.send(cmd::SetPixelSize{pixelSize});
  drawLabels(*ImGui::GetBackgroundDrawList(), *workspace, workspace->document(), area);
  drawScriptCaption(*workspace, area);

  const bool isNew = std::exchange(edited_, presentation.chosenLabel) != presentation.chosenLabel;
  if (!edited_) return;
  // The label is copied, since a command may read the script again.
  const Label label = presentation.script().labels.at(*edited_);
  if (isNew) {
    typed_ = withWrittenLineEnds(label.text);
    wantsKeyboard_ = true;
  }
  const ShownLabel shown = shownIn(*workspace, label);
  const float size =
      std::min(kLabelLineHeight * static_cast<float>(shown.size) / area.pixelsPerUnit, em(100));
  const ImVec2 box = letteringSize(label.text, std::max(size, 1.0F));
  const ImVec2 handle{std::max(box.x + size, em(2)), std::max(box.y + size / 2, em(1.6F))};
  const ImVec2 middle = area.toUnits(shown.pixel);
  drawHandle(workspace, area, label, middle, handle);

  // The editor stands on the side of the label that has more room, and always in view.
  const auto within = [](float value, float least, float most) {
    return std::max(std::min(value, most), least);
  };
  const bool isBelow = middle.y < area.from.y + 0.6F * (area.to.y - area.from.y);
  const float gap = handle.y / 2 + em(0.5F);
  const float y = isBelow ? within(middle.y + gap, area.from.y, area.to.y - em(8))
                          : within(middle.y - gap, area.from.y + em(8), area.to.y);
  drawEditor(workspace, label, {within(middle.x, area.from.x + em(9.5F), area.to.x - em(9.5F)), y},
             {0.5F, isBelow ? 0.0F : 1.0F});
}

}  // namespace lifescope
