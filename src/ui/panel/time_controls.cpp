#include <algorithm>
#include <cmath>

#include "app/commands/time.h"
#include "core/text.h"
#include "ui/panel/tabs.h"
#include "ui/widgets/gui.h"
#include "ui/widgets/widgets.h"

namespace lifescope {
namespace {

/// The stops of the speed slider, closest together where a person can follow single generations.
constexpr auto kSpeeds = std::to_array<double>({
    1,
    2,
    3,
    4,
    5,
    6,
    8,
    10,
    12,
    15,
    20,
    25,
    30,
    40,
    50,
    60,  // A screen can show each of these.
    120,
    250,
    500,
    1000,
    2500,
    Settings::kFastestLimited,
    Pacer::kUnlimited,
});

void drawCounter(std::string_view name, const std::string& value, float left, float width) {
  ImGui::SetCursorPosX(left);
  ImGui::BeginGroup();
  {
    const UsingFace face(Face::Small);
    ImGui::TextDisabled("%s", std::string(name).c_str());
  }
  const float top = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + 1;
  const float height = em(1.4F);
  const float natural = ImGui::CalcTextSize(value.c_str()).x;
  const Face size =
      natural * 1.5F < width ? Face::Large : (natural * 1.08F < width ? Face::Strong : Face::Small);
  {
    const UsingFace face(size);
    ImGui::SetCursorPosY(top + (height - ImGui::GetFontSize()) / 2);
    text(value);
  }
  ImGui::SetCursorPosY(top);
  ImGui::Dummy({width, height});
  ImGui::EndGroup();
}

/// In full while that fits its counter.
std::string counterText(std::uint64_t count) {
  return count < 100'000'000'000 ? withCommas(count)
                                 : fmt::format("{:.4g}", static_cast<double>(count));
}

void drawCounters(WorkspaceLink workspace) {
  const float left = ImGui::GetCursorPosX();
  const float width = ImGui::GetContentRegionAvail().x;
  const double rate =
      workspace->simulation().isRunning() ? workspace->simulation().pacer().achieved() : 0;
  // Counts come a frame or two late, and the generation is shown with its own.
  const Summary counted = workspace->world().lastSummary();
  drawCounter("Generation", counterText(counted.generation), left, 0.34F * width);
  tooltip("Generation " + withCommas(counted.generation));
  ImGui::SameLine();
  drawCounter("Live cells", counterText(counted.population), left + 0.35F * width, 0.38F * width);
  ImGui::SameLine();
  const std::string achieved =
      rate < 10 ? fmt::format("{:.1f}", rate) : withCommas(std::llround(rate));
  drawCounter("Per second", workspace->simulation().isRunning() ? achieved : "paused",
              left + 0.74F * width, 0.26F * width);
  tooltip("The generations a second that this machine really achieves.");
}

void drawTransport(WorkspaceLink workspace) {
  const bool running = workspace->simulation().isRunning();
  if (iconButton(running ? Icon::Pause : Icon::Play, running ? "Pause" : "Run",
                 workspace->settings().gollyKeys ? "Run or pause (Enter)" : "Run or pause (Space)",
                 {em(6.6F), true})) {
    workspace.send(cmd::ToggleRunning{});
  }
  ImGui::SameLine();
  int index = 0;
  for (const Generation count : {1, 10, 100}) {
    const std::string tip =
        count == 1 ? "One generation forward (N)" : fmt::format("{} generations forward", count);
    if (rowButton(index++, 3, count == 1 ? "Step" : fmt::format("+{}", count), tip)) {
      workspace.send(cmd::Step{count});
    }
  }

  const double speed = workspace->settings().speed;
  int stop = static_cast<int>(std::ranges::lower_bound(kSpeeds, speed) - kSpeeds.begin());
  const std::string label =
      speed == Pacer::kUnlimited ? "unlimited" : fmt::format("{:g} a second", speed);
  fieldName("Speed");
  if (ImGui::SliderInt("##speed", &stop, 0, kSpeeds.size() - 1, label.c_str(),
                       ImGuiSliderFlags_NoInput)) {
    workspace.set(&Settings::speed, kSpeeds.at(stop));
  }
  tooltip("Generations a second. [ and ] halve and double it.");
}

}  // namespace

void TimeControls::drawTimeline(WorkspaceLink workspace) {
  const Generation first = workspace->simulation().timeline().first();
  Generation now = workspace->world().generation();
  const Generation last =
      std::max(workspace->simulation().timeline().last(), now);  // In a long step, it lags.
  const float left = ImGui::GetCursorPosX();
  if (iconButton(Icon::ToStart, "", fmt::format("Back to generation {} (Home)", withCommas(first)),
                 {.enabled = now > first})) {
    workspace.send(cmd::GoToStart{});
  }
  ImGui::SameLine(0, em(0.15F));
  if (iconButton(Icon::StepBack, "", "One generation back (B)", {.enabled = now > first})) {
    workspace.send(cmd::StepBack{});
  }
  ImGui::SameLine(left + em(4.1F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string label =
      last > first ? fmt::format("{} of {}", counterText(now), counterText(last)) : "timeline";
  // A slider of whole numbers would widen its grab to fill a short timeline.
  const auto length = static_cast<double>(last - first);
  auto share = static_cast<float>(static_cast<double>(now - first) / std::max(length, 1.0));
  if (ImGui::SliderFloat("##timeline", &share, 0, 1, label.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    now = std::min(first + static_cast<Generation>(std::round(share * length)), last);
    workspace.send(cmd::GoTo{now, std::exchange(isScrubbing_, true)});
  }
  if (!ImGui::IsItemActive()) isScrubbing_ = false;
  tooltip("Drag to any earlier generation. " + workspace->simulation().historyLimit());
}

void TimeControls::draw(WorkspaceLink workspace) {
  drawCounters(workspace);
  drawTransport(workspace);
  drawTimeline(workspace);
}

}  // namespace lifescope
