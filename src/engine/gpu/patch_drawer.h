#pragma once

#include <span>

#include "engine/gpu/atlas.h"

namespace lifescope {

/// Runs the program in use, whose vertex shader is patches.vert, on lists of patches.
class PatchDrawer {
 public:
  using Patches = std::span<const std::int32_t>;

  PatchDrawer();

  /// Draws each patch, in ascending order, to its own place in `target`.
  void drawInPlace(const gl::Program& program, const gl::Texture& target, const PatchSheet& sheet,
                   Patches patches) const;
  /// The same, but each patch learns that its slots start at its place in the list times `slots`.
  void drawFromSlots(const gl::Program& program, const gl::Texture& target, const PatchSheet& sheet,
                     Patches patches, int slots) const;
  /// Draws each patch `slots` times, packed from the start of `target`.
  void drawToSlots(const gl::Program& program, const gl::Texture& target, const PatchSheet& sheet,
                   Patches patches, int slots) const;

 private:
  enum class Placement { InAtlas, InSlots, Cover };  ///< As patches.vert numbers them.

  void drawPoints(const gl::Program& program, const gl::Texture& target, const PatchSheet& sheet,
                  Patches patches, Placement placement, int slots) const;

  gl::VertexArray vertices_;
  gl::Buffer list_;
  gl::Cover cover_;
};

}  // namespace lifescope
