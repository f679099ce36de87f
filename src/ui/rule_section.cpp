#include <cmath>

#include "core/error.h"
#include "core/named_rules.h"
#include "core/text.h"
#include "ui/actions.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

void requestRule(Desk& desk, const Rule& rule) {
  desk.later([rule](Desk& later) { changeRule(later, rule); });
}

void drawNamedRules(Desk& desk) {
  const NamedRule* current = findNamedRule(desk.setting().rule);
  ImGui::SetNextItemWidth(shareOfLine(2));
  if (beginList("##named", current != nullptr ? current->name : "Custom")) {
    for (const NamedRule& named : namedRules()) {
      if (ImGui::Selectable(std::string(named.name).c_str(), &named == current)) {
        requestRule(desk, parseRule(named.notation));
        desk.settings.density = named.density;
      }
      tooltip(fmt::format("{}\n{}", named.notation, named.description));
    }
    ImGui::EndCombo();
  }
  tooltip("Well-known rules. Each also sets the density that shows it well.");
}

void drawRuleBox(Desk& desk) {
  Forms& forms = desk.forms;
  if (std::exchange(forms.ruleShown, desk.setting().rule) != desk.setting().rule) {
    forms.rule = ruleText(desk.setting().rule);
    forms.ruleProblem.clear();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool edited =
      ImGui::InputTextWithHint("##rule", "B3/S23", &forms.rule, ImGuiInputTextFlags_AutoSelectAll);
  const bool entered = ImGui::IsItemDeactivatedAfterEdit();
  tooltip(
      "Type a rule and press Enter: B36/S23, 23/36, B2-a/S12, B2/S34H, 345/2/4, a MAP string or a "
      "name. A suffix such as :T80,60 also sets the grid.");
  if (!edited && !entered) return;
  try {
    const RuleAndGrid typed = parseRuleAndGrid(forms.rule);
    forms.ruleProblem.clear();
    if (!entered) return;
    requestRule(desk, typed.rule);
    if (typed.topology) {
      desk.later([grid = *typed.topology](Desk& later) { changeGrid(later, grid); });
    }
    forms.ruleShown.reset();
  } catch (const InputError& error) {
    forms.ruleProblem = asSentence(error.what());
  }
}

/// It changes the rule as that is by then, since an earlier click may still be compiling.
void toggleCount(Desk& desk, unsigned Counts::*list, int count) {
  const Rule rule = desk.setting().rule;
  if (std::optional<Counts> counts = rule.counts()) {
    (*counts).*list ^= 1U << count;
    changeRule(desk, Rule::fromCounts(*counts, rule.neighbourhood, rule.states));
  }
}

void drawToggles(Desk& desk, const Counts& counts, unsigned Counts::*list) {
  const bool isBirth = list == &Counts::birth;
  ImGui::PushID(isBirth ? 0 : 1);
  fieldName(isBirth ? "Birth" : "Survival");
  const float gap = em(0.15F);
  const float width = std::floor((ImGui::GetContentRegionAvail().x - 8 * gap) / 9);
  for (int count = 0; count <= neighbourCount(desk.setting().rule.neighbourhood); ++count) {
    if (count > 0) ImGui::SameLine(0, gap);
    const std::string tip = fmt::format("{} with {} live neighbour{}",
                                        isBirth ? "A dead cell is born" : "A live cell survives",
                                        count, count == 1 ? "" : "s");
    if (button(std::to_string(count), tip, {width, (counts.*list >> count & 1) != 0})) {
      desk.later([list, count](Desk& later) { toggleCount(later, list, count); });
    }
  }
  ImGui::PopID();
}

void drawNeighbourhood(Desk& desk, const std::optional<Counts>& counts) {
  constexpr std::array kNames{"8, Moore", "4, von Neumann", "6, hexagonal"};
  Rule rule = desk.setting().rule;
  auto chosen = static_cast<std::size_t>(rule.neighbourhood);
  fieldName("Around");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(6));
  ImGui::BeginDisabled(!counts);
  if (chooseFrom("##neighbourhood", kNames, chosen) && counts) {
    requestRule(desk, Rule::fromCounts(*counts, static_cast<Neighbourhood>(chosen), rule.states));
  }
  ImGui::EndDisabled();
  tooltip("The neighbourhood: which cells count as neighbours.");
  ImGui::SameLine();
  ImGui::TextDisabled("States");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (numberBox("##states", desk.forms.states, 2, kMaxStates)) {
    rule.states = static_cast<int>(desk.forms.states);
    requestRule(desk, rule);
  }
  if (!ImGui::IsItemActive()) desk.forms.states = rule.states;
  tooltip(
      "With more than two, a cell that dies fades through the others, and cannot be born "
      "meanwhile.");
}

/// It always takes two lines or more, so that the controls below do not move under the pointer.
void drawRemark(const Desk& desk) {
  const UsingFace face(Face::Small);
  const ImVec2 top = ImGui::GetCursorPos();
  ImGui::BeginGroup();
  ImGui::Dummy({0, em(2)});
  ImGui::SetCursorPos(top);
  const NamedRule* named = findNamedRule(desk.setting().rule);
  if (!desk.forms.ruleProblem.empty()) {
    wrappedText(desk.forms.ruleProblem, errorColour());
  } else {
    hint(named != nullptr ? named->description : "A rule of your own.");
  }
  ImGui::EndGroup();
}

}  // namespace

void drawRuleSection(Desk& desk) {
  const Rule& rule = desk.setting().rule;
  heading("Rule");
  drawNamedRules(desk);
  ImGui::SameLine();
  drawRuleBox(desk);
  const std::optional<Counts> counts = rule.counts();
  if (counts) {
    drawToggles(desk, *counts, &Counts::birth);
    drawToggles(desk, *counts, &Counts::survival);
  } else {
    hint("In this rule it matters where the neighbours are, not only how many.");
  }
  drawNeighbourhood(desk, counts);
  drawRemark(desk);
}

}  // namespace lifescope
