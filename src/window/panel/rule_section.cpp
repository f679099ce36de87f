#include <cmath>

#include "app/commands/world.h"
#include "life/core/count_text.h"
#include "life/core/error.h"
#include "life/core/text.h"
#include "life/formats/rule_search.h"
#include "life/rules/named_rules.h"
#include "life/rules/rule.h"
#include "window/panel/range_section.h"
#include "window/panel/tabs.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

void drawNamedRules(WorkspaceLink workspace) {
  const NamedRule* current = findNamedRule(workspace->metadata().rule);
  ImGui::SetNextItemWidth(shareOfLine(2));
  if (beginList("##named", current != nullptr ? current->name : "Custom")) {
    for (const NamedRule& named : namedRules()) {
      if (listItem(named.name, &named == current)) {
        workspace.send(cmd::ChooseNamedRule{&named});
      }
      tooltip(fmt::format("{}\n{}", named.notation, named.description));
    }
    ImGui::EndCombo();
  }
  tooltip("Well-known rules. Each also sets the density that shows it well.");
}

void drawToggles(WorkspaceLink workspace, const Counts& counts, unsigned Counts::*list) {
  const bool isBirth = list == &Counts::birth;
  fieldName(isBirth ? "Birth" : "Survival");
  const float gap = em(0.15F);
  const float left = ImGui::GetCursorPosX();
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const float fitting = std::floor(room / (Gui::leastTarget() + gap));
  const float inRow = fitting >= 9 ? 9 : std::clamp(fitting, 1.0F, 5.0F);
  const float width = std::floor(room / inRow - gap);
  for (int count = 0; count <= neighbourCount(workspace->metadata().rule.neighbourhood());
       ++count) {
    if (count % static_cast<int>(inRow) > 0) {
      ImGui::SameLine(0, gap);
    } else {
      ImGui::SetCursorPosX(left);
    }
    const std::string tip =
        fmt::format("{} with {}", isBirth ? "A dead cell is born" : "A live cell survives",
                    countOf(count, "live neighbour"));
    if (button(fmt::format("{0}##{1}{0}", count, isBirth ? 'B' : 'S'), tip,
               {width, (counts.*list >> count & 1) != 0})) {
      workspace.send(cmd::ToggleCount{list, count});
    }
  }
}

void drawNeighbourhood(WorkspaceLink workspace, const std::optional<Counts>& counts) {
  constexpr std::array kNames{"8, Moore", "4, von Neumann", "6, hexagonal"};
  const Rule& rule = workspace->metadata().rule;
  auto chosen = static_cast<std::size_t>(rule.neighbourhood());
  fieldName("Around");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(3.4F) -
                          std::max(em(2.6F), Gui::leastTarget() + em(0.2F)));
  ImGui::BeginDisabled(!counts);
  if (chooseFrom("##neighbourhood", kNames, chosen) && counts) {
    workspace.send(cmd::ChangeRule{withCounts(rule, *counts, static_cast<Neighbourhood>(chosen))});
  }
  ImGui::EndDisabled();
  tooltip("The neighbourhood: which cells count as neighbours.");
  ImGui::SameLine();
  ImGui::TextDisabled("States");
  ImGui::SameLine();
}

}  // namespace

void RuleSection::drawRuleBox(WorkspaceLink workspace) {
  if (std::exchange(shown_, workspace->metadata().rule) != workspace->metadata().rule) {
    typed_ = workspace->metadata().rule.text();
    problem_.clear();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool edited = textBox("##rule", "B3/S23", typed_, ImGuiInputTextFlags_AutoSelectAll);
  const bool entered = ImGui::IsItemDeactivatedAfterEdit();
  tooltip(
      "Type a rule and press Enter: B36/S23, 23/36, B2-a/S12, B2/S34H, 345/2/4, R2,C0,S5-9,B7-8, "
      "a MAP string or a name. A suffix such as :T80,60 also sets the grid.");
  if (!edited && !entered) return;
  try {
    checkRuleText(typed_, workspace->ruleFolders());
    problem_.clear();
    if (!entered) return;
    workspace.send(cmd::EnterRule{typed_});
    shown_.reset();
  } catch (const InputError& error) {
    problem_ = asSentence(error.what());
  }
}

void RuleSection::drawStates(WorkspaceLink workspace) {
  const Rule rule = workspace->metadata().rule;
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::BeginDisabled(fileOf(rule) != nullptr || rule.marks() != Marks::None);
  const bool isTyped = states_.draw(
      "##states",
      "With more than two, a cell that dies fades through the others, and cannot be born "
      "meanwhile.");
  ImGui::EndDisabled();
  if (isTyped) {
    workspace.send(cmd::ChangeRule{withStates(rule, static_cast<int>(*states_.value()))});
  }
  if (!ImGui::IsItemActive()) states_.type(std::to_string(rule.states()));
}

/// Draws the rule's description, or the mistake in its text. It takes at least two lines, so that
/// the controls below do not move under the pointer.
void RuleSection::drawRemark(const Rule& rule) const {
  const UsingFace face(Face::Small);
  const ImVec2 top = ImGui::GetCursorPos();
  ImGui::BeginGroup();
  ImGui::Dummy({0, em(2)});
  ImGui::SetCursorPos(top);
  const NamedRule* named = findNamedRule(rule);
  if (!problem_.empty()) {
    wrappedText(problem_, errorColour());
    nameControl(problem_);
  } else {
    hint(named != nullptr ? named->description : "A rule of your own.");
  }
  ImGui::EndGroup();
}

void RuleSection::draw(WorkspaceLink workspace) {
  const Rule& rule = workspace->metadata().rule;
  heading("Rule");
  drawNamedRules(workspace);
  // A rule in Hensel's letters, or a range rule, may need a line of its own.
  constexpr std::size_t kLongestBeside = 16;
  const std::optional<Counts> counts = rule.counts();
  if (counts || rule.text().size() <= kLongestBeside) ImGui::SameLine();
  drawRuleBox(workspace);
  if (counts) {
    drawToggles(workspace, *counts, &Counts::birth);
    drawToggles(workspace, *counts, &Counts::survival);
  } else if (rule.isRanged()) {
    drawRangeControls(workspace, rangeDraft_);
  } else {
    hint(fileOf(rule) != nullptr
             ? "This rule comes from a rule file, which says what each state does."
             : "In this rule it matters where the neighbours are, not only how many.");
  }
  drawRemark(rule);
  if (!fold("Neighbours, states and history")) return;
  if (rule.isRanged()) {
    fieldName("States");
  } else {
    drawNeighbourhood(workspace, counts);
  }
  drawStates(workspace);
  bool hasMarks = rule.marks() != Marks::None;
  if (canHaveMarks(rule) && checkbox("Show history", hasMarks,
                                     "Marks every cell that has been alive, which shows how far a "
                                     "reaction reaches. It is LifeHistory.")) {
    workspace.send(cmd::ShowHistory{hasMarks});
  }
}

}  // namespace lifescope
