#pragma once

#include <array>
#include <vector>

#include "engine/gpu/patch_drawer.h"

namespace lifescope {

/// Brings small results back from the card: 16 texels for each patch that a program is run on.
///
/// `request` only queues the draw and a copy to a pixel buffer. If the card has finished by the
/// time of `collect`, that does not wait.
class ReportSheet {
 public:
  using Texel = std::array<std::uint32_t, 4>;
  using Report = std::array<Texel, 16>;

  explicit ReportSheet(Coord mostPatches);

  std::size_t capacity() const { return sheet_.rows * sheet_.patchesPerRow(); }
  void request(const PatchDrawer& drawer, const gl::Program& program, PatchDrawer::Patches patches);
  /// One report for each patch of the last request. It is valid until the next call.
  const std::vector<Report>& collect();

 private:
  Rect usedTexels() const;

  PatchSheet sheet_;
  gl::Texture texture_;
  gl::Buffer pixels_;
  Coord requested_ = 0;
  std::vector<Texel> texels_;
  std::vector<Report> reports_;
};

}  // namespace lifescope
