#include <fmt/format.h>

#include <cmath>

#include "core/text.h"
#include "ui/actions.h"
#include "ui/panel.h"
#include "ui/widgets.h"

namespace lifescope {
namespace {

/// In the order of `Edge`.
constexpr std::array<std::array<const char*, 2>, 6> kEdgeTexts{{
    {"Torus", "What leaves one side comes back on the opposite one."},
    {"Dead edges", "Nothing lives beyond the edges."},
    {"Grow", "The infinite plane. It takes memory only where cells live."},
    {"Klein bottle", "Like a torus, but one pair of edges joins mirrored."},
    {"Cross-surface", "Both pairs of edges join mirrored."},
    {"Sphere", "The top joins the left, and the right joins the bottom. The grid is square."},
}};

void drawSoupSection(Desk& desk) {
  heading("Soup");
  auto percent = static_cast<float>(100 * desk.settings.density);
  fieldName("Density");
  if (ImGui::SliderFloat("##density", &percent, 0, 100, percent < 1 ? "%.2f%%" : "%.1f%%",
                         ImGuiSliderFlags_AlwaysClamp)) {
    desk.settings.density = std::round(percent * 100.0) / 10'000;
  }
  tooltip("The share of cells that a fill brings to life. Ctrl+click to type it.");
  fieldName("Seed");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(6));
  ImGui::InputScalar("##seed", ImGuiDataType_U64, &desk.forms.seed);
  if (ImGui::IsItemDeactivatedAfterEdit()) desk.forms.keepsSeed = true;
  tooltip("The same seed, size and density give the same soup on every machine.");
  ImGui::SameLine();
  ImGui::Checkbox("Keep", &desk.forms.keepsSeed);
  tooltip("Use this seed for the next fill, and not a new one.");
  if (rowButton(0, 2, "Random fill", "Replace everything with a soup (Ctrl+R)")) {
    desk.later(fillWithSoup);
  }
  if (rowButton(1, 2, "Clear", "Kill every cell (Ctrl+N)")) desk.later(clearGrid);
}

void requestSize(Desk& desk, Size size) {
  desk.later([size](Desk& later) {
    const Topology& now = later.setting().topology;
    const Coord side = std::max(size.width, size.height);
    changeGrid(later, reshaped(now, now.edge == Edge::Grow ? Edge::Torus : now.edge,
                               now.edge == Edge::Sphere ? Size{side, side} : size));
  });
}

void drawSizePresets(Desk& desk) {
  if (!beginList("##presets", "", ImGuiComboFlags_NoPreview)) return;
  const EngineFactory& factory = desk.world().factory();
  const Rule& rule = desk.setting().rule;
  // A new soup or a step back is made beside the old grid.
  const Coord largest = factory.largestSquare(rule, 2);
  for (const Coord side : std::to_array<Coord>(
           {10, 25, 50, 100, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, largest})) {
    if (side > largest || side == 0) continue;
    const Size size{side, side};
    if (ImGui::Selectable(fmt::format("{0} × {0}", withCommas(side)).c_str(),
                          size == desk.setting().topology.size)) {
      requestSize(desk, size);
    }
    ImGui::SameLine(em(10));
    ImGui::TextDisabled("%s", bytesText(factory.bytesFor(EngineSetup::torus(rule, size))).c_str());
    if (side == largest) break;
  }
  ImGui::EndCombo();
}

void drawGridSection(Desk& desk) {
  const Topology& topology = desk.setting().topology;
  Forms& forms = desk.forms;
  if (std::exchange(forms.gridShown, topology) != topology && topology.isBounded()) {
    forms.gridSize = topology.size;
  }
  heading("Grid");
  fieldName("Edges");
  if (beginList("##edge", kEdgeTexts.at(static_cast<std::size_t>(topology.edge))[0])) {
    for (const Edge edge : kEdges) {
      const auto& [name, meaning] = kEdgeTexts.at(static_cast<std::size_t>(edge));
      if (ImGui::Selectable(name, edge == topology.edge)) {
        desk.later([edge](Desk& later) { changeEdge(later, edge); });
      }
      tooltip(meaning);
    }
    ImGui::EndCombo();
  }
  tooltip(kEdgeTexts.at(static_cast<std::size_t>(topology.edge))[1]);

  fieldName("Size");
  const float width = (ImGui::GetContentRegionAvail().x - em(7.2F)) / 2;
  ImGui::SetNextItemWidth(width);
  numberBox("##width", forms.gridSize.width, 1, kMaxSide);
  bool entered = wasEntered();
  tooltip("Width in cells");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  numberBox("##height", forms.gridSize.height, 1, kMaxSide);
  entered = entered || wasEntered();
  tooltip("Height in cells");
  ImGui::SameLine();
  drawSizePresets(desk);
  tooltip("Common sizes, each with its memory");
  ImGui::SameLine();
  if (rowButton(0, 1, "Resize", "Change the grid to this size, keeping the cells",
                {.enabled = forms.gridSize != topology.size}) ||
      entered) {
    requestSize(desk, forms.gridSize);
  }
  if (!topology.isBounded()) {
    hint(
        "This grid has no end. Random fill uses the size above, and Resize makes it a grid of that "
        "size.");
  }
  if (topology.edge != Edge::Grow && (!topology.isBounded() || topology.shift != Point{})) {
    hint("In Golly's notation " + topologySuffix(topology));
  }
}

void drawEngineSection(Desk& desk) {
  constexpr std::array<std::array<const char*, 2>, 3> kEngines{
      {{"GPU", "The fragment shader"},
       {"CPU", "The processor's vector units, on all cores"},
       {"Reference", "One cell at a time: slow, and plainly right"}}};
  heading("Engine");
  for (int i = 0; i < 3; ++i) {
    const EngineKind kind = kEngineKinds.at(i);
    if (rowButton(i, 3, kEngines.at(i)[0], kEngines.at(i)[1],
                  {.highlighted = desk.world().factory().kind == kind})) {
      desk.later([kind](Desk& later) { changeEngine(later, kind); });
    }
  }
  bool verifying = desk.liveVerifier.has_value();
  ImGui::BeginDisabled(verifying && desk.mustVerify);
  if (checkbox("Verify while running", verifying,
               "A second engine follows along. If a cell differs, the run pauses and the camera "
               "goes there.")) {
    desk.later([verifying](Desk& later) { setLiveVerifying(later, verifying); });
  }
  ImGui::EndDisabled();
  if (desk.liveVerifier) {
    hint(fmt::format("{} generations match the {} engine.",
                     withCommas(desk.liveVerifier->checked()),
                     engineTitle(desk.liveVerifier->judge())));
  }
  fieldName("The Verify button runs");
  numberBox("##verified", desk.forms.verifyGenerations, 1, 1'000'000'000);
  tooltip("Generations");
}

}  // namespace

void drawWorldTab(Desk& desk) {
  drawRuleSection(desk);
  drawSoupSection(desk);
  drawGridSection(desk);
  drawEngineSection(desk);
}

}  // namespace lifescope
