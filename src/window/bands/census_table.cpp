#include "window/bands/census_table.h"

#include <algorithm>

#include "app/commands/study.h"
#include "life/core/count_text.h"
#include "life/core/text.h"
#include "window/dialogs/file_requests.h"
#include "window/widgets/containers.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

enum Column { kObject, kCount, kShare, kCells, kPeriod, kColumns };

std::string titleOf(const CensusEntry& entry) {
  return capitalised(entry.name.empty() ? fmt::format("unnamed {}", entry.kindName()) : entry.name);
}

bool comesBefore(const CensusEntry& a, const CensusEntry& b, int column) {
  if (column == kObject) return titleOf(a) < titleOf(b);
  if (column == kCells) return a.example.size() < b.example.size();
  return column == kPeriod ? a.sighting.period < b.sighting.period : a.count < b.count;
}

void drawNumber(const std::string& words, float rowHeight) {
  ImGui::TableNextColumn();
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  ImGui::SetCursorPos(
      {ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - size.x - em(1), 0.0F),
       ImGui::GetCursorPosY() + std::floor((rowHeight - size.y) / 2)});
  text(words);
}

/// Draws the row of one kind of object, and returns whether it was clicked.
bool drawRow(const CensusEntry& entry, std::uint64_t total, bool isChosen, const Theme& theme) {
  const float side = em(2.4F);
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::Selectable(("##" + entry.apgcode).c_str(), isChosen,
                                         ImGuiSelectableFlags_SpanAllColumns, {0, side});
  nameControl(entry.apgcode, true, isChosen);
  drawThumbnail(placesOf(entry.example), corner, {side, side}, theme);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 words{corner.x + side + em(0.5F), corner.y + em(0.1F)};
  const float below = words.y + em(1.15F);
  list.AddText(words, ImGui::GetColorU32(ImGuiCol_Text), titleOf(entry).c_str());
  const bool isObject = !entry.apgcode.empty();
  {
    const UsingFace face(Face::Small);
    list.AddText({words.x, below}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 isObject ? entry.apgcode.c_str() : "places that have not settled");
  }
  const double percent = 100 * static_cast<double>(entry.count) /
                         static_cast<double>(std::max<std::uint64_t>(total, 1));
  drawNumber(withCommas(entry.count), side);
  if (ImGui::TableGetColumnCount() < kColumns) return clicked;
  drawNumber(
      isObject ? fmt::format("{:.{}f}%", percent, percent < 0.1 ? 3 : (percent < 10 ? 2 : 1)) : "",
      side);
  drawNumber(isObject ? std::to_string(entry.example.size()) : "", side);
  drawNumber(isObject ? std::to_string(entry.sighting.period) : "", side);
  return clicked;
}

std::uint64_t totalOf(const Census& census) {
  std::uint64_t total = 0;
  for (const CensusEntry& entry : census.objects) total += entry.count;
  return total;
}

/// Says what was counted, and offers to save the counts, and to count again if they are old.
void drawCensusSubject(WorkspaceLink workspace, Layout& layout, const DatedCensus& dated) {
  const StudySubject& subject = dated.subject;
  const bool isOld = !subject.isPresent(workspace->simulation());
  const bool isEdited = subject.isEdited(workspace->simulation());
  const float saveWidth = em(3.8F);
  const float countWidth = em(6.2F);
  const float buttons = saveWidth + (isOld ? countWidth + ImGui::GetStyle().ItemSpacing.x : 0);
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons -
                         em(0.5F));
  ImGui::PushStyleColor(
      ImGuiCol_Text, isEdited ? warningColour() : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  {
    const UsingFace face(Face::Small);
    text(fmt::format("{} of {} in {}.{}", countOf(totalOf(dated.census), "object"),
                     countOf(dated.census.objects.size(), "kind"), subject.text(),
                     isEdited ? " They have been changed since." : ""));
  }
  ImGui::PopStyleColor();
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons);
  if (isOld) {
    if (button("Count again", "The same area, as it is now", {countWidth})) {
      workspace.send(cmd::RepeatCensus{});
    }
    ImGui::SameLine();
  }
  if (button("CSV…##census as CSV", "Save the counts", {saveWidth})) {
    layout.fileRequest =
        requestToSaveText("Save the census", suggestedName(workspace->metadata(), "-census.csv"),
                          censusCsv(dated.census, subject.rule, subject.generation, subject.area));
  }
}

}  // namespace

void CensusTable::drawRows(WorkspaceLink workspace, const Census& census) {
  std::vector<const CensusEntry*> rows;
  const std::string wanted = nameKey(search_);
  for (const CensusEntry& entry : census.objects) {
    const std::string known =
        nameKey(fmt::format("{}{}{}", titleOf(entry), entry.apgcode, entry.kindName()));
    if (known.find(wanted) != std::string::npos) rows.push_back(&entry);
  }
  if (const ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
      order != nullptr && order->SpecsCount > 0) {
    const bool ascends = order->Specs->SortDirection == ImGuiSortDirection_Ascending;
    std::ranges::stable_sort(rows, [&](const CensusEntry* a, const CensusEntry* b) {
      return comesBefore(ascends ? *a : *b, ascends ? *b : *a, order->Specs->ColumnIndex);
    });
  }
  if (census.active.count > 0 && search_.empty()) rows.insert(rows.begin(), &census.active);
  const std::uint64_t total = totalOf(census);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const CensusEntry& entry = *rows[row];
      if (!drawRow(entry, total, entry.apgcode == chosen_, *workspace->settings().style.theme)) {
        continue;
      }
      chosen_ = entry.apgcode;
      workspace.send(cmd::ShowCensusEntry{entry.apgcode});
    }
  }
}

void CensusTable::draw(WorkspaceLink workspace, Layout& layout, ImVec2 from, ImVec2 to) {
  const std::optional<DatedCensus>& dated = workspace->study().findings.census;
  if (!dated) return;
  beginBand("census", from, to, {em(0.8F), em(Gui::isForFingers() ? 0.2F : 0.8F)});
  const bool isNarrow = to.x - from.x < em(28);
  const int columns = isNarrow ? kShare : kColumns;
  {
    const UsingFace face(Face::Large);
    if (Gui::isForFingers()) ImGui::AlignTextToFramePadding();
    text("Census");
  }
  ImGui::SameLine(0, em(1));
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
  textBox("##objects", isNarrow ? "Search" : "A name, a code, or a kind such as oscillator",
          search_);
  ImGui::SameLine();
  const bool closed =
      button("×##close census", "Close the census", {.width = ImGui::GetFrameHeight()});
  drawCensusSubject(workspace, layout, *dated);
  if (ImGui::BeginTable(
          "objects", columns,
          ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerH)) {
    constexpr ImGuiTableColumnFlags kNumber =
        ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
    // On a phone a row of headings would leave room for hardly any objects.
    const int headings = isNarrow && Gui::isForFingers() ? 0 : columns;
    ImGui::TableSetupScrollFreeze(0, std::min(headings, 1));
    ImGui::TableSetupColumn("Object", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Count", kNumber | ImGuiTableColumnFlags_DefaultSort, em(4.6F));
    if (!isNarrow) {
      ImGui::TableSetupColumn("Share", kNumber, em(4.2F));
      ImGui::TableSetupColumn("Cells", kNumber, em(3.2F));
      ImGui::TableSetupColumn("Period", kNumber, em(3.8F));
    }
    if (headings > 0) ImGui::TableNextRow(ImGuiTableRowFlags_Headers, Gui::leastTarget());
    for (int column = 0; column < headings; ++column) {
      ImGui::TableNextColumn();
      // Over its numbers, which leave room on their right for the arrow.
      const float spare = ImGui::GetContentRegionAvail().x -
                          ImGui::CalcTextSize(ImGui::TableGetColumnName(column)).x - em(1);
      if (column != kObject) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
      ImGui::TableHeader(ImGui::TableGetColumnName(column));
      nameControl(ImGui::TableGetColumnName(column));
    }
    drawRows(workspace, dated->census);
    ImGui::EndTable();
  }
  ImGui::End();
  if (closed) workspace.send(cmd::CloseCensus{});
}

}  // namespace lifescope
