#include <fmt/format.h>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void drawGraphSection(Desk& desk) {
  heading("Population");
  drawPopulationGraph(desk);
  bool& log = desk.settings.logGraph;
  bool& whole = desk.forms.graphsWholeRun;
  if (rowButton(0, 3, "Log scale", "Equal steps stand for equal factors.", {.highlighted = log})) {
    log = !log;
  }
  if (rowButton(1, 3, "Whole run",
                "From the first generation, and not only the latest few hundred readings.",
                {.highlighted = whole})) {
    whole = !whole;
  }
  if (rowButton(2, 3, "CSV…",
                "Save the readings. For every generation, use the command evolve with --stats.")) {
    std::string csv(PopulationLog::kCsvHeader);
    for (const PopulationLog::Reading& reading : desk.workbench.populationLog().whole()) {
      csv += PopulationLog::csvRow(reading);
    }
    askToSaveText(desk, "Save the population", "population.csv", std::move(csv));
  }
}

void drawCensusRow(Desk& desk, const CensusEntry& entry) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = em(2.3F);
  const float right = corner.x + ImGui::GetContentRegionAvail().x - em(0.3F);
  if (ImGui::Selectable(("##" + entry.apgcode).c_str(), false, 0, {0, side})) {
    desk.cursor = entry.example.at(0);
    showCells(desk, boundsOf(entry.example));
  }
  if (!ImGui::IsItemVisible()) return;
  tooltip("Click to fly to one, where it was when it was counted.");
  drawThumbnail(entry.example, corner, side, *desk.settings.style.theme);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float left = corner.x + side + em(0.6F);
  const std::string count = withCommas(entry.count);
  list.AddText({left, corner.y + em(0.1F)}, ImGui::GetColorU32(ImGuiCol_Text),
               capitalised(entry.name.empty() ? "unnamed" : entry.name).c_str());
  list.AddText({right - ImGui::CalcTextSize(count.c_str()).x, corner.y + em(0.1F)},
               ImGui::GetColorU32(ImGuiCol_Text), count.c_str());
  const float below = corner.y + em(1.2F);
  const UsingFace face(Face::Small);
  list.AddText({left, below}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
               entry.apgcode.empty() ? "places that have not settled" : entry.apgcode.c_str());
}

void drawObjectsSection(Desk& desk) {
  const Findings& findings = desk.findings;
  heading("Objects");
  if (rowButton(0, 2, "Identify",
                "Still life, oscillator, spaceship or gun? Or when does it die or settle? (I)")) {
    desk.later(identifySelection);
  }
  if (rowButton(1, 2, "Census",
                "Split the selection, or else everything, into objects and count each kind")) {
    desk.later(startCensus);
  }
  if (!findings.identity.empty()) wrappedText(findings.identity);
  if (!findings.census) return;
  const Census& census = *findings.census;
  const std::size_t rows = census.objects.size() + (census.active.count > 0 ? 1 : 0);
  hint("Counted at generation " + withCommas(findings.censusGeneration));
  if (rows == 0) return;
  ImGui::BeginChild("census", {0, static_cast<float>(std::min<std::size_t>(rows, 6)) *
                                      (em(2.3F) + ImGui::GetStyle().ItemSpacing.y)});
  if (census.active.count > 0) drawCensusRow(desk, census.active);
  for (const CensusEntry& entry : census.objects) drawCensusRow(desk, entry);
  ImGui::EndChild();
}

void drawSweepSection(Desk& desk) {
  Forms& forms = desk.forms;
  heading("Density against survival");
  const float width = shareOfLine(3);
  const auto field = [&](const char* name, std::int64_t& value, std::int64_t most) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(width);
    numberBox((std::string("##") + name).c_str(), value, 1, most);
    const UsingFace face(Face::Small);
    ImGui::GetWindowDrawList()->AddText({at.x, at.y - em(1.2F)},
                                        ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
  };
  ImGui::Dummy({0, em(0.7F)});
  field("Torus side", forms.sweepSide, 4096);
  ImGui::SameLine();
  field("Soups each", forms.sweepTrials, 1'000'000);
  ImGui::SameLine();
  field("Generations", forms.sweepGenerations, 100'000'000);
  const std::vector<SweepRow>& rows = desk.findings.sweep;
  if (rowButton(0, 2, "Sweep",
                "Run soups of this rule at densities from 5% to 95%, and plot what is left")) {
    desk.later(startSweep);
  }
  if (rowButton(1, 2, "CSV…##sweep", "Save the rows", {.enabled = !rows.empty()})) {
    askToSaveText(desk, "Save the sweep", "sweep.csv", sweepCsv(rows));
  }
  if (!rows.empty()) drawSweepChart(rows);
  if (std::exchange(desk.findings.sweepIsNew, false)) ImGui::SetScrollHereY(1);
}

}  // namespace

void drawStudyTab(Desk& desk) {
  drawGraphSection(desk);
  drawObjectsSection(desk);
  drawSweepSection(desk);
}

}  // namespace lifescope
