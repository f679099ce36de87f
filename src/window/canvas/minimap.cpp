#include <glm/common.hpp>

#include "window/canvas/overlays.h"
#include "window/widgets/containers.h"
#include "window/widgets/control_map.h"
#include "window/widgets/widgets.h"

namespace lifescope {

void Minimap::draw(WorkspaceLink workspace, const CanvasArea& area, bool isPinned) {
  constexpr double kSecondsOfLingering = 2;
  constexpr double kSecondsBetweenUpdates = 0.25;
  const World& world = workspace->world();
  const Topology& topology = world.metadata().topology;
  const Rect whole = topology.isBounded() ? topology.extent() : world.lastSummary().bounds;
  const Rect visible = workspace->camera().visibleCells();
  const std::uint64_t moves = workspace->navigator().movesByHand();
  if (std::exchange(movesSeen_, moves) != moves) lingersUntil_ = deadlineIn(kSecondsOfLingering);
  if (isDueToGo() || !workspace->settings().minimap || visible.contains(whole) ||
      workspace->editor().floating) {
    lingersUntil_.reset();
  }
  isBehind_ = false;
  if (whole.empty() || !(isPinned || lingersUntil_)) return;

  const float side = std::min(em(10), (area.to.x - area.from.x) / 4);
  const auto pixels = static_cast<Coord>(side * area.pixelsPerUnit);
  const Theme* theme = workspace->settings().style.theme;
  const bool mayWait = workspace->simulation().isRunning() && Clock::now() < nextUpdate_;
  const Patience patience = patienceIn(*workspace);
  if (std::exchange(patience_, patience) != patience || renderer_.isBehind() ||
      (revision_ != world.revision() && !mayWait) || theme_ != theme ||
      camera_.viewport.width != pixels) {
    camera_ = {middleOf(whole), 1, {pixels, pixels}, workspace->camera().tiling};
    camera_.scale = camera_.scaleToFit(topology.isBounded() ? whole : framed(whole));
    renderer_.update(world, camera_, {theme, ColourMode::Activity, false}, patience);
    // The renderer runs a large view ahead, for the activity colours, only at its second update.
    renderer_.update(world, camera_, {theme, ColourMode::Activity, false}, patience);
    isBehind_ = renderer_.isBehind();
    if (!isBehind_) texture_ = renderer_.drawToTexture().id();
    revision_ = world.revision();
    theme_ = theme;
    nextUpdate_ = deadlineIn(kSecondsBetweenUpdates);
  }
  if (texture_ == 0) return;

  beginFloating("minimap", {area.to.x - em(0.5F), area.to.y - em(0.5F)}, {1, 1});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const CanvasArea map{corner, {corner.x + side, corner.y + side}, area.pixelsPerUnit};
  ImGui::InvisibleButton("map", {side, side});
  nameControl("minimap");
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    lingersUntil_ = deadlineIn(kSecondsOfLingering);
  }
  if (ImGui::IsItemActive()) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const glm::dvec2 pixel =
        glm::clamp(map.toPixel({pointer.x, pointer.y}), 0.0, static_cast<double>(pixels));
    workspace.send(cmd::CentreOn{camera_.toPlace(pixel)});
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(compat::textureId(texture_), map.from, map.to, {0, 0}, {1, 1});
  // The view is upright on the map even when the grid leans.
  const Camera& view = workspace->camera();
  const glm::dvec2 half = glm::max(view.middlePixel() * camera_.scale / view.scale,
                                   double{em(0.35F) * area.pixelsPerUnit});
  const glm::dvec2 middle = camera_.toPixel(view.centre);
  const auto onMap = [&](glm::dvec2 pixel) {
    return map.toUnits(glm::clamp(pixel, 0.0, static_cast<double>(pixels)));
  };
  const ImVec2 from = onMap(middle - half);
  const ImVec2 to = onMap(middle + half);
  // The dark band sets the frame off from any cells.
  list.AddRect(from, to, packed(theme->dead), 0, 0, em(0.4F));
  list.AddRect(from, to, packed(theme->alive), 0, 0, em(0.14F));
  ImGui::End();
}

}  // namespace lifescope
