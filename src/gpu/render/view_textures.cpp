#include "gpu/render/view_textures.h"

namespace lifescope {

// The sides are odd, since llvmpipe compiles a shader again for a side that is a power of two.
ViewTextures::ViewTextures(Size squares)
    : samples_(gl::kRgba8, {squares.width | 3, squares.height | 3}) {
  current_.makeSmooth();
  previous_.makeSmooth();
}

const gl::Texture& ViewTextures::icons() {
  if (!icons_) icons_.emplace(gl::kRgba8, Size{IconSheet::kSide, IconSheet::kSide});
  return *icons_;
}

const gl::Texture& ViewTextures::marks() {
  if (!marks_) marks_.emplace(gl::kRgba8, size()).makeSmooth();
  return *marks_;
}

void ViewTextures::measureExposure(const gl::Program& program, Size squares) const {
  const auto addUp = [&](const gl::Texture& source, Size sourceSize, const gl::Texture& target) {
    target.overwrite(Rect::at({}, target.size()));
    program.use()
        .set("source", source, 0)
        .set("sourceSize", sourceSize)
        .set("isFirstPass", &source == &samples_ ? 1 : 0);
    triangle_.draw();
  };
  addUp(samples_, squares, exposureParts_);
  addUp(exposureParts_, exposureParts_.size(), exposure_);
}

void ViewTextures::colour(const gl::Program& program, Size squares) {
  std::swap(current_, previous_);
  current_.overwrite(Rect::at({}, squares));
  program.use()
      .set("samples", samples_, 0)
      .set("previous", previous_, 1)
      .set("palette", palette_, 2)
      .set("exposure", exposure_, 3)
      .set("busy", busy_, 4);
  triangle_.draw();
}

void ViewTextures::display(const gl::Program& program) const {
  program.use().set("colours", current_, 0).set("samples", samples_, 1);
  if (icons_) program.set("icons", *icons_, 2);
  if (marks_) program.set("differences", *marks_, 3);
  triangle_.draw();
}

}  // namespace lifescope
