#include "window/bands/status_bar.h"

#include "life/core/count_text.h"
#include "life/core/text.h"
#include "life/picture/paint/difference_marks.h"
#include "window/actions/buttons.h"
#include "window/widgets/containers.h"
#include "window/widgets/control_map.h"
#include "window/widgets/gui.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

std::vector<LegendEntry> legendIn(const Workspace& workspace) {
  const Settings& settings = workspace.settings();
  const Comparison* comparison = workspace.session().comparison();
  if (comparison == nullptr || !comparison->differences() ||
      comparison->differences()->count == 0 || !settings.marksDifferences) {
    return legendOf(settings.style, workspace.metadata().rule);
  }
  const Theme& theme = *settings.style.theme;
  return {{colourOfSide(0, theme), "only in the first"},
          {colourOfSide(1, theme), "only in the second"},
          {theme.dead + (theme.alive - theme.dead) * 0.36F, "in both"}};
}

void drawLegend(const Workspace& workspace) {
  const float keptForPointer = em(20);
  for (const LegendEntry& entry : legendIn(workspace)) {
    if (ImGui::GetContentRegionAvail().x <
        keptForPointer + ImGui::CalcTextSize(entry.meaning.c_str()).x) {
      text("…");
      return ImGui::SameLine(0, em(0.9F));
    }
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, at.y + em(0.3F)}, {at.x + em(0.75F), at.y + em(1.05F)}, packed(entry.colour), 2);
    ImGui::Dummy({em(0.6F), 0});
    ImGui::SameLine();
    text(entry.meaning);
    ImGui::SameLine(0, em(0.9F));
  }
}

/// Adds words to the present line of the bar. Words that do not fit end in "…", and show whole in a
/// tooltip.
void say(const std::string& words, ImGuiCol colour = ImGuiCol_Text) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(colour));
  const std::string shown = shortened(words, ImGui::GetContentRegionAvail().x + 1);
  text(shown);
  ImGui::PopStyleColor();
  nameControl(words);
  if (shown != words) tooltip(words);
  ImGui::SameLine(0, em(1.4F));
}

/// Moves on to where something so wide ends at the right edge. False if it would not fit.
bool alignRight(float width) {
  const float spare = ImGui::GetContentRegionAvail().x - width;
  if (spare > 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
  return spare >= 0;
}

std::string placeText(const Rect& cells) {
  return fmt::format("{} × {} at x {}, y {}", withCommas(cells.width), withCommas(cells.height),
                     cells.x, cells.y);
}

void drawFloatingReadout(const FloatingCells& floating, PasteMode mode) {
  const Point offset = floating.shift - floating.homeShift;
  say(placeText(floating.place()));
  if (!floating.followsPointer) say(fmt::format("moved {}, {}", offset.x, offset.y));
  say(fmt::format("phase {}", floating.phase));
  if (mode != PasteMode::Or) {
    say(fmt::format("pastes as {}", kPasteModeNames.at(static_cast<std::size_t>(mode))));
  }
  nameState("floating");
  const std::string keys =
      fmt::format("Arrows move  ·  R X Y turn  ·  ] [ phase  ·  {} drops  ·  Esc cancels",
                  floating.followsPointer ? "a click" : "Enter");
  if (alignRight(ImGui::CalcTextSize(keys.c_str()).x)) say(keys, ImGuiCol_TextDisabled);
}

void drawPreviewLine(WorkspaceLink workspace, Layout& layout) {
  static constexpr std::array kStops{4,   8,   16,  30,  60,  90,   120,
                                     180, 240, 360, 480, 720, 1000, Settings::kLongestPreview};
  Settings settings = workspace->settings();
  const float top = ImGui::GetCursorPosY();
  ImGui::SetCursorPosY(top + ImGui::GetStyle().FramePadding.y);
  checkbox("Preview", settings.preview, tipOf({workspace, layout}, "Preview the outcome"));
  ImGui::SameLine();
  auto stop = static_cast<int>(std::ranges::lower_bound(kStops, settings.previewGenerations) -
                               kStops.begin());
  ImGui::SetCursorPosY(top);
  ImGui::SetNextItemWidth(em(11));
  if (slider("##ahead", stop, 0, kStops.size() - 1,
             fmt::format("{} generations on", settings.previewGenerations),
             ImGuiSliderFlags_NoInput)) {
    settings.previewGenerations = kStops.at(stop);
  }
  ImGui::SameLine(0, em(0.8F));
  ImGui::SetCursorPosY(top);
  ImGui::AlignTextToFramePadding();
  if (settings != workspace->settings()) workspace.send(cmd::ChangeSettings{settings});
  if (const std::optional<Preview>& preview = workspace->preview()) {
    const bool isWhole = preview->fate == Preview::Fate::ComesThrough;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          isWhole ? goodColour() : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    say(preview->text);
    ImGui::PopStyleColor();
  } else if (settings.preview && workspace->simulation().isRunning()) {
    say("Pause to see the outcome.", ImGuiCol_TextDisabled);
  }
}

std::string hintFor(const Editor& editor) {
  // In the order of `Tool`.
  constexpr std::array kHints{
      "Drag to pan, and scroll to zoom. A double click selects an object.",
      "Click to toggle a cell, or drag to draw. With Ctrl the stroke is straight.",
      "Drag from one end of the line to the other.", "Drag to kill cells.",
      "Drag a box over some cells, or double-click an object."};
  if (editor.selection.empty()) return kHints.at(static_cast<std::size_t>(editor.tool));
  return fmt::format(
      "{} to lift the selection. R, X and Y turn and flip it.",
      editor.tool == Tool::Select ? "Drag it or press an arrow key" : "Press an arrow key");
}

std::string zoomText(double scale) {
  if (scale < 1e-6) return fmt::format("1 px for {} cells", withExponent(1 / scale, 2));
  return scale >= 1 ? fmt::format("{:.3g} px a cell", scale)
                    : fmt::format("1 px for {:.{}f} cells", 1 / scale, scale > 0.1 ? 1 : 0);
}

}  // namespace

float StatusBar::height() { return em(3.45F); }

std::string StatusBar::nameOfStateAt(const Workspace& workspace, Point cell) {
  constexpr double kSecondsBetweenReads = 0.25;
  const World& world = workspace.world();
  const Rule& rule = world.metadata().rule;
  if (rule.states() == 2 || workspace.camera().scale < 2) return "";
  // A read waits for the GPU, so it is rare while the world runs.
  const bool mayRead = !workspace.simulation().isRunning() || Clock::now() >= nextRead_;
  if (mayRead && (cell != cell_ || revision_ != world.revision())) {
    state_ = world.cells().read(Rect::cell(cell)).get(cell);
    cell_ = cell;
    revision_ = world.revision();
    nextRead_ = deadlineIn(kSecondsBetweenReads);
  }
  return cell == cell_ && state_ < rule.states() ? nameOfState(rule, state_) : "";
}

void StatusBar::drawPointer(const Workspace& workspace, std::optional<Point> hovered) {
  std::string words = zoomText(workspace.camera().scale);
  if (const auto cell = hovered ? hovered : workspace.editor().cursor) {
    words = fmt::format("{}    x {}  y {}    {}", nameOfStateAt(workspace, *cell), cell->x, cell->y,
                        words);
  }
  alignRight(ImGui::CalcTextSize(words.c_str()).x);
  say(words, ImGuiCol_TextDisabled);
}

void StatusBar::draw(WorkspaceLink workspace, Layout& layout, const Canvas& canvas, ImVec2 corner,
                     const std::string& remark) {
  const float right = ImGui::GetIO().DisplaySize.x;
  const bool isNarrow = right - corner.x < em(40);
  beginBand("status", corner, {right, corner.y + height()}, {em(0.6F), em(0.15F)});
  {
    const UsingFace face(Face::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.2F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5F), em(0.2F)});
    const Editor& editor = workspace->editor();
    ImGui::AlignTextToFramePadding();
    if (corner.x == 0) {
      const Summary counts = workspace->world().lastSummary();
      say(fmt::format("Generation {}    {}", withCommas(counts.generation),
                      countOf(counts.population, "cell")));
    }
    if (editor.floating) {
      drawFloatingReadout(*editor.floating, editor.floating->modeGiven(editor.pasteMode));
      ImGui::NewLine();
      drawPreviewLine(workspace, layout);
    } else {
      if (!isNarrow) drawLegend(*workspace);
      const auto line = canvas.line();
      const Rect measured =
          line ? Rect::cell(line->first) | Rect::cell(line->second) : editor.selection;
      if (!measured.empty()) say(placeText(measured));
      if (!isNarrow) drawPointer(*workspace, canvas.hoveredCell());
      ImGui::NewLine();
      ImGui::AlignTextToFramePadding();
      say(remark.empty() ? hintFor(editor) : remark,
          remark.empty() ? ImGuiCol_TextDisabled : ImGuiCol_Text);
      if (alignRight(em(3.5F)) &&
          button("Map", "Keep the minimap in view", {em(3.5F), layout.pinsMinimap})) {
        layout.pinsMinimap = !layout.pinsMinimap;
      }
    }
    ImGui::PopStyleVar(2);
  }
  ImGui::End();
}

}  // namespace lifescope
