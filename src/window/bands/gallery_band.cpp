#include "window/bands/gallery_band.h"

#include <glm/common.hpp>

#include "app/commands/search.h"
#include "life/core/count_text.h"
#include "life/core/text.h"
#include "life/formats/apgcode.h"
#include "life/formats/pattern_io.h"
#include "window/widgets/containers.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// The object's name, or else what its code says of it.
std::string exhibitTitle(const Exhibit& exhibit) {
  if (!exhibit.name.empty()) return capitalised(exhibit.name);
  const std::string& code = exhibit.apgcode;
  if (code.starts_with("yl")) return "Linear growth";
  if (!looksLikeApgcode(code)) return "Very large object";
  const std::string number = code.substr(2, code.find('_') - 2);
  if (code[1] == 's') return fmt::format("Still life of {}", number);
  return fmt::format("{}, period {}", code[1] == 'p' ? "Oscillator" : "Spaceship", number);
}

/// How far a cycle has come in a phase, if it moved evenly.
glm::vec2 driftOf(const Cycle& cycle, int phase) {
  return glm::vec2(cycle.displacement.x, cycle.displacement.y) * static_cast<float>(phase) /
         static_cast<float>(cycle.period());
}

/// Draws one phase on a card. A ship's drift is taken out, so that it stays in the middle.
void drawPhase(const Cycle& cycle, const Rect& frame, int phase, ImVec2 corner, ImVec2 size,
               const Theme& theme) {
  const float fitting = std::min((size.x - em(0.6F)) / static_cast<float>(frame.width),
                                 (size.y - em(0.6F)) / static_cast<float>(frame.height));
  const float cell = fitting >= 2 ? std::floor(std::min(fitting, em(0.8F))) : fitting;
  const float drawn = std::max(cell >= 4 ? cell - 1 : std::ceil(cell), 1.0F);
  const glm::vec2 middle = glm::vec2(frame.x, frame.y) +
                           glm::vec2(frame.width, frame.height) / 2.0F + driftOf(cycle, phase);
  const glm::vec2 origin =
      glm::floor(glm::vec2(corner.x + size.x / 2, corner.y + size.y / 2) - middle * cell);
  for (const Cell& each : cycle.phases[phase]) {
    const glm::vec2 at = glm::floor(origin + glm::vec2(each.x, each.y) * cell);
    // A dying cell fades with its age.
    const float strength = each.state == 1 ? 1 : 1 / static_cast<float>(each.state);
    ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y}, {at.x + drawn, at.y + drawn},
                                              packed(theme.alive, strength));
  }
}

}  // namespace

const GalleryBand::Reel* GalleryBand::reelOf(const Exhibit& exhibit) {
  // A larger object, or one of a longer period, is shown standing still.
  constexpr std::size_t kMostCellsInAllPhases = 30'000;
  constexpr std::size_t kMostReels = 500;
  if (const auto found = reels_.find(exhibit.apgcode); found != reels_.end()) return &found->second;
  if (Clock::now() > reelsUntil_) return nullptr;
  if (reels_.size() == kMostReels) reels_.clear();
  Reel& reel = reels_[exhibit.apgcode];
  reel.cycle.phases.emplace_back();
  const bool isObject = looksLikeApgcode(exhibit.apgcode);
  try {
    const std::string text = isObject ? exhibit.apgcode : soupText(exhibit.soup).value_or("");
    ReadOptions options;
    options.rule = Rule(rule_);
    const Pattern pattern = readPatternText(text, "the gallery", options).wait();
    reel.cycle.phases[0] = shapeOf(pattern.cells, pattern.cells.bounds());
  } catch (const InputError&) {
    return &reel;  // Only a haul that was edited has such a code. Its card stays blank.
  }
  const Shape first = reel.cycle.phases[0];
  const auto longest = static_cast<int>(kMostCellsInAllPhases / (first.size() + 1));
  if (isObject) reel.cycle = findCycle(first, ShapeStepper(rule_), longest).value_or(reel.cycle);
  for (int phase = 0; phase < reel.cycle.period(); ++phase) {
    const glm::vec2 drift = glm::round(driftOf(reel.cycle, phase));
    reel.frame =
        reel.frame | boundsOf(reel.cycle.phases[phase])
                         .moved({-static_cast<Coord>(drift.x), -static_cast<Coord>(drift.y)});
  }
  return &reel;
}

void GalleryBand::drawCard(WorkspaceLink workspace, const Exhibit& exhibit, ImVec2 corner,
                           ImVec2 size) {
  const Theme& theme = *workspace->settings().style.theme;
  const ImVec2 picture{size.x, size.y - em(1.4F) - ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushID(exhibit.apgcode.c_str());
  ImGui::SetCursorScreenPos(corner);
  if (ImGui::InvisibleButton("##object", picture)) workspace.send(cmd::OpenExhibit{exhibit, false});
  nameControl(exhibit.apgcode);
  const ImVec2 end{corner.x + picture.x, corner.y + picture.y};
  list.AddRectFilled(corner, end, packed(theme.dead), em(0.3F));
  if (ImGui::IsItemHovered()) list.AddRect(corner, end, packed(theme.alive, 0.7F), em(0.3F));
  tooltip(fmt::format("{}\n{}\nClick to open it", exhibitTitle(exhibit), exhibit.apgcode));
  if (const Reel* reel = reelOf(exhibit); reel != nullptr && !reel->frame.empty()) {
    const auto phase = static_cast<int>(workspace->session().gallery.beat() % reel->cycle.period());
    drawPhase(reel->cycle, reel->frame, phase, corner, picture, theme);
  }

  const UsingFace face(Face::Small);
  list.PushClipRect(corner, {end.x, corner.y + size.y}, true);
  list.AddText({corner.x, end.y + em(0.3F)}, ImGui::GetColorU32(ImGuiCol_Text),
               shortened(exhibitTitle(exhibit), picture.x).c_str());
  const float lastLine = corner.y + size.y - ImGui::GetFrameHeight() - em(0.2F);
  list.AddText({corner.x, lastLine + ImGui::GetStyle().FramePadding.y},
               ImGui::GetColorU32(ImGuiCol_TextDisabled),
               ("× " + withCommas(exhibit.count)).c_str());
  list.PopClipRect();
  const float width = std::max(ImGui::CalcTextSize("Soup").x + em(1), Gui::leastTarget());
  ImGui::SetCursorScreenPos({end.x - width, lastLine});
  if (button("Soup##" + exhibit.apgcode, "Open the soup that made it\n" + exhibit.soup,
             {.width = width, .enabled = !exhibit.soup.empty()})) {
    workspace.send(cmd::OpenExhibit{exhibit, true});
  }
  ImGui::PopID();
}

void GalleryBand::drawCards(WorkspaceLink workspace) {
  constexpr double kSecondsToAim = 1.5;
  constexpr double kSecondsForReels = 0.004;
  const Gallery& gallery = workspace->session().gallery;
  const ImGuiIO& io = ImGui::GetIO();
  const bool isHovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (isHovered &&
      (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.MouseWheel != 0 || io.MouseDown[0])) {
    pointerMovedAt_ = ImGui::GetTime();
  }
  const bool isNewRule = rule_ != gallery.haul().rule;
  rule_ = gallery.haul().rule;
  if (isNewRule) reels_.clear();
  if (isNewRule || !exhibits_ || !isHovered || ImGui::GetTime() > pointerMovedAt_ + kSecondsToAim) {
    exhibits_ = gallery.exhibits();
  }
  reelsUntil_ = deadlineIn(kSecondsForReels);

  const float gap = em(0.6F);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(static_cast<int>(room / em(9.6F)), 1);
  const ImVec2 card{std::max(std::floor(room / static_cast<float>(columns) - gap), 1.0F), em(9.6F)};
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float top = ImGui::GetWindowPos().y;
  for (int i = 0; i < std::ssize(*exhibits_); ++i) {
    const int row = i / columns;
    const ImVec2 corner{first.x + static_cast<float>(i % columns) * (card.x + gap),
                        first.y + static_cast<float>(row) * (card.y + gap)};
    if (corner.y + card.y > top && corner.y < top + ImGui::GetWindowHeight()) {
      drawCard(workspace, (*exhibits_)[i], corner, card);
    }
  }
  ImGui::SetCursorScreenPos(first);
  ImGui::Dummy({1, static_cast<float>(ceilDiv(std::ssize(*exhibits_), columns)) * (card.y + gap)});
}

void GalleryBand::drawControls(WorkspaceLink workspace) {
  const Gallery& gallery = workspace->session().gallery;
  const Haul& haul = gallery.haul();
  if (ImGui::GetWindowWidth() > em(28)) {
    const UsingFace face(Face::Large);
    text("Search");
    ImGui::SameLine(0, em(1));
  }
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing() - em(6));
  if (beginList("##symmetry", fmt::format("Symmetry {}", haul.symmetry->name))) {
    for (const SoupSymmetry& symmetry : soupSymmetries()) {
      if (listItem(symmetry.name, &symmetry == haul.symmetry)) {
        workspace.send(cmd::ResumeSearch{&symmetry});
      }
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  const ButtonLook look{.width = em(6) - ImGui::GetStyle().ItemSpacing.x,
                        .enabled = !haul.isExplosive};
  if (button(gallery.isRunning() ? "Stop##search" : "Go on##search",
             "The finds are kept, also between runs", look)) {
    workspace.send(gallery.isRunning() ? Command(cmd::PauseSearch{})
                                       : Command(cmd::ResumeSearch{}));
  }
  ImGui::SameLine();
  if (button("×##close search", "Stop searching, and close the gallery",
             {.width = ImGui::GetFrameHeight()})) {
    workspace.send(cmd::CloseGallery{});
  }
  std::string state = fmt::format("{} from {} of {}", countOf(haul.objects.size(), "kind"),
                                  countOf(haul.soups.count(), "soup"), excerpt(haul.rule.text()));
  if (!haul.unsettled.empty()) {
    state += fmt::format(", {} unsettled", withCommas(haul.unsettled.size()));
  }
  if (gallery.isRunning()) {
    state += fmt::format(", {} a second",
                         withCommas(static_cast<std::uint64_t>(gallery.soupsPerSecond())));
  }
  hint(state + (haul.isExplosive ? ". The rule is explosive, so the search has stopped." : "."));
}

void GalleryBand::draw(WorkspaceLink workspace, ImVec2 from, ImVec2 to) {
  if (!workspace->session().gallery.isOpen() || workspace->study().findings.census) return;
  beginBand("gallery", from, to, {em(0.8F), em(Gui::isForFingers() ? 0.2F : 0.8F)});
  drawControls(workspace);
  if (ImGui::BeginChild("cards")) drawCards(workspace);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace lifescope
