// What a pattern's script shows at each moment.
#pragma once

#include "life/formats/script/viewer_script.h"
#include "life/picture/camera.h"
#include "life/picture/theme.h"

namespace lifescope {

/// A moment in a script: a generation counted from its start, and the seconds for which the run has
/// rested there.
struct ScriptTime {
  Generation generation = 0;
  double rested = 0;
};

/// The view that a script asks for. What it leaves open is the viewer's to choose.
struct Shot {
  Camera camera;
  bool fits = false;  ///< Whether `camera` was fitted to the cells, as AUTOFIT asks.
  std::optional<bool> grid;
  std::optional<double> speed;  ///< In generations a second.
  std::string caption;
};

/// Answers for any moment, in any order, so a run can go back or fall behind.
///
/// A viewer runs up to `nextHalt`. There it rests for `restAt` seconds, and then pauses if that is
/// the script's `stop`, or goes back to the start if it is its `loop`.
class ScriptPlayer {
 public:
  ScriptPlayer() = default;
  explicit ScriptPlayer(ViewerScript script) : script_(std::move(script)) {}

  const ViewerScript& script() const { return script_; }

  /// `opening` is the view that the pattern would open with, and `fitted` the view that holds the
  /// cells as they are now. `pixelSize` is the number of the camera's pixels to one of the
  /// script's.
  Shot shotAt(ScriptTime time, const Camera& opening, const Camera& fitted,
              double pixelSize = 1) const;
  /// The first generation after `generation` that a run must not pass over, if there is one.
  std::optional<Generation> nextHalt(Generation generation) const;
  /// The seconds for which a run rests at `generation`.
  double restAt(Generation generation) const;

 private:
  ViewerScript script_;
};

/// A label as a view shows it.
struct ShownLabel {
  glm::dvec2 pixel;  ///< The middle of the text.
  double size = 0;   ///< The size of the type, in pixels.
  double alpha = 0;  ///< 0 if the label does not show at this zoom or generation.
};

/// The middle of a label's text. `frame` is that of its script.
Place placeOf(const Label& label, const Rect& frame, Generation generation = 0);
/// Sets the place of `label` from the middle of its text.
void moveLabel(Label& label, const Rect& frame, const Place& place, Generation generation = 0);
ShownLabel showLabel(const Label& label, const Rect& frame, const Camera& camera,
                     Generation generation, double pixelSize = 1);

/// The colour of a label's text, and one to put behind it, on which it can be read.
Colour inkOf(const Label& label, const Theme& theme);
Colour plateFor(Colour ink, const Theme& theme);

}  // namespace lifescope
