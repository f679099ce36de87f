#pragma once

#include "window/actions/actions.h"
#include "window/canvas/overlays.h"

namespace lifescope {

/// The room for the cells: one pane, or for two tabs side by side, two with a caption under each.
class Panes {
 public:
  explicit Panes(std::shared_ptr<ShaderCompiler> compiler) : compiler_(std::move(compiler)) {}

  /// Shares out `whole`. Returns whether the number of panes has changed.
  bool layOut(const Workspace& workspace, const CanvasArea& whole);
  /// The pane of the tab that commands act on.
  const CanvasArea& shown() const { return areas_.at(shown_); }
  const CanvasArea& first() const { return areas_[0]; }
  /// Around the cells of both panes, without their captions.
  CanvasArea both() const {
    return {first().from, areas_.at(count_ - 1).to, first().pixelsPerUnit};
  }
  Renderer& renderer() { return rendererOf(shown_); }

  /// Gives the pane that an event is meant for. A click in the other pane, or a paste that is
  /// carried there, first goes to that pane's tab.
  const CanvasArea& aim(WorkspaceLink workspace, const InputEvent& event, bool isFree,
                        bool isDragging);

  /// Brings the renderers up to date. `drawCells` then draws to the window.
  void update(const Workspace& workspace, Patience patience);
  void drawCells();
  /// Whether `update` must be called again, since a shader was still being compiled.
  bool isBehind() const { return first_.isBehind() || (second_ && second_->isBehind()); }
  /// Draws what belongs to two panes only: their captions, and the line that compares them.
  void drawComparison(const ActionTarget& target, std::optional<Point> hovered) const;

 private:
  Renderer& rendererOf(std::size_t pane) { return pane == 0 ? first_ : second_.value(); }
  void drawCaption(WorkspaceLink workspace, std::size_t pane) const;

  std::size_t count_ = 1;
  std::size_t shown_ = 0;
  std::size_t aimed_ = 0;
  std::array<CanvasArea, 2> areas_;
  CanvasArea whole_;
  std::shared_ptr<ShaderCompiler> compiler_;
  Renderer first_{compiler_, Renderer::Target::Window};
  std::optional<Renderer> second_;
};

/// The list of the ways to show this tab beside another.
void drawCompareMenu(const ActionTarget& target, const char* id, float width);

}  // namespace lifescope
