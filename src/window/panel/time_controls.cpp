#include <algorithm>
#include <cmath>

#include "app/commands/time.h"
#include "app/study/time_scale.h"
#include "life/core/text.h"
#include "window/actions/buttons.h"
#include "window/panel/tabs.h"
#include "window/widgets/gui.h"
#include "window/widgets/widgets.h"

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

/// The stops of the speed slider past unlimited, as exponents of leaps.
constexpr std::array kLeaps{4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40};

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
  const Face size = natural * 1.58F < width
                        ? Face::Large
                        : (natural * 1.08F < width ? Face::Strong : Face::Small);
  {
    const UsingFace face(size);
    ImGui::SetCursorPosY(top + (height - ImGui::GetFontSize()) / 2);
    text(value);
  }
  ImGui::SetCursorPosY(top);
  ImGui::Dummy({width, height});
  ImGui::EndGroup();
}

constexpr Generation kLeastRounded = 100'000'000'000;

/// A count in full while that fits its counter, and otherwise with an exponent.
std::string counterText(Population count) {
  return count < kLeastRounded ? withCommas(count) : withExponent(static_cast<double>(count), 4);
}

void drawCounters(WorkspaceLink workspace) {
  const float left = ImGui::GetCursorPosX();
  const float width = ImGui::GetContentRegionAvail().x;
  const double rate =
      workspace->simulation().isRunning() ? workspace->simulation().pacer().achieved() : 0;
  // Counts come a frame or two late, and the generation is shown with its own.
  const Summary counted = workspace->world().lastSummary();
  // A long run is not counted on its way.
  const bool isStale =
      workspace->longWork() && counted.generation != workspace->world().generation();
  const Generation generation = isStale ? workspace->world().generation() : counted.generation;
  const Rule& rule = workspace->metadata().rule;
  const bool isAllAlive = rule.states() == 2 || rule.marks() != Marks::None;
  drawCounter("Generation", counterText(generation), left, 0.34F * width);
  tooltip("Generation " + withCommas(generation));
  ImGui::SameLine();
  drawCounter(isAllAlive ? "Live cells" : "Cells", isStale ? "…" : counterText(counted.population),
              left + 0.35F * width, 0.38F * width);
  if (!isStale) {
    tooltip(withCommas(counted.population) +
            (isAllAlive ? " live cells" : " cells in any state but 0"));
  }
  ImGui::SameLine();
  const std::string achieved =
      rate < 10 || rate >= 1e7 ? withExponent(rate, 2) : withCommas(std::llround(rate));
  if (workspace->simulation().awaitsCompiler()) {
    drawCounter("Compiling", "shaders", left + 0.74F * width, 0.26F * width);
    tooltip("The graphics driver is preparing this rule. The run goes on when it has finished.");
    return;
  }
  drawCounter("Per second", workspace->simulation().isRunning() ? achieved : "paused",
              left + 0.74F * width, 0.26F * width);
  tooltip("The generations a second that this machine really achieves.");
}

void drawSpeed(const ActionTarget& target) {
  const WorkspaceLink workspace = target.workspace;
  Settings settings = workspace->settings();
  const auto speeds = static_cast<int>(kSpeeds.size());
  auto stop = static_cast<int>(std::ranges::lower_bound(kSpeeds, settings.speed) - kSpeeds.begin());
  std::string label = settings.speed == Pacer::kUnlimited
                          ? "unlimited"
                          : fmt::format("{:g} a second", settings.speed);
  if (settings.leapExponent > 0) {
    stop =
        speeds - 1 +
        static_cast<int>(std::ranges::upper_bound(kLeaps, settings.leapExponent) - kLeaps.begin());
    label = fmt::format("steps of 2^{}", settings.leapExponent);
  }
  fieldName("Speed");
  const float switchWidth = ImGui::GetFrameHeight() + em(0.5F);
  ImGui::SetNextItemWidth(-switchWidth - ImGui::GetStyle().ItemSpacing.x);
  if (slider("##speed", stop, 0, speeds + static_cast<int>(kLeaps.size()) - 1, label,
             ImGuiSliderFlags_NoInput)) {
    settings.speed = kSpeeds.at(std::min(stop, speeds - 1));
    settings.leapExponent = stop < speeds ? 0 : kLeaps.at(stop - speeds);
    settings.keepsDoubling = false;
  }
  tooltip(tipOf(target, "Faster and slower"));
  ImGui::SameLine();
  if (rowButton(0, 1, "×2", "Keep doubling the step, for as long as the engine keeps up",
                {.highlighted = settings.keepsDoubling})) {
    settings.keepsDoubling = !settings.keepsDoubling;
  }
  if (settings != workspace->settings()) workspace.send(cmd::ChangeSettings{settings});
}

}  // namespace

void TimeControls::drawTransport(const ActionTarget& target) {
  const bool running = target.workspace->simulation().isRunning();
  drawIconButton(target, "Run or pause", running ? Icon::Pause : Icon::Play,
                 running ? "Pause" : "Run", {em(6.6F), true});
  ImGui::SameLine();
  drawButtons(target, "steps", 3);
}

void TimeControls::drawTimeline(const ActionTarget& target) {
  const WorkspaceLink workspace = target.workspace;
  const Generation first = workspace->simulation().timeline().first();
  Generation now = workspace->world().generation();
  const Generation last =
      std::max(workspace->simulation().timeline().last(), now);  // In a long step, it lags.
  const float left = ImGui::GetCursorPosX();
  drawIconButton(target, "Back to the first generation", Icon::ToStart);
  ImGui::SameLine(0, em(0.15F));
  drawIconButton(target, "Back one generation", Icon::StepBack);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + em(4.1F)));
  ImGui::SetNextItemWidth(-FLT_MIN);
  // Where the counter above must round, this has the generation in full.
  std::string label = last < kLeastRounded
                          ? fmt::format("{} of {}", withCommas(now), withCommas(last))
                          : withCommas(now);
  if (last == first) label = "timeline";

  const TimeScale scale(first, last, workspace->settling());
  auto share = static_cast<float>(scale.shareOf(static_cast<double>(now - first)));
  if (slider("##timeline", share, 0, 1, label,
             ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    now = std::min(first + static_cast<Generation>(std::round(scale.generationAt(share))), last);
    workspace.send(cmd::GoTo{now, std::exchange(isScrubbing_, true)});
  }
  if (!ImGui::IsItemActive()) isScrubbing_ = false;
  tooltip(
      std::string("Drag to any earlier generation. ") +
      (scale.isBent() ? "All that came after it settled is squeezed into the right end. " : "") +
      workspace->simulation().historyLimit());
}

void TimeControls::drawSliders(const ActionTarget& target) {
  drawSpeed(target);
  drawTimeline(target);
}

void TimeControls::draw(const ActionTarget& target) {
  drawCounters(target.workspace);
  drawTransport(target);
  drawSliders(target);
}

}  // namespace lifescope
