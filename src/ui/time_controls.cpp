#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/gui.h"
#include "ui/panel.h"
#include "ui/widgets.h"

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

void drawCounters(const Desk& desk) {
  const float left = ImGui::GetCursorPosX();
  const float width = ImGui::GetContentRegionAvail().x;
  const double rate = desk.workbench.isRunning() ? desk.workbench.pacer().achieved() : 0;
  // Counts come a frame or two late, and the generation is shown with its own.
  const Summary counted = desk.world().lastSummary();
  drawCounter("Generation", counterText(counted.generation), left, 0.34F * width);
  tooltip("Generation " + withCommas(counted.generation));
  ImGui::SameLine();
  drawCounter("Live cells", counterText(counted.population), left + 0.35F * width, 0.38F * width);
  ImGui::SameLine();
  const std::string achieved =
      rate < 10 ? fmt::format("{:.1f}", rate) : withCommas(std::llround(rate));
  drawCounter("Per second", desk.workbench.isRunning() ? achieved : "paused", left + 0.74F * width,
              0.26F * width);
  tooltip("The generations a second that this machine really achieves.");
}

void drawTransport(Desk& desk) {
  const bool running = desk.workbench.isRunning();
  if (iconButton(running ? Icon::Pause : Icon::Play, running ? "Pause" : "Run",
                 desk.settings.gollyKeys ? "Run or pause (Enter)" : "Run or pause (Space)",
                 {em(6.6F), true})) {
    desk.later(toggleRunning);
  }
  ImGui::SameLine();
  int index = 0;
  for (const Generation count : {1, 10, 100}) {
    const std::string tip =
        count == 1 ? "One generation forward (N)" : fmt::format("{} generations forward", count);
    if (rowButton(index++, 3, count == 1 ? "Step" : fmt::format("+{}", count), tip)) {
      desk.later([count](Desk& later) { later.workbench.step(count, later.progress); });
    }
  }

  double& speed = desk.settings.speed;
  int stop = static_cast<int>(std::ranges::lower_bound(kSpeeds, speed) - kSpeeds.begin());
  const std::string label =
      speed == Pacer::kUnlimited ? "unlimited" : fmt::format("{:g} a second", speed);
  fieldName("Speed");
  if (ImGui::SliderInt("##speed", &stop, 0, kSpeeds.size() - 1, label.c_str(),
                       ImGuiSliderFlags_NoInput)) {
    speed = kSpeeds.at(stop);
  }
  tooltip("Generations a second. [ and ] halve and double it.");
}

void drawTimeline(Desk& desk) {
  const Generation first = desk.workbench.timeline().first();
  Generation now = desk.world().generation();
  const Generation last =
      std::max(desk.workbench.timeline().last(), now);  // In a long step, it lags.
  const float left = ImGui::GetCursorPosX();
  if (iconButton(Icon::ToStart, "", fmt::format("Back to generation {} (Home)", withCommas(first)),
                 {.enabled = now > first})) {
    desk.later(goToStart);
  }
  ImGui::SameLine(0, em(0.15F));
  if (iconButton(Icon::StepBack, "", "One generation back (B)", {.enabled = now > first})) {
    desk.later(stepBack);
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
    desk.later([now, joins = std::exchange(desk.forms.isScrubbing, true)](Desk& later) {
      later.workbench.goTo(now, later.progress, joins);
    });
  }
  if (!ImGui::IsItemActive()) desk.forms.isScrubbing = false;
  tooltip("Drag to any earlier generation. " + desk.workbench.historyLimit());
}

}  // namespace

void drawTimeControls(Desk& desk) {
  drawCounters(desk);
  drawTransport(desk);
  drawTimeline(desk);
}

}  // namespace lifescope
