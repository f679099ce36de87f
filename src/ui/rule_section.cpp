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
  if (ImGui::BeginCombo("##named",
                        current != nullptr ? std::string(current->name).c_str() : "Custom",
                        ImGuiComboFlags_HeightLarge)) {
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
  const bool edited = textBox("##rule", forms.rule, "B3/S23", ImGuiInputTextFlags_AutoSelectAll);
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
    if (typed.topology)
      desk.later([grid = *typed.topology](Desk& later) { changeGrid(later, grid); });
    forms.ruleShown.reset();
  } catch (const InputError& error) {
    forms.ruleProblem = capitalised(error.what()) + ".";
  }
}

/// Gives whether one was clicked.
bool drawToggles(const char* name, std::string_view meaning, unsigned& counts, int most) {
  ImGui::PushID(name);
  fieldName(name);
  const float gap = em(0.15F);
  const float width = std::floor((ImGui::GetContentRegionAvail().x - 8 * gap) / 9);
  bool clicked = false;
  for (int count = 0; count <= most; ++count) {
    if (count > 0) ImGui::SameLine(0, gap);
    const std::string tip =
        fmt::format("{} with {} live neighbour{}", meaning, count, count == 1 ? "" : "s");
    if (!button(std::to_string(count), tip, {width, (counts >> count & 1) != 0})) continue;
    counts ^= 1U << count;
    clicked = true;
  }
  ImGui::PopID();
  return clicked;
}

void drawNeighbourhood(Desk& desk, const std::optional<Counts>& counts) {
  constexpr std::array kNames{"8, Moore", "4, von Neumann", "6, hexagonal"};
  Rule rule = desk.setting().rule;
  int chosen = static_cast<int>(rule.neighbourhood);
  fieldName("Around");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(6));
  ImGui::BeginDisabled(!counts);
  if (ImGui::Combo("##neighbourhood", &chosen, kNames.data(), kNames.size()) && counts) {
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

}  // namespace

void drawRuleSection(Desk& desk) {
  const Rule& rule = desk.setting().rule;
  heading("Rule");
  drawNamedRules(desk);
  ImGui::SameLine();
  drawRuleBox(desk);
  if (!desk.forms.ruleProblem.empty()) {
    const UsingFace face(Face::Small);
    wrappedText(desk.forms.ruleProblem, errorColour());
  } else if (const NamedRule* named = findNamedRule(rule)) {
    hint(named->description);
  }
  std::optional<Counts> counts = rule.counts();
  if (counts) {
    const int most = neighbourCount(rule.neighbourhood);
    const bool birth = drawToggles("Birth", "A dead cell is born", counts->birth, most);
    const bool survival = drawToggles("Survival", "A live cell survives", counts->survival, most);
    if (birth || survival)
      requestRule(desk, Rule::fromCounts(*counts, rule.neighbourhood, rule.states));
  } else {
    hint("In this rule it matters where the neighbours are, not only how many.");
  }
  drawNeighbourhood(desk, counts);
}

}  // namespace lifescope
