#include "core/text.h"
#include "formats/library.h"
#include "ui/actions.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

bool matchesSearch(const LibraryEntry& entry, const std::string& search) {
  const std::string known = nameKey(entry.name() + entry.category + entry.sentence());
  return std::ranges::all_of(split(search), [&](std::string_view word) {
    return known.find(nameKey(word)) != std::string::npos;
  });
}

void drawEntry(Desk& desk, const LibraryEntry& entry) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = em(3.7F);
  const float textWidth = ImGui::GetContentRegionAvail().x - side - em(0.7F);
  const bool clicked = ImGui::Selectable(("##" + entry.id).c_str(), false,
                                         ImGuiSelectableFlags_AllowDoubleClick, {0, side});
  if (clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    desk.later([&entry](Desk& later) {
      later.ghost.reset();
      later.notices.clear();
      openPattern(later, entry.pattern);
    });
  } else if (clicked) {
    desk.later([&entry](Desk& later) { pickUp(later, entry.pattern); });
  }
  if (!ImGui::IsItemVisible()) return;

  drawThumbnail(shapeOf(entry.pattern.cells, entry.pattern.cells.bounds()), corner, side,
                *desk.settings.style.theme);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 words{corner.x + side + em(0.6F), corner.y};
  const float line = em(1.1F);
  {
    const UsingFace face(Face::Strong);
    list.AddText(words, ImGui::GetColorU32(ImGuiCol_Text), capitalised(entry.name()).c_str());
  }
  const UsingFace face(Face::Small);
  list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {words.x, words.y + line},
               ImGui::GetColorU32(ImGuiCol_TextDisabled), entry.sentence().c_str(), nullptr,
               textWidth);
}

}  // namespace

void drawPatternsTab(Desk& desk) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##search", "Search", &desk.forms.search);
  hint("Click a pattern to place it, or double-click to open it on its own.");
  ImGui::BeginChild("library");
  std::string_view category;
  bool isUnfolded = false;
  for (const LibraryEntry& entry : patternLibrary()) {
    if (!matchesSearch(entry, desk.forms.search)) continue;
    if (std::exchange(category, entry.category) != entry.category) {
      if (desk.forms.search.empty()) {
        isUnfolded = ImGui::CollapsingHeader(
            entry.category.c_str(), category == "Guns" ? ImGuiTreeNodeFlags_DefaultOpen : 0);
      } else {
        heading(category);
        isUnfolded = true;
      }
    }
    if (isUnfolded) drawEntry(desk, entry);
  }
  if (category.empty()) hint("No pattern matches.");
  ImGui::EndChild();
}

}  // namespace lifescope
