#include "window/panel/population_graph.h"

#include <fmt/format.h>

#include <cmath>

#include "life/core/text.h"
#include "life/rules/rule_text.h"
#include "window/panel/chart.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

using Reading = PopulationLog::Reading;

double xOf(const Reading& reading) { return static_cast<double>(reading.generation); }

/// A line where every generation was counted, or readings are too close to tell; elsewhere dots.
/// `series` is 0 for deaths, 1 for births and 2 for the population.
void drawSeries(const Chart& chart, std::span<const Reading> readings, std::size_t series,
                double most, ImU32 colour) {
  constexpr float kTouching = 1.5F;
  std::optional<ImVec2> last;
  // What lies in one column of pixels becomes one stroke.
  float top = 0;
  float bottom = 0;
  const auto endColumn = [&] {
    if (last) {
      chart.list().AddRectFilled({last->x - 1, top - 1}, {last->x + 1, bottom + 1}, colour);
    }
  };
  for (const Reading& reading : readings) {
    if (series < 2 && !reading.turnover) continue;
    const Turnover turnover = reading.turnover.value_or(Turnover{});
    const std::array values{turnover.deaths, turnover.births, reading.population};
    ImVec2 point = chart.at(xOf(reading), std::min(static_cast<double>(values.at(series)), most));
    point.x = std::floor(point.x) + 0.5F;
    if (last && last->x == point.x) {
      top = std::min(top, point.y);
      bottom = std::max(bottom, point.y);
    } else {
      endColumn();
      if (last && (reading.isJoined || point.x - last->x < kTouching)) {
        chart.list().AddLine({last->x - 0.5F, last->y - 0.5F}, {point.x - 0.5F, point.y - 0.5F},
                             colour, chart.units(0.09F));
      }
      top = bottom = point.y;
    }
    last = point;
  }
  endColumn();
}

/// Shades the generations that were not counted, and returns whether there are any.
bool shadeGaps(const Chart& chart, std::span<const Reading> readings) {
  bool hasGaps = false;
  for (std::size_t i = 1; i < readings.size(); ++i) {
    const ImVec2 from = chart.at(xOf(readings[i - 1]), chart.mostY());
    const ImVec2 to = chart.at(xOf(readings[i]), 0);
    if (readings[i].isJoined || to.x - from.x < chart.units(0.6F)) continue;
    chart.list().AddRectFilled({from.x + 2, from.y}, {to.x - 2, to.y},
                               ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.14F));
    hasGaps = true;
  }
  return hasGaps;
}

Chart::Axes populationAxes(const Workspace& workspace, std::span<const Reading> readings) {
  return {readings.front().generation,
          std::max(readings.back().generation, readings.front().generation + 20),
          static_cast<double>(std::ranges::max(readings, {}, &Reading::population).population),
          workspace.settings().logGraph, workspace.settling()};
}

/// The graph's legend, in the reverse order of the `series` of `drawSeries`.
std::array<Chart::Key, 3> populationKeys(const Theme& theme) {
  return {{{ImGui::GetColorU32(ImGuiCol_CheckMark), "alive"},
           {packed(theme.born), "births"},
           {theme.isLight ? ImGui::GetColorU32(errorColour()) : packed(theme.died), "deaths"}}};
}

/// Gives whether any generations were not counted.
bool plotReadings(const Chart& chart, std::span<const Reading> readings,
                  std::span<const Chart::Key> keys) {
  const bool hasGaps = shadeGaps(chart, readings);
  for (std::size_t series = 0; series < keys.size(); ++series) {
    drawSeries(chart, readings, series, chart.mostY(), keys[keys.size() - 1 - series].colour);
  }
  return hasGaps;
}

}  // namespace

std::span<const Reading> graphedReadings(const Workspace& workspace, bool wholeRun) {
  const PopulationLog& log = workspace.simulation().populationLog();
  return wholeRun ? log.whole() : log.recent();
}

Picture populationPicture(const Workspace& workspace, bool wholeRun) {
  const std::span<const Reading> readings = graphedReadings(workspace, wholeRun);
  const Metadata& metadata = workspace.metadata();
  const std::string& name = metadata.description.name;
  std::string subject =
      fmt::format("{}{}, generations {} to {}.", excerpt(metadata.rule.text()),
                  topologySuffix(metadata.topology), withCommas(readings.front().generation),
                  withCommas(readings.back().generation));
  if (soupOptionsIn(metadata.description)) subject += ' ' + metadata.description.comments[0];
  if (workspace.settling()) subject += ' ' + settlingText(*workspace.settling());
  const std::array keys = populationKeys(*workspace.settings().style.theme);
  return Chart::picture(name.empty() ? "Population" : capitalised(excerpt(name)) + ": population",
                        subject, "generation", keys, populationAxes(workspace, readings),
                        [&](const Chart& chart) { plotReadings(chart, readings, keys); });
}

void drawPopulationGraph(const Workspace& workspace, bool wholeRun) {
  const std::span<const Reading> readings = graphedReadings(workspace, wholeRun);
  if (readings.empty()) return;
  const Chart chart("population", populationAxes(workspace, readings));
  const std::array keys = populationKeys(*workspace.settings().style.theme);
  const bool hasGaps = plotReadings(chart, readings, keys);
  if (const auto x = chart.pointedX()) {
    const Reading nearest = std::ranges::min(
        readings, {}, [&](const Reading& reading) { return std::abs(xOf(reading) - *x); });
    chart.markX(xOf(nearest));
    readout(fmt::format(
        "Generation {}\n{} alive{}", withCommas(nearest.generation), withCommas(nearest.population),
        nearest.turnover ? fmt::format("\n{} born, {} died", withCommas(nearest.turnover->births),
                                       withCommas(nearest.turnover->deaths))
                         : ""));
  }
  const UsingFace face(Face::Small);
  for (const Chart::Key& key : keys) {
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(key.colour), "— %s",
                       std::string(key.meaning).c_str());
    ImGui::SameLine();
  }
  ImGui::TextDisabled(hasGaps ? "grey: not counted" : "by generation");
  if (const std::optional<Repeat>& settling = workspace.settling()) text(settlingText(*settling));
}

}  // namespace lifescope
