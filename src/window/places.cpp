#include "window/places.h"

#include <cmath>

#include "window/bands/lesson_card.h"
#include "window/bands/status_bar.h"
#include "window/bands/tab_strip.h"
#include "window/widgets/widgets.h"

namespace lifescope {

Places placesOnLargeScreen(const Workspace& workspace, const Layout& layout, bool hasBand) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  // In a window with no room for both, the panel gives way to the cells.
  const float left = layout.showsPanel && display.x >= panelWidth() + em(8) ? panelWidth() : 0;
  Places places;
  places.panel = {{0, 0}, {left, display.y}};
  places.tabStrip = {{left, 0}, {display.x, tabStripHeight(workspace)}};
  places.status = {{left, display.y - StatusBar::height()}, display};
  Box& cells = places.cells;
  cells = {{left, places.tabStrip.to.y}, {display.x, places.status.from.y}};
  if (hasBand) {
    places.band = cells;
    if (cells.width() >= em(48)) {
      places.band.from.x = cells.to.x -= em(33);
    } else {
      places.band.from.y = cells.to.y = std::floor(0.45F * cells.to.y);
    }
  }
  places.lesson = {cells.from, {cells.to.x, cells.from.y + lessonHeight(workspace, cells.width())}};
  cells.from.y = places.lesson.to.y;
  return places;
}

}  // namespace lifescope
