#include "window/canvas/panes.h"

#include <GLFW/glfw3.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "app/commands/comparing.h"
#include "app/commands/tabs.h"
#include "life/core/count_text.h"
#include "life/picture/paint/difference_marks.h"
#include "life/rules/named_rules.h"
#include "window/actions/buttons.h"
#include "window/bands/tab_strip.h"
#include "window/canvas/labels.h"
#include "window/widgets/containers.h"
#include "window/widgets/lists.h"

namespace lifescope {
namespace {

float captionHeight() { return std::max(em(1.75F), Gui::leastTarget()); }
float verdictHeight() { return ImGui::GetFrameHeight() + 2 * em(0.15F); }

/// The camera that both sides share, with the shape of this document's cells.
Camera cameraFor(const Workspace& workspace, const Document& document) {
  Camera camera = workspace.camera();
  camera.tiling = Tiling::of(document.metadata());
  return camera;
}

/// A rule for a side's caption. Of two long rules that begin alike, it gives the part where they
/// differ.
std::string ruleTitle(const Rule& rule, const Rule& other) {
  constexpr std::size_t kLongestAlike = 16;
  constexpr std::size_t kBeforeDifference = 8;
  const NamedRule* named = rule.marks() == Marks::None ? findNamedRule(rule) : nullptr;
  if (named != nullptr) return std::string(named->name);
  const std::string text = rule.text();
  const std::string otherText = other.text();
  const std::size_t alike = std::ranges::mismatch(text, otherText).in1 - text.begin();
  if (alike <= kLongestAlike || fileOf(rule) != nullptr) return excerpt(text);
  return "…" + excerpt(text.substr(alike - kBeforeDifference));
}

/// What tells one side from the other: its rule or its engine where they differ, or else its name.
std::string sideTitle(const Document& own, const Document& other) {
  const bool hasOwnRule = own.metadata().rule != other.metadata().rule;
  const EngineType& engine = own.world().factory().type;
  const bool hasOwnEngine = engine != other.world().factory().type;
  const std::string rule = ruleTitle(own.metadata().rule, other.metadata().rule);
  if (hasOwnRule && hasOwnEngine) return fmt::format("{}, {} engine", rule, engine.title);
  if (hasOwnEngine) return fmt::format("{} engine", capitalised(engine.title));
  return hasOwnRule ? rule : tabTitle(own);
}

std::string verdictOf(const Comparison& comparison) {
  if (!comparison.isInStep()) return "Not in step";
  if (!comparison.differences()) return "Zoom in to compare";
  const std::uint64_t count = comparison.differences()->count;
  const std::string_view where = comparison.comparesOnlyView() ? " in view" : "";
  if (count == 0) return fmt::format("No cell{} differs", where);
  return fmt::format(fmt::runtime(count == 1 ? "{} cell{} differs" : "{} cells{} differ"),
                     withCommas(count), where);
}

void drawVerdict(const ActionTarget& target, ImVec2 from, ImVec2 to) {
  const Comparison& comparison = *target.workspace->session().comparison();
  beginBand("comparison", from, to, {em(0.6F), em(0.15F)});
  const bool differs = comparison.differences() && comparison.differences()->count > 0;
  const std::string verdict = verdictOf(comparison);
  ImGui::AlignTextToFramePadding();
  {
    const UsingFace face(Face::Strong);
    const bool agrees = comparison.differences() && !differs;
    ImGui::TextColored(agrees ? goodColour() : ImGui::GetStyleColorVec4(ImGuiCol_Text), "%s",
                       verdict.c_str());
    nameControl(verdict);
  }
  // The buttons keep their places while the count changes, and the first give way if room is short.
  constexpr std::array kButtons{"Show the differences", "Mark the differences", "Copy across",
                                "Show this tab alone"};
  const auto widthOf = [](std::string_view name) {
    const std::string label(actionNamed(name).button.label);
    return std::max(ImGui::CalcTextSize(label.c_str(), nullptr, true).x + em(1.2F),
                    ImGui::GetFrameHeight());
  };
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  float x = to.x - from.x - em(0.6F) + gap;
  for (const char* name : kButtons) x -= widthOf(name) + gap;
  for (const char* name : kButtons) {
    const float left = std::exchange(x, x + widthOf(name) + gap);
    if (left < em(9) && name != kButtons.back()) continue;
    ImGui::SameLine();
    ImGui::SetCursorPosX(left);
    drawButton(target, name, widthOf(name));
  }
  ImGui::End();
}

/// A few differing cells would be lost in a soup, so they get a ring.
void ringDifferences(const CellPainter& painter, const Rect& cells, ImU32 colour) {
  const float reach = painter.cellSize() * static_cast<float>(glm::length(extentOf(cells.size())));
  if (cells.empty() || reach > em(2.5F)) return;
  painter.list().AddCircle(painter.at(middleOf(cells)), reach / 2 + em(0.9F), colour, 48,
                           em(0.12F));
}

}  // namespace

bool Panes::layOut(const Workspace& workspace, const CanvasArea& whole) {
  const Comparison* comparison = workspace.session().comparison();
  const std::size_t before = std::exchange(count_, comparison != nullptr ? 2 : 1);
  shown_ = comparison != nullptr ? comparison->leadingSide() : 0;
  whole_ = areas_[0] = areas_[1] = whole;
  if (comparison == nullptr) return before != count_;
  const float gap = em(0.3F);
  const float width = whole.to.x - whole.from.x;
  const float height = whole.to.y - whole.from.y - verdictHeight();
  // Side by side is what the eye compares best, so one goes above the other only in a tall room.
  const bool isStacked = width < 0.9F * height;
  const ImVec2 size{std::max(isStacked ? width : std::floor((width - gap) / 2), 1.0F),
                    std::max(std::floor(isStacked ? height / 2 : height) - captionHeight(), 1.0F)};
  if (isStacked) {
    areas_[1].from.y += size.y + captionHeight();
  } else {
    areas_[1].from.x += size.x + gap;
  }
  for (CanvasArea& area : areas_) area.to = {area.from.x + size.x, area.from.y + size.y};
  return before != count_;
}

const CanvasArea& Panes::aim(WorkspaceLink workspace, const InputEvent& event, bool isFree,
                             bool isDragging) {
  const Session& session = workspace->session();
  const Comparison* comparison = session.comparison();
  if (comparison == nullptr || count_ == 1) return first();
  if (isDragging) return areas_.at(aimed_);
  aimed_ = event.pointer.x >= areas_[1].from.x && event.pointer.y >= areas_[1].from.y ? 1 : 0;
  const CanvasArea& area = areas_.at(aimed_);
  const std::optional<FloatingCells>& floating = workspace->editor().floating;
  const bool clicks = event.kind == InputEvent::Kind::Button && event.action == GLFW_PRESS &&
                      event.code == GLFW_MOUSE_BUTTON_LEFT;
  const bool carries = event.kind == InputEvent::Kind::Move && floating &&
                       floating->followsPointer && !workspace->hasCommands();
  if (isFree && area.contains(event.pointer) && aimed_ != comparison->leadingSide() &&
      (clicks || carries)) {
    workspace.send(cmd::ShowTab{session.indexOf(comparison->side(aimed_))});
  }
  return area;
}

void Panes::update(const Workspace& workspace, Patience patience) {
  const Comparison* comparison = workspace.session().comparison();
  if (count_ == 1) second_.reset();
  if (count_ == 2 && !second_) {
    second_.emplace(compiler_, Renderer::Target::Window).neverWaitForShaders();
  }
  for (std::size_t pane = 0; pane < count_; ++pane) {
    const bool isPair = comparison != nullptr && count_ == 2;
    const Document& document = isPair ? comparison->side(pane) : workspace.document();
    const std::optional<FloatingCells>& floating = document.editor.floating;
    const bool marks = isPair && workspace.settings().marksDifferences;
    rendererOf(pane).update(document.world(), cameraFor(workspace, document),
                            workspace.document().presentation.styled(workspace.settings().style),
                            patience, floating ? floating->source : Rect{});
    rendererOf(pane).markDifferences(marks ? comparison->differences() : nullptr, pane);
  }
  first_.neverWaitForShaders();  // Only the first frame waits, so that it has cells to show.
}

void Panes::drawCells() {
  for (std::size_t pane = 0; pane < count_; ++pane) {
    const CanvasArea& area = areas_.at(pane);
    rendererOf(pane).drawToWindow(
        {std::lround(area.from.x * area.pixelsPerUnit),
         std::lround((ImGui::GetIO().DisplaySize.y - area.to.y) * area.pixelsPerUnit)});
  }
}

void Panes::drawCaption(WorkspaceLink workspace, std::size_t pane) const {
  const Session& session = workspace->session();
  const Document& document = session.comparison()->side(pane);
  const CanvasArea& area = areas_.at(pane);
  const ImVec2 from{area.from.x, area.to.y};
  const ImVec2 to{area.to.x, area.to.y + captionHeight()};
  const std::string id = fmt::format("side {}", pane + 1);
  beginBand(id.c_str(), from, to, {0, 0});
  if (ImGui::InvisibleButton("##side", {to.x - from.x, to.y - from.y})) {
    workspace.send(cmd::ShowTab{session.indexOf(document)});
  }
  nameControl(id, true, pane == shown_);
  tooltip(pane == shown_ ? "The panel and the keys act on this side."
                         : "Click to have the panel and the keys act on this side.");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (pane == shown_) {
    list.AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_Button));
    list.AddRectFilled(from, {to.x, from.y + em(0.15F)}, ImGui::GetColorU32(ImGuiCol_CheckMark));
  }
  const float middle = std::floor((from.y + to.y + em(0.15F)) / 2);
  list.AddRectFilled({from.x + em(0.6F), middle - em(0.33F)},
                     {from.x + em(1.27F), middle + em(0.33F)},
                     packed(colourOfSide(pane, *workspace->settings().style.theme)), em(0.13F));
  const std::string title =
      shortened(sideTitle(document, session.comparison()->side(1 - pane)), to.x - from.x - em(2));
  const float titleStart = from.x + em(1.7F);
  const float titleEnd = titleStart + ImGui::CalcTextSize(title.c_str()).x + em(1);
  Gui::requireGlyphs(title);
  nameState("side titled " + title);
  list.AddText({titleStart, middle - em(0.55F)},
               ImGui::GetColorU32(pane == shown_ ? ImGuiCol_Text : ImGuiCol_TextDisabled),
               title.c_str());
  {
    const UsingFace face(Face::Small);
    const Summary counts = document.world().lastSummary();
    const std::string cells = countOf(counts.population, "cell");
    for (const std::string& words :
         {fmt::format("Generation {}    {}", withCommas(document.world().generation()), cells),
          cells}) {
      const float x = to.x - em(0.7F) - ImGui::CalcTextSize(words.c_str()).x;
      if (x < titleEnd) continue;
      list.AddText({x, middle - em(0.55F)}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                   words.c_str());
      break;
    }
  }
  ImGui::End();
}

void Panes::drawComparison(const ActionTarget& target, std::optional<Point> hovered) const {
  const Workspace& workspace = *target.workspace;
  const Comparison* comparison = workspace.session().comparison();
  if (comparison == nullptr || count_ == 1) return;
  const Theme& theme = *workspace.settings().style.theme;
  for (std::size_t pane = 0; pane < count_; ++pane) {
    const Document& document = comparison->side(pane);
    const Camera camera = cameraFor(workspace, document);
    const CellPainter painter(camera, areas_.at(pane));
    if (pane != shown_) {
      drawEdges(document.metadata().topology, camera, theme, painter);
      drawLabels(*ImGui::GetBackgroundDrawList(), workspace, document, areas_.at(pane));
      if (hovered && workspace.editor().tool != Tool::Move) {
        painter.outline(Rect::cell(*hovered), packed(theme.alive, 0.55F), 1);
      }
    }
    if (workspace.settings().marksDifferences && comparison->differences()) {
      ringDifferences(painter, comparison->differences()->bounds,
                      packed(colourOfSide(pane, theme)));
    }
  }
  for (std::size_t pane = 0; pane < count_; ++pane) drawCaption(target.workspace, pane);
  // Without a line between them, two planes look like one. Stacked panes have a caption there.
  if (areas_[1].from.x > first().to.x) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({first().to.x, first().from.y},
                                                  {areas_[1].from.x, first().to.y},
                                                  ImGui::GetColorU32(ImGuiCol_ButtonHovered));
  }
  drawVerdict(target, {whole_.from.x, whole_.to.y - verdictHeight()}, whole_.to);
}

void drawCompareMenu(const ActionTarget& target, const char* id, float width) {
  if (!beginMenuButton(id, "Two worlds in step, with their differences marked", width)) return;
  for (const Action& action : actions()) {
    if (action.button.places != "compare") continue;
    if (listItem(action.button.label, false)) action.perform(target);
    tooltip(tipOf(target, action.name));
  }
  const Session& session = target.workspace->session();
  if (session.documents.size() > 1) ImGui::Separator();
  for (std::size_t i = 0; i < session.documents.size(); ++i) {
    if (i == session.shown) continue;
    ImGui::PushID(static_cast<int>(i));
    const std::string words =
        fmt::format("With tab {}: {}", i + 1, tabTitle(*session.documents[i]));
    Gui::requireGlyphs(words);
    if (listItem(words, false)) target.workspace.send(cmd::CompareWithTab{i});
    ImGui::PopID();
  }
  ImGui::EndPopup();
}

}  // namespace lifescope
