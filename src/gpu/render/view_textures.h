#pragma once

#include <optional>

#include "gpu/gl/program.h"
#include "life/picture/paint/view.h"

namespace lifescope {

/// The textures of one view, and the draws that read and write them. Each draw takes its program,
/// and sets only that program's textures. The caller sets its other uniforms beforehand.
class ViewTextures {
 public:
  /// Has room for at least so many squares.
  explicit ViewTextures(Size squares);

  Size size() const { return samples_.size(); }
  const gl::Texture& samples() const { return samples_; }
  const gl::Texture& busy() const { return busy_; }
  const gl::Texture& palette() const { return palette_; }
  /// These two are made when they are first asked for, which changes the target of draws.
  const gl::Texture& icons();
  const gl::Texture& marks();

  /// Adds up the samples of the first `squares`, with shaders/exposure.frag.
  void measureExposure(const gl::Program& program, Size squares) const;
  /// Gives the first `squares` new colours, with shaders/colour.frag.
  void colour(const gl::Program& program, Size squares);
  /// Scales the colours to the present target of draws, with shaders/display.frag.
  void display(const gl::Program& program) const;

 private:
  gl::Texture samples_;
  gl::Texture busy_{gl::kRed8, size()};
  gl::Texture exposureParts_{gl::kRg32Float, {16, 16}};
  gl::Texture exposure_{gl::kRg32Float, {1, 1}};
  gl::Texture palette_{gl::kRgba8, {kMaxStates, 1}};
  /// Layer 0 is each square's past, and layer 1 its colour.
  gl::Texture current_{gl::kRgba8, size(), 2};
  gl::Texture previous_{gl::kRgba8, size(), 2};
  std::optional<gl::Texture> icons_;
  std::optional<gl::Texture> marks_;
  gl::FullscreenTriangle triangle_;
};

}  // namespace lifescope
