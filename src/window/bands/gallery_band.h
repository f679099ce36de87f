#pragma once

#include "life/analysis/objects/cycle.h"
#include "window/widgets/imgui_compat.h"
#include "window/workspace_link.h"

namespace lifescope {

/// The finds of the soup search, beside the cells: a card for each kind of object, rarest first.
class GalleryBand {
 public:
  void draw(WorkspaceLink workspace, ImVec2 from, ImVec2 to);

 private:
  /// What a card shows.
  struct Reel {
    Cycle cycle;
    /// Around all phases, once each is moved back by its share of the displacement.
    Rect frame;
  };

  static void drawControls(WorkspaceLink workspace);
  void drawCards(WorkspaceLink workspace);
  void drawCard(WorkspaceLink workspace, const Exhibit& exhibit, ImVec2 corner, ImVec2 size);
  /// An exhibit's phases, made on first use. Null if this frame has no time left for that.
  const Reel* reelOf(const Exhibit& exhibit);

  /// The cards keep their places while the pointer moves over them, so that a click hits its aim.
  std::shared_ptr<const std::vector<Exhibit>> exhibits_;
  double pointerMovedAt_ = -1e9;
  LifeLikeRule rule_ = LifeLikeRule::life();
  std::map<std::string, Reel> reels_;  ///< By apgcode, under `rule_`.
  Deadline reelsUntil_;
};

}  // namespace lifescope
