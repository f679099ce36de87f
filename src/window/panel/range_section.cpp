#include "window/panel/range_section.h"

#include <cmath>

#include "app/commands/world.h"
#include "life/core/error.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

int longestRangeOf(const RangeSpec& spec) {
  if (spec.shape == "G") return RangeSpec::kMostGaussianRange;
  return RangeSpec::kMostRange / (spec.shape == "L" ? 2 : 1);
}

/// With another range or shape, the limits stay the same share of the neighbourhood.
RangeSpec withLimitsScaled(RangeSpec draft, const RangeSpec& spec) {
  draft.range = std::min(draft.range, longestRangeOf(draft));
  const int most = RangeRule::mostCountOf(draft);
  const double scale = static_cast<double>(most) / std::max(RangeRule::mostCountOf(spec), 1);
  for (std::vector<Limits>* list : {&draft.birth, &draft.survival}) {
    for (Limits& limits : *list) {
      for (int* count : {&limits.least, &limits.most}) {
        *count =
            std::clamp(static_cast<int>(std::lround(*count * scale)), std::min(*count, 1), most);
      }
    }
  }
  return draft;
}

/// Draws a slider for a count. Returns true when the user lets go of it with a new value.
bool slideCount(const char* id, int& value, Limits bounds, const char* format, float width) {
  ImGui::SetNextItemWidth(width);
  slider(id, value, bounds.least, bounds.most, format, ImGuiSliderFlags_AlwaysClamp);
  return ImGui::IsItemDeactivatedAfterEdit();
}

bool slideLimits(std::string_view name, Limits& limits, Limits bounds) {
  constexpr std::string_view kTip = "A count of live neighbours. Ctrl+click to type it.";
  fieldName(name);
  const float width = shareOfLine(2);
  const bool hasLeast =
      slideCount(fmt::format("##{} from", name).c_str(), limits.least, bounds, "from %.0f", width);
  tooltip(kTip);
  limits.most = std::max(limits.most, limits.least);
  ImGui::SameLine();
  const bool hasMost =
      slideCount(fmt::format("##{} to", name).c_str(), limits.most, bounds, "to %.0f", width);
  tooltip(kTip);
  limits.least = std::min(limits.least, limits.most);
  return hasLeast || hasMost;
}

/// Draws the neighbourhood. Brighter is heavier, a negative weight is red, and a range above 20 is
/// sampled.
void drawWeights(const RangeRule& rule, ImVec2 corner, float side) {
  const Coord half = std::min(rule.range(), 20);
  const Rect shown = Rect::cell({}).grown(half);
  const auto weightOf = [&](Point at) {
    return rule.weightAt({at.x * rule.range() / half, at.y * rule.range() / half});
  };
  int heaviest = 1;
  forEachPoint(shown, [&](Point at) { heaviest = std::max(heaviest, std::abs(weightOf(at))); });
  const float cell = side / static_cast<float>(shown.width);
  const auto place = [&](Point at) {
    return ImVec2{std::round(corner.x + cell * static_cast<float>(at.x + half)),
                  std::round(corner.y + cell * static_cast<float>(at.y + half))};
  };
  const float gap = cell >= 4 ? 1 : 0;
  forEachPoint(shown, [&](Point at) {
    const int weight = weightOf(at);
    ImVec4 colour = weight < 0 ? errorColour() : ImGui::GetStyleColorVec4(ImGuiCol_CheckMark);
    colour.w = 0.08F + 0.8F * static_cast<float>(std::abs(weight)) / static_cast<float>(heaviest);
    if (at == Point{}) colour = ImGui::GetStyleColorVec4(ImGuiCol_Text);
    const ImVec2 end = place(at + Point{1, 1});
    ImGui::GetWindowDrawList()->AddRectFilled(place(at), {end.x - gap, end.y - gap},
                                              ImGui::GetColorU32(colour));
  });
}

bool chooseShape(RangeSpec& draft, float width) {
  const auto current = std::ranges::find(shapeNames(), draft.shape[0], &ShapeName::letter);
  ImGui::SetNextItemWidth(width);
  if (!beginList("##shape", current == shapeNames().end() ? "Custom" : current->name)) return false;
  bool isChosen = false;
  for (const ShapeName& shape : shapeNames()) {
    if (!listItem(shape.name, shape.letter == draft.shape[0])) continue;
    draft.shape = std::string(1, shape.letter);
    isChosen = true;
  }
  ImGui::EndCombo();
  return isChosen;
}

}  // namespace

void drawRangeControls(WorkspaceLink workspace, RangeSpec& draft) {
  const RangeRule& rule = *workspace->metadata().rule.as<RangeRule>();
  const RangeSpec& spec = rule.spec();
  if (!ImGui::IsAnyItemActive() && !workspace->hasCommands()) draft = spec;
  const float side = 2 * ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y;
  const ImVec2 top = ImGui::GetCursorScreenPos();
  drawWeights(rule, {top.x + ImGui::GetContentRegionAvail().x - side, top.y}, side);

  fieldName("Around");
  const float width = ImGui::GetContentRegionAvail().x - side - em(0.4F);
  bool isReshaped = chooseShape(draft, width);
  fieldName("Range");
  ImGui::BeginDisabled(spec.shape.size() > 1);
  // Most rules have a small range, so the slider grows only when it has to.
  const int longest = std::min(std::max(20, 2 * spec.range), longestRangeOf(spec));
  isReshaped = slideCount("##range", draft.range, {1, longest}, "%.0f", width) || isReshaped;
  ImGui::EndDisabled();
  tooltip("How far neighbours reach. The limits keep their share of the neighbourhood.");

  bool isChanged = isReshaped;
  if (draft.hasSingleLimits()) {
    const int most = std::max(rule.mostTotal() - (spec.countsMiddle ? 0 : 1), 1);
    isChanged = slideLimits("Birth", draft.birth[0], {1, most}) || isChanged;
    isChanged = slideLimits("Survival", draft.survival[0], {0, most}) || isChanged;
  } else {
    hint("This rule has lists of counts. Change them in its text above.");
  }
  if (!isChanged) return;
  try {
    const RangeSpec chosen = isReshaped ? withLimitsScaled(draft, spec) : draft;
    workspace.send(cmd::ChangeRule{RangeRule(chosen)});
  } catch (const InputError&) {
    draft = spec;  // The draft was of the previous rule, and does not suit this one.
  }
}

}  // namespace lifescope
