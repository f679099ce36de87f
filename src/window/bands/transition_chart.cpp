#include "window/bands/transition_chart.h"

#include <cmath>

#include "app/commands/exploring.h"
#include "life/core/count_text.h"
#include "window/actions/buttons.h"

namespace lifescope {
namespace {

/// What a pattern's range says of a transition.
enum class Need { Free, Must, MustNot };

Need needOf(const Transition& transition, const Rule& rule,
            const std::optional<FoundRange>& found) {
  if (!found || found->range.least.neighbourhood() != rule.neighbourhood()) return Need::Free;
  if (transition.isWhollyIn(found->range.least.lifeLikeBase()->table())) return Need::Must;
  return transition.isPartlyIn(found->range.greatest.lifeLikeBase()->table()) ? Need::Free
                                                                              : Need::MustNot;
}

ImU32 colourOfNeed(Need need) {
  return ImGui::GetColorU32(need == Need::Must ? goodColour() : errorColour());
}

/// Draws a cell and its neighbours. Six neighbours stand in a ring.
void drawArrangement(const Transition& transition, Neighbourhood around, ImVec2 middle, float pitch,
                     ImU32 ink) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 faint = (ink & ~IM_COL32_A_MASK) | 0x28U << IM_COL32_A_SHIFT;
  forEachPoint(kAround, [&](Point offset) {
    const unsigned bit = configurationBit(offset);
    if (((neighbourBits(around) | kCentreBit) & bit) == 0) return;
    const auto x = static_cast<float>(offset.x);
    const auto y = static_cast<float>(offset.y);
    const bool isAlive = (transition.example & bit) != 0;
    const bool isHexagonal = around == Neighbourhood::Hexagonal;
    const ImVec2 at{middle.x + pitch * (isHexagonal ? x - y / 2 : x),
                    middle.y + pitch * (isHexagonal ? 0.87F * y : y)};
    if (bit == kCentreBit) {
      // The cell whose fate it is: a dot if it is alive, and a ring if it is to be born.
      isAlive ? list.AddCircleFilled(at, pitch * 0.3F, ink)
              : list.AddCircle(at, pitch * 0.27F, ink);
    } else if (isHexagonal) {
      list.AddCircleFilled(at, pitch * 0.45F, isAlive ? ink : faint);
    } else {
      const ImVec2 from{std::round(at.x - (pitch - 1) / 2), std::round(at.y - (pitch - 1) / 2)};
      list.AddRectFilled(from, {from.x + pitch - 1, from.y + pitch - 1}, isAlive ? ink : faint);
    }
  });
}

std::string meaningOf(const Transition& transition, Need need) {
  const std::string_view needed = need == Need::Must      ? "\nThe pattern needs it."
                                  : need == Need::MustNot ? "\nThe pattern must do without it."
                                                          : "";
  return fmt::format("{}: {} with {}{}{}", transition.name(),
                     transition.isSurvival ? "a live cell survives" : "a dead cell is born",
                     countOf(transition.count, "live neighbour"),
                     transition.letter != 0 ? " that lie like this, turned or mirrored" : "",
                     needed);
}

/// A tile that switches a transition. It shows the count's digit, or else the arrangement with its
/// letter below.
void drawSwitch(WorkspaceLink workspace, const Transition& transition, ImVec2 from, float side) {
  const Rule& rule = workspace->metadata().rule;
  const RuleTable& table = rule.lifeLikeBase()->table();
  const bool isOn = transition.isWhollyIn(table);
  const Need need = needOf(transition, rule, workspace->session().explorer.found());
  const std::string name = transition.name();
  ImGui::SetCursorScreenPos(from);
  if (ImGui::InvisibleButton(name.c_str(), {side, side})) {
    workspace.send(cmd::SwitchTransition{transition});
  }
  if (!ImGui::IsItemVisible()) return;
  nameControl("switch " + name, true, isOn);
  const bool isHovered = ImGui::IsItemHovered();
  tooltip(meaningOf(transition, need));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 to{from.x + side, from.y + side};
  const ImVec2 middle{from.x + side / 2, from.y + side / 2};
  list.AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_Button), em(0.3F));
  if (transition.isPartlyIn(table)) {
    list.AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_CheckMark, isOn ? 1 : 0.35F),
                       em(0.3F));
  }
  if (isHovered) list.AddRect(from, to, ImGui::GetColorU32(ImGuiCol_Text, 0.7F), em(0.3F));
  const auto write = [&](const std::string& words, float y, ImU32 colour) {
    list.AddText({std::round(middle.x - ImGui::CalcTextSize(words.c_str()).x / 2), std::round(y)},
                 colour, words.c_str());
  };
  const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
  if (transition.letter == 0) {
    const UsingFace face(Face::Strong);
    write(name, middle.y - em(0.55F), isOn ? IM_COL32_WHITE : ImGui::GetColorU32(ImGuiCol_Text));
  } else {
    drawArrangement(transition, rule.neighbourhood(), middle, std::floor(side * 0.27F),
                    isOn ? IM_COL32_WHITE : dim);
    const UsingFace face(Face::Small);
    write({transition.letter}, to.y, isOn ? ImGui::GetColorU32(ImGuiCol_Text) : dim);
  }
  if (need == Need::Free) return;
  const ImVec2 dot{to.x - em(0.13F), from.y + em(0.07F)};
  list.AddCircleFilled(dot, em(0.33F), ImGui::GetColorU32(ImGuiCol_WindowBg));
  // The two kinds differ in shape too, for those who see no difference in colour.
  need == Need::Must ? list.AddCircleFilled(dot, em(0.2F), colourOfNeed(need))
                     : list.AddCircle(dot, em(0.2F), colourOfNeed(need), 0, em(0.1F));
}

/// Each count's tile is followed by those of its letters. A count starts a new line unless all of
/// them fit on this one.
void drawSwitches(WorkspaceLink workspace, bool isSurvival) {
  constexpr int kLongestRow = 14;
  const Neighbourhood around = workspace->metadata().rule.neighbourhood();
  const float gap = em(0.2F);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns =
      std::clamp(static_cast<int>(room / (ImGui::GetFrameHeight() + gap)), 1, kLongestRow);
  const float pitch = std::max(std::floor(room / static_cast<float>(columns)), gap + 1);
  const float rowHeight = pitch + em(1);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  Coord place = 0;
  for (const Transition& count : transitionsOf(around, Grain::Counts)) {
    if (count.isSurvival != isSurvival) continue;
    std::vector<const Transition*> tiles{&count};
    for (const Transition& each : transitionsOf(around, Grain::Letters)) {
      if (each.letter != 0 && each.isWhollyIn(count.configurations)) tiles.push_back(&each);
    }
    if (place % columns != 0 && place % columns + std::ssize(tiles) > columns) {
      place = ceilDiv(place, columns) * columns;
    }
    for (const Transition* tile : tiles) {
      const Coord row = place / columns;
      drawSwitch(workspace, *tile,
                 {first.x + static_cast<float>(place % columns) * pitch,
                  first.y + static_cast<float>(row) * rowHeight},
                 pitch - gap);
      ++place;
    }
  }
  ImGui::SetCursorScreenPos(first);
  ImGui::Dummy({1, static_cast<float>(ceilDiv(place, columns)) * rowHeight - em(0.6F)});
}

std::string sentenceOn(const FoundRange& found) {
  constexpr int kMostWrittenOut = 20;
  const int free = found.range.freeTransitions;
  if (free == 0) return found.subject + " meets every transition, so it has only this rule.";
  const std::string rules =
      free <= kMostWrittenOut ? withCommas(std::uint64_t{1} << free) : fmt::format("2^{}", free);
  const std::string lasting =
      found.range.generations
          ? fmt::format(", for {} generations at least", withCommas(*found.range.generations))
          : "";
  return fmt::format(
      "{} runs the same in {} rules{}. A dot marks a transition that it needs, and a "
      "ring one that it must do without.",
      found.subject, rules, lasting);
}

void drawRuleRange(const ActionTarget& target) {
  const RuleExplorer& explorer = target.workspace->session().explorer;
  if (explorer.isFindingRange()) {
    if (rowButton(0, 1, "Following the pattern… Stop##stop finding", "")) {
      target.workspace.send(cmd::ForgetRuleRange{});
    }
    return;
  }
  const std::optional<FoundRange> found = explorer.found();
  drawButton(target, "Least and greatest rule", shareOfLine(found ? 2 : 1));
  if (!found) return;
  ImGui::SameLine();
  if (button("Random between", "Another rule in which the pattern runs the same",
             {.width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() -
                       ImGui::GetStyle().ItemSpacing.x})) {
    target.workspace.send(cmd::TryAnotherRule{cmd::TryAnotherRule::Pick::InRange});
  }
  ImGui::SameLine();
  if (rowButton(0, 1, "×##forget range", "")) target.workspace.send(cmd::ForgetRuleRange{});
  for (const auto& [label, rule] :
       {std::pair{"Least", &found->range.least}, {"Greatest", &found->range.greatest}}) {
    if (button(label, "Take this rule", {.width = em(5)})) {
      target.workspace.send(cmd::TryRule{*rule});
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    wrappedText(rule->text());
    nameControl(fmt::format("{} rule {}", label, rule->text()));
  }
  hint(sentenceOn(*found));
}

}  // namespace

void drawTransitionChart(const ActionTarget& target) {
  if (target.workspace->metadata().rule.lifeLikeBase() == nullptr) {
    return hint("Only a life-like, Hensel or Generations rule has transitions to switch.");
  }
  drawRuleRange(target);
  heading("Birth");
  drawSwitches(target.workspace, false);
  heading("Survival");
  drawSwitches(target.workspace, true);
}

}  // namespace lifescope
