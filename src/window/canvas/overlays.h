// What is drawn over the cells. None of it changes them.
#pragma once

#include "gpu/render/renderer.h"
#include "window/canvas/canvas.h"

namespace lifescope {

/// Whether the renderer may run the view ahead for the activity colours. It may while the world is
/// paused or runs slowly.
inline Patience patienceIn(const Workspace& workspace) {
  constexpr double kSlow = 15;
  const bool isFast = workspace.simulation().isRunning() && workspace.settings().speed > kSlow;
  return isFast || workspace.hasCommands() ? Patience::None : Patience::Brief;
}

/// Draws in cell coordinates, clipped to the canvas.
class CellPainter {
 public:
  CellPainter(const Camera& camera, const CanvasArea& area);
  CellPainter(const CellPainter&) = delete;
  CellPainter& operator=(const CellPainter&) = delete;
  ~CellPainter() { list_->PopClipRect(); }

  ImDrawList& list() const { return *list_; }
  ImVec2 at(const Place& place) const { return area_->toUnits(camera_->toPixel(place)); }
  /// A cell's width in ImGui's units.
  float cellSize() const { return static_cast<float>(camera_->scale) / area_->pixelsPerUnit; }

  /// `fill` and `outline` draw at least a few units across, so that a single cell shows from far
  /// out.
  void fill(const Rect& cells, ImU32 colour, double share = 1) const;
  void outline(const Rect& cells, ImU32 colour, float thickness) const;

 private:
  std::array<ImVec2, 4> cornersOf(const Rect& cells, double leastPixels, double share) const;

  const Camera* camera_;
  const CanvasArea* area_;
  ImDrawList* list_;
};

/// Draws the grid's edges and how they join.
void drawEdges(const Topology& topology, const Camera& camera, const Theme& theme,
               const CellPainter& painter);
/// Draws the edges, the selection, the floating cells with their preview,
/// and the cursor.
void drawMarks(const Workspace& workspace, const CanvasArea& area, const Canvas& canvas);

/// Draws each cell's neighbour count and fate. It returns a sentence on the cell under the pointer,
/// or on why there are no counts, or else nothing.
std::string drawNeighbourCounts(const Workspace& workspace, const CanvasArea& area,
                                std::optional<Point> hovered);
/// A cell's fate in words, such as "dead, 3 neighbours: born". `cells` holds the cell and its
/// neighbours.
std::string explainCell(const Grid& cells, Point cell, const Metadata& metadata);

void drawNotices(WorkspaceLink workspace, const CanvasArea& area);

/// The whole pattern in a corner, with the view marked on it. A click goes there. So as to hide
/// nothing, it shows only for a moment after a pan or a zoom, unless it is pinned.
class Minimap {
 public:
  explicit Minimap(std::shared_ptr<ShaderCompiler> compiler)
      : renderer_(std::move(compiler), Renderer::Target::Texture) {
    renderer_.neverWaitForShaders();
  }

  void draw(WorkspaceLink workspace, const CanvasArea& area, bool isPinned);
  /// Whether `draw` must be called again, since a shader was still being compiled.
  bool isBehind() const { return isBehind_; }
  bool isDueToGo() const { return lingersUntil_ && Clock::now() >= *lingersUntil_; }

 private:
  Renderer renderer_;
  Camera camera_;
  unsigned texture_ = 0;
  bool isBehind_ = false;
  std::uint64_t revision_ = 0;
  const Theme* theme_ = nullptr;
  Patience patience_ = Patience::None;
  Deadline nextUpdate_;
  std::uint64_t movesSeen_ = 0;
  std::optional<Deadline> lingersUntil_;
};

}  // namespace lifescope
