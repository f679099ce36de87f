#pragma once

#include "window/panel/panel.h"
#include "window/places.h"

namespace lifescope {

/// All the controls of a phone, a tablet or a narrow page. They lie below the cells on an upright
/// screen and beside them on a sideways one, and never take more than half of it.
///
///     Generation 60 · 46 cells       the status line
///     ...                            one page: the tools, a tab, the lesson or the band
///     Run  Step  +10  Undo  Fit      the dock, which stays in its place
///     World  Patterns ...  Learn
class Sheet {
 public:
  /// Turns to the page of a lesson or a band that has just appeared, and shares out the screen.
  Places layOut(const Workspace& workspace, bool hasBand);
  /// Draws all but the lesson and the band. `remark` shows over the cells, unless it is empty.
  void draw(const ActionTarget& target, Panel& panel, Renderer& renderer, const std::string& remark,
            bool isDisabled);

 private:
  /// The page that the sheet shows. `Learn` has the lesson, or the way to start one.
  enum class Leaf { Tools, Tab, Band, Learn };

  void turnToNews(const Workspace& workspace, bool hasBand);
  void noteSize(ImVec2 display);
  void drawPage(const ActionTarget& target, Panel& panel, Renderer& renderer) const;
  void drawTabs(const ActionTarget& target);

  Leaf leaf_ = Leaf::Tools;
  bool hasBand_ = false;
  std::optional<LessonPlace> lesson_;
  ImVec2 display_;
  bool isSideways_ = false;
  bool hasKeyboard_ = false;  ///< Whether a keyboard on the screen has made the page shorter.
  Box cells_;
  Box status_;
  Box page_;
  Box dock_;
};

}  // namespace lifescope
