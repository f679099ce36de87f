#pragma once

#include "core/cells/cell_source.h"
#include "core/generation.h"
#include "gl/program.h"

namespace lifescope {

/// Life on a torus with shaders/textbook.frag, a texel for each cell: what speeds are measured
/// against.
class TextbookShader {
 public:
  TextbookShader(const CellSource& cells, const Rect& area);

  /// Returns when the card has finished.
  void run(Generation generations);
  Grid read() const;

 private:
  Rect area_;
  gl::Program program_;
  gl::FullscreenTriangle triangle_;
  gl::Texture current_;
  gl::Texture next_;
};

}  // namespace lifescope
