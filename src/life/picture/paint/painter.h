#pragma once

#include "life/picture/paint/colouring.h"
#include "life/picture/picture.h"

namespace lifescope {

/// Draws a world on the processor, as the window's shaders would. It needs no OpenGL, and takes
/// only samples from the engine: cells on the GPU are sampled there.
///
/// The modes that show the past compare each view with the one before, so a film uses one painter.
class Painter {
 public:
  /// Ends once the engine can sample this view without waiting for a compiler. Without it, `watch`
  /// and `paint` give the same result, but may hold up the caller.
  Task<> prepare(const World& world, Camera camera) const;
  /// Takes note of a generation without drawing it, so that later pictures show its traces.
  void watch(const World& world, const Camera& camera, const Style& style,
             Patience patience = Patience::None);
  /// A picture the size of the camera's viewport.
  Picture paint(const World& world, const Camera& camera, const Style& style = {},
                Patience patience = Patience::Full);

 private:
  ViewHistory history_;
  ColouredSquares squares_;
};

}  // namespace lifescope
