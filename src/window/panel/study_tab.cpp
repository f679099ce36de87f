#include <fmt/format.h>

#include "app/commands/editing.h"
#include "app/commands/study.h"
#include "life/core/text.h"
#include "window/actions/buttons.h"
#include "window/dialogs/file_requests.h"
#include "window/panel/population_graph.h"
#include "window/panel/sweep_chart.h"
#include "window/panel/tabs.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

void drawObjectsSection(WorkspaceLink workspace, Layout& layout) {
  const Findings& findings = workspace->study().findings;
  heading("Objects");
  drawButtons({workspace, layout}, "objects", 3);
  if (findings.identity.empty()) return;
  wrappedText(findings.identity);
  hint(fmt::format("Of {}.", findings.identitySubject.text()));
  if (!findings.identityCode.empty() &&
      button("Copy its code", "Its apgcode, as Catagolue has it")) {
    workspace.send(cmd::CopyText{findings.identityCode});
  }
}

}  // namespace

void StudyTab::drawGraphSection(WorkspaceLink workspace, Layout& layout) {
  heading(workspace->session().comparison() == nullptr
              ? "Population"
              : fmt::format("Population of tab {}", workspace->session().shown + 1));
  drawPopulationGraph(*workspace, graphsWholeRun_);
  const bool log = workspace->settings().logGraph;
  if (rowButton(0, 4, "Log scale", "Equal steps stand for equal factors.", {.highlighted = log})) {
    workspace.set(&Settings::logGraph, !log);
  }
  if (rowButton(1, 4, "Whole run",
                "From the first generation, and not only the latest few hundred readings.",
                {.highlighted = graphsWholeRun_})) {
    graphsWholeRun_ = !graphsWholeRun_;
  }
  const auto readings = graphedReadings(*workspace, graphsWholeRun_);
  const Metadata& metadata = workspace->metadata();
  if (rowButton(2, 4, "PNG…##graph as PNG", "Save the graph as a picture",
                {.enabled = !readings.empty()})) {
    layout.fileRequest = requestToSavePicture(metadata, "-population",
                                              populationPicture(*workspace, graphsWholeRun_));
  }
  if (rowButton(3, 4, "CSV…##graph as CSV", "Save the readings that the graph shows")) {
    std::string csv(PopulationLog::kCsvHeader);
    for (const PopulationLog::Reading& reading : readings) {
      csv += PopulationLog::csvRow(reading);
    }
    layout.fileRequest = requestToSaveText(
        "Save the population", suggestedName(metadata, "-population.csv"), std::move(csv));
  }
}

void StudyTab::drawSweepResult(const SweepResult& sweep, Layout& layout) {
  const bool hasLifespans = sweep.plan.findsLifespans;
  showsLifespans_ = showsLifespans_ && hasLifespans;
  if (rowButton(0, 2, "Cells left", "", {.highlighted = !showsLifespans_})) showsLifespans_ = false;
  if (rowButton(1, 2, "Lifespans", "", {0, showsLifespans_, hasLifespans})) showsLifespans_ = true;
  drawSweepChart(sweep, showsLifespans_);
  if (rowButton(0, 3, "PNG…##sweep as PNG", "Save the chart as a picture")) {
    Metadata named;
    named.description.name = "sweep";
    layout.fileRequest = requestToSavePicture(named, showsLifespans_ ? "-lifespans" : "",
                                              sweepPicture(sweep, showsLifespans_));
  }
  if (rowButton(1, 3, "CSV…##sweep as CSV", "Save a line for each density")) {
    layout.fileRequest = requestToSaveText("Save the sweep", "sweep.csv", sweepCsv(sweep.rows));
  }
  if (rowButton(2, 3, "Each soup…",
                "Save a line of CSV for each soup: its seed, final population and lifespan",
                {.enabled = hasLifespans})) {
    layout.fileRequest =
        requestToSaveText("Save the soups", "sweep-soups.csv", sweptSoupsCsv(sweep.rows));
  }
}

void StudyTab::drawSweepSection(WorkspaceLink workspace, Layout& layout) {
  heading("Density against survival");
  const float width = shareOfLine(3);
  const auto field = [&](const char* name, auto& box) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(width);
    box.draw((std::string("##") + name).c_str(), "");
    const UsingFace face(Face::Small);
    ImGui::GetWindowDrawList()->AddText({at.x, at.y - em(1.2F)},
                                        ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
  };
  ImGui::Dummy({0, em(0.7F)});
  field("Torus side", sweepSide_);
  ImGui::SameLine();
  field("Soups each", sweepTrials_);
  ImGui::SameLine();
  field("Generations", sweepGenerations_);
  if (rowButton(
          0, 1, "Sweep",
          "Run soups of this rule at densities from 5% to 95%, and plot what they leave and how "
          "long they live",
          {.enabled = sweepSide_.value() && sweepTrials_.value() && sweepGenerations_.value()})) {
    workspace.send(
        cmd::Sweep{*sweepSide_.value(), *sweepTrials_.value(), *sweepGenerations_.value()});
  }
  const SweepResult& sweep = workspace->study().findings.sweep;
  if (!sweep.rows.empty()) drawSweepResult(sweep, layout);
  const std::uint64_t done = workspace->study().findings.sweepsDone;
  if (std::exchange(sweepsSeen_, done) != done) ImGui::SetScrollHereY(1);
}

void StudyTab::draw(WorkspaceLink workspace, Layout& layout) {
  drawGraphSection(workspace, layout);
  drawObjectsSection(workspace, layout);
  drawSweepSection(workspace, layout);
}

}  // namespace lifescope
