#include "window/bands/explorer_band.h"

#include <cmath>
#include <numbers>

#include "app/commands/comparing.h"
#include "app/commands/exploring.h"
#include "life/rules/named_rules.h"
#include "window/actions/buttons.h"
#include "window/bands/transition_chart.h"
#include "window/widgets/containers.h"
#include "window/widgets/lists.h"

namespace lifescope {
namespace {

using ExplorerPage = ExplorerChoices::Page;

void drawStar(ImVec2 middle, float radius, ImU32 colour, bool isFilled) {
  std::array<ImVec2, 10> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 5;
    const float reach = i % 2 == 0 ? radius : 0.45F * radius;
    corners.at(i) = {middle.x + reach * std::sin(angle), middle.y - reach * std::cos(angle)};
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // ImGui fills only convex shapes, so the star is a pentagon and five points.
  if (isFilled) {
    const std::array inner{corners[1], corners[3], corners[5], corners[7], corners[9]};
    list.AddConvexPolyFilled(inner.data(), inner.size(), colour);
    for (std::size_t tip = 0; tip < corners.size(); tip += 2) {
      list.AddTriangleFilled(corners.at((tip + 9) % 10), corners.at(tip), corners.at(tip + 1),
                             colour);
    }
    list.AddPolyline(inner.data(), inner.size(), colour, ImDrawFlags_Closed, 1.5F);
  }
  list.AddPolyline(corners.data(), corners.size(), colour, ImDrawFlags_Closed, em(0.07F));
}

bool isFavourite(const Settings& settings, const Rule& rule) {
  return !settings.favouriteRules.empty() &&
         std::ranges::count(settings.favouriteRules, rule.text()) > 0;
}

std::string_view nameOfRule(const Rule& rule) {
  const NamedRule* named = findNamedRule(rule);
  return named != nullptr && named->name != rule.text() ? named->name : "";
}

void drawExplorerTitle(const ActionTarget& target) {
  const Rule rule = target.workspace->metadata().rule;
  const float side = ImGui::GetFrameHeight() + em(0.2F);
  const float buttons = 4 * (side + ImGui::GetStyle().ItemSpacing.x);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const std::string_view name = nameOfRule(rule);
  {
    const UsingFace face(Face::Large);
    text("Rules");
  }
  ImGui::SameLine();
  ImGui::SetCursorPosX(right - buttons + ImGui::GetStyle().ItemSpacing.x);
  for (const char* action : {"The rule tried before", "The rule tried after", "Favourite rule"}) {
    drawButton(target, action, side);
    ImGui::SameLine();
  }
  const bool isKept = isFavourite(target.workspace->settings(), rule);
  drawStar({(ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2,
            (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2 + 1},
           em(0.53F),
           isKept ? ImGui::GetColorU32(warningColour()) : ImGui::GetColorU32(ImGuiCol_Text),
           isKept);
  if (button("×##close explorer", "Close the rule explorer", {.width = side})) {
    target.workspace.send(cmd::ToggleExplorer{});
  }
  // One line whatever the rule, so that the buttons below stay under the pointer.
  const std::string whole = rule.text();
  {
    const UsingFace face(Face::Strong);
    text(shortened(whole, ImGui::GetContentRegionAvail().x));
  }
  nameControl("rule " + whole);
  tooltip(whole);
  if (name.empty()) return;
  ImGui::SameLine(0, em(0.7F));
  ImGui::TextDisabled("%s", std::string(name).c_str());
}

void drawPickers(const ActionTarget& target, ExplorerChoices& choices) {
  drawButton(target, "A random rule", shareOfLine(3));
  ImGui::SameLine();
  auto family = static_cast<std::size_t>(choices.family);
  ImGui::SetNextItemWidth(shareOfLine(2));
  chooseFrom("##family", kRandomFamilyNames, family);
  tooltip("The family that Random picks from");
  choices.family = static_cast<RandomFamily>(family);
  ImGui::SameLine();
  drawButton(target, "A neighbouring rule", shareOfLine(1));
  checkbox("Start over with each rule", choices.startsOver,
           "The cells go back to how they were opened or last edited, and run. Without it, they go "
           "on from where they are.");
}

void drawSheetOptions(WorkspaceLink workspace, ExplorerChoices& choices) {
  const RuleSheet& sheet = workspace->session().explorer.sheet;
  const Rule& rule = workspace->metadata().rule;
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const UsingFace face(Face::Small);
  if (button("New soup", "The same random cells in every thumbnail")) {
    workspace.send(cmd::ThumbnailsOfSoup{});
  }
  ImGui::SameLine();
  if (button("My cells",
             "The cells in the middle of the view, or of the selection, as they are now",
             {.highlighted = !sheet.showsSoup()})) {
    workspace.send(cmd::ThumbnailsOfCells{});
  }
  if (choices.page == ExplorerPage::Neighbours && rule.counts() &&
      rule.neighbourhood() == Neighbourhood::Moore) {
    ImGui::SameLine();
    if (button("Letters",
               "Neighbours that differ in one of Hensel's letters, and not in a whole count",
               {.highlighted = choices.usesLetters})) {
      choices.usesLetters = !choices.usesLetters;
    }
  }
  const std::string generation = fmt::format("Generation {}", sheet.generation());
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < em(7.5F)) return ImGui::NewLine();
  ImGui::SetCursorPosX(right - em(7.5F));
  ImGui::TextDisabled("%s", generation.c_str());
}

std::string_view whyNoThumbnails(ExplorerPage page) {
  return page == ExplorerPage::Favourites
             ? "Press the star above to keep a rule here. Favourites come back after a restart."
             : "A rule file of many states has no neighbours. Press Random for another rule.";
}

}  // namespace

void ExplorerBand::drawCard(WorkspaceLink workspace, const Thumbnail& thumbnail, Slide& slide,
                            ImVec2 corner, float side) {
  const auto& [rule, change] = thumbnail.variant();
  const Theme& theme = *workspace->settings().style.theme;
  const bool isPresent = rule == workspace->metadata().rule;
  const std::string whole = rule.text();
  const ImVec2 end{corner.x + side, corner.y + side};
  ImGui::SetCursorScreenPos(corner);
  if (ImGui::InvisibleButton("##card", {side, side})) workspace.send(cmd::TryRule{rule});
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    workspace.send(cmd::CompareWithCopy{cmd::CompareWithCopy::Change::Rule, rule});
  }
  nameControl("try " + whole, true, isPresent);
  const bool isHovered = ImGui::IsItemHovered();
  tooltip(whole + "\nClick to take it. A right click shows it beside this one.");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, end, packed(theme.dead), em(0.3F));
  if (const World* world = thumbnail.world()) {
    const Size cells = world->metadata().topology.size;
    if (!slide.texture || slide.texture->size() != cells) slide.texture.emplace(gl::kRgba8, cells);
    if (slide.revision != world->revision() || slide.theme != &theme) {
      slide.texture->upload(Rect::at({}, cells), thumbnail.pixels(theme).data());
      slide.revision = world->revision();
      slide.theme = &theme;
    }
    // Each cell takes whole pixels, and what then does not fit is cut off.
    const float pixels = std::round(side * ImGui::GetIO().DisplayFramebufferScale.x);
    const auto width = static_cast<float>(cells.width);
    const float share = pixels / std::ceil(pixels / width) / width;
    const float first = std::floor((1 - share) / 2 * width) / width;
    list.AddImageRounded(compat::textureId(slide.texture->id()), corner, end, {first, first},
                         {first + share, first + share}, IM_COL32_WHITE, em(0.3F));
  }
  if (isPresent || isHovered) {
    list.AddRect(corner, end,
                 isPresent ? ImGui::GetColorU32(ImGuiCol_CheckMark) : packed(theme.alive, 0.7F),
                 em(0.3F), 0, isPresent ? em(0.13F) : 1);
  }
  if (isFavourite(workspace->settings(), rule)) {
    const ImVec2 middle{end.x - em(0.9F), corner.y + em(0.9F)};
    list.AddCircleFilled(middle, em(0.65F), packed(theme.dead, 0.9F));
    drawStar(middle, em(0.4F), ImGui::GetColorU32(warningColour()), true);
  }

  const UsingFace face(Face::Small);
  const std::string title = shortened(change.empty() ? whole : change, side);
  const std::string name(nameOfRule(rule));
  const float y = end.y + em(0.3F);
  list.AddText({corner.x, y}, ImGui::GetColorU32(ImGuiCol_Text), title.c_str());
  const float x = end.x - ImGui::CalcTextSize(name.c_str()).x;
  if (x > corner.x + ImGui::CalcTextSize(title.c_str()).x + em(0.5F)) {
    list.AddText({x, y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), name.c_str());
  }
}

void ExplorerBand::drawSheet(WorkspaceLink workspace) {
  const std::vector<Thumbnail>& thumbnails = workspace->session().explorer.sheet.thumbnails();
  const float gap = em(0.5F);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(static_cast<int>(room / em(9.6F)), room > em(16) ? 3 : 1);
  const float side = std::max(std::floor(room / static_cast<float>(columns) - gap), 1.0F);
  const float pitch = side + em(1.7F);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float top = ImGui::GetWindowPos().y - first.y;
  const auto cardAt = [&](float row) {
    return std::min(static_cast<std::size_t>(std::max(row, 0.0F)) * columns, thumbnails.size());
  };
  firstInView_ = cardAt(std::floor(top / pitch));
  slides_.resize(cardAt(std::ceil((top + ImGui::GetWindowHeight()) / pitch)) - firstInView_);
  for (std::size_t i = firstInView_; i < firstInView_ + slides_.size(); ++i) {
    const std::size_t row = i / columns;
    ImGui::PushID(static_cast<int>(i));
    drawCard(workspace, thumbnails[i], slides_[i - firstInView_],
             {first.x + static_cast<float>(i % columns) * (side + gap),
              first.y + static_cast<float>(row) * pitch},
             side);
    ImGui::PopID();
  }
  ImGui::SetCursorScreenPos(first);
  ImGui::Dummy({1, static_cast<float>(ceilDiv(std::ssize(thumbnails), columns)) * pitch});
}

void ExplorerBand::drawPage(const ActionTarget& target) {
  const RuleExplorer& explorer = target.workspace->session().explorer;
  const bool isChart = explorer.choices.page == ExplorerPage::Transitions;
  if (!isChart && !explorer.sheet.thumbnails().empty()) return drawSheet(target.workspace);
  slides_.clear();
  if (isChart) return drawTransitionChart(target);
  hint(whyNoThumbnails(explorer.choices.page));
}

void ExplorerBand::draw(const ActionTarget& target, ImVec2 from, ImVec2 to) {
  constexpr std::array kPageNames{"Neighbours", "Transitions", "Favourites", "Tried"};
  const WorkspaceLink workspace = target.workspace;
  const RuleExplorer& explorer = workspace->session().explorer;
  if (!explorer.isOpen() || workspace->study().findings.census || to.x <= from.x ||
      to.y <= from.y) {
    slides_.clear();
    return workspace.send(cmd::ViewThumbnails{});
  }
  beginBand("explorer", from, to, {em(0.8F), em(0.8F)});
  // In a low band the controls scroll away with the page.
  const bool isLow = to.y - from.y < 16 * ImGui::GetFrameHeightWithSpacing();
  ExplorerChoices choices = explorer.choices;
  drawExplorerTitle(target);
  drawPickers(target, choices);
  const auto page = static_cast<std::size_t>(choices.page);
  const auto pressed = tabBar(kPageNames, page, ImGui::GetFrameHeight() + em(0.25F));
  if (choices.page != ExplorerPage::Transitions) drawSheetOptions(workspace, choices);
  if (!isLow) {
    ImGui::BeginChild(kPageNames.at(page), {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  }
  drawPage(target);
  if (!isLow) ImGui::EndChild();
  ImGui::End();
  choices.page = static_cast<ExplorerPage>(pressed.value_or(page));
  workspace.send(cmd::ChooseInExplorer{choices});
  workspace.send(cmd::ViewThumbnails{firstInView_, slides_.size()});
}

}  // namespace lifescope
