#include <fmt/format.h>

#include <cmath>

#include "app/commands/study.h"
#include "app/commands/world.h"
#include "life/core/text.h"
#include "window/actions/buttons.h"
#include "window/canvas/panes.h"
#include "window/panel/tabs.h"
#include "window/widgets/lists.h"
#include "window/widgets/widgets.h"

namespace lifescope {
namespace {

/// In the order of `Edge`.
constexpr std::array<std::array<const char*, 2>, 6> kEdgeTexts{{
    {"Torus", "What leaves one side comes back on the opposite one."},
    {"Dead edges", "Nothing lives beyond the edges."},
    {"Infinite plane", "There are no edges. It takes memory only where cells live."},
    {"Klein bottle", "Like a torus, but one pair of edges joins mirrored."},
    {"Cross-surface", "Both pairs of edges join mirrored."},
    {"Sphere", "The top joins the left, and the right joins the bottom. The grid is square."},
}};

void drawSizePresets(WorkspaceLink workspace) {
  if (!beginList("##presets", "", ImGuiComboFlags_NoPreview)) return;
  const EngineFactory& factory = workspace->world().factory();
  const Rule& rule = workspace->metadata().rule;
  // A new soup or a step back is made beside the old grid.
  const Coord largest = factory.largestSquare(rule, 2);
  for (const Coord side : std::to_array<Coord>(
           {10, 25, 50, 100, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, largest})) {
    if (side > largest || side == 0) continue;
    const Size size{side, side};
    if (listItem(fmt::format("{0} × {0}", withCommas(side)),
                 size == workspace->metadata().topology.size)) {
      workspace.send(cmd::Resize{size});
    }
    ImGui::SameLine(em(10));
    ImGui::TextDisabled("%s", bytesText(factory.bytesFor(EngineSetup::torus(rule, size))).c_str());
    if (side == largest) break;
  }
  ImGui::EndCombo();
}

}  // namespace

void WorldTab::drawSoupSection(WorkspaceLink workspace, Layout& layout) {
  heading("Soup");
  auto percent = static_cast<float>(100 * workspace->settings().density);
  fieldName("Density");
  if (slider("##density", percent, 0, 100, percent < 1 ? "%.2f%%" : "%.1f%%",
             ImGuiSliderFlags_AlwaysClamp)) {
    workspace.set(&Settings::density, std::round(percent * 100.0) / 10'000);
  }
  tooltip("The share of cells that a fill brings to life. Ctrl+click to type it.");
  fieldName("Seed");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(6));
  SoupOptions soup = workspace->editor().soup;
  seed_.follow(soup.seed);
  const bool isTyped =
      seed_.draw("##seed", "The same seed, size and density give the same soup on every machine.");
  if (isTyped) soup = {*seed_.value(), true, soup.size};
  ImGui::SameLine();
  if (!Gui::isForFingers()) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
  if (checkbox("Keep", soup.keepsSeed, "Use this seed for the next fill, and not a new one.") ||
      isTyped) {
    workspace.send(cmd::SetSoupOptions{soup});
  }
  drawButtons({workspace, layout}, "soup", 2);
}

void WorldTab::drawGridSection(WorkspaceLink workspace) {
  const Topology& topology = workspace->metadata().topology;
  SoupOptions soup = workspace->editor().soup;
  width_.follow(soup.size.width);
  height_.follow(soup.size.height);
  heading("Grid");
  fieldName("Edges");
  if (beginList("##edge", kEdgeTexts.at(static_cast<std::size_t>(topology.edge))[0])) {
    for (const Edge edge : kEdges) {
      const auto& [name, meaning] = kEdgeTexts.at(static_cast<std::size_t>(edge));
      if (listItem(name, edge == topology.edge)) {
        workspace.send(cmd::ChangeEdge{edge});
      }
      tooltip(meaning);
    }
    ImGui::EndCombo();
  }
  tooltip(kEdgeTexts.at(static_cast<std::size_t>(topology.edge))[1]);

  fieldName("Size");
  // Where the line is short, the boxes keep room for four digits, and Resize goes below them.
  const ImGuiStyle& style = ImGui::GetStyle();
  const float least =
      std::max(ImGui::CalcTextSize("0000").x + 2 * style.FramePadding.x, Gui::leastTarget());
  const float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
  const bool isOneLine = room - em(5.5F) >= 2 * least;
  const float width =
      std::max((room - (isOneLine ? em(5.5F) : 2 * style.ItemSpacing.x)) / 2, Gui::leastTarget());
  ImGui::SetNextItemWidth(width);
  bool isTyped = width_.draw("##width", "Width in cells");
  bool entered = wasEntered();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  isTyped = height_.draw("##height", "Height in cells") || isTyped;
  entered = entered || wasEntered();
  ImGui::SameLine();
  drawSizePresets(workspace);
  tooltip("Common sizes, each with its memory");
  if (isOneLine) ImGui::SameLine();
  const bool isSize = width_.value() && height_.value();
  soup.size = {width_.value().value_or(soup.size.width),
               height_.value().value_or(soup.size.height)};
  if (rowButton(0, 1, "Resize", "Change the grid to this size, keeping the cells",
                {.enabled = isSize && soup.size != topology.size}) ||
      (entered && isSize)) {
    workspace.send(cmd::Resize{soup.size});
  }
  if (!topology.isBounded()) {
    if (isTyped && isSize) workspace.send(cmd::SetSoupOptions{soup});
    hint(
        "This grid has no end. Random fill uses the size above, and Resize makes it a grid of that "
        "size.");
  }
  if (topology.edge != Edge::Grow && (!topology.isBounded() || topology.shift != Point{})) {
    hint("In Golly's notation " + topologySuffix(topology));
  }
}

void WorldTab::drawEngineSection(WorkspaceLink workspace, Layout& layout) {
  constexpr int kInRow = 3;
  const std::vector<EngineType> types = workspace->engines().types();
  const auto count = static_cast<int>(types.size());
  for (int i = 0; i < count; ++i) {
    const EngineType& type = types[i];
    if (rowButton(i % kInRow, std::min(kInRow, count - i / kInRow * kInRow),
                  capitalised(type.title), type.description,
                  {.highlighted = workspace->world().factory().type == type})) {
      workspace.send(cmd::ChangeEngine{type});
    }
  }
  const Study& study = workspace->study();
  bool verifying = study.liveVerifier.has_value();
  ImGui::BeginDisabled(verifying && study.mustVerify);
  if (checkbox("Verify while running", verifying,
               "A second engine follows along. If a cell differs, the run pauses and the camera "
               "goes there.")) {
    workspace.send(cmd::SetLiveVerifying{verifying});
  }
  ImGui::EndDisabled();
  if (study.liveVerifier) {
    hint(fmt::format("{} generations match the {} engine.",
                     withCommas(study.liveVerifier->checked()), study.liveVerifier->judge().title));
  }
  fieldName("Generations to verify");
  verifyGenerations_.draw("##verified", "For the Verify button");
  layout.verifyGenerations = verifyGenerations_.value();
}

void WorldTab::draw(WorkspaceLink workspace, Layout& layout) {
  rule_.draw(workspace);
  drawButton({workspace, layout}, "Explore rules", shareOfLine(2));
  ImGui::SameLine();
  drawCompareMenu({workspace, layout}, "Side by side…", shareOfLine(1));
  drawSoupSection(workspace, layout);
  drawGridSection(workspace);
  if (!fold("Engine and verifying")) return;
  const bool hasJustOpened = ImGui::IsItemToggledOpen();
  drawEngineSection(workspace, layout);
  if (hasJustOpened) ImGui::SetScrollHereY(1);
}

}  // namespace lifescope
