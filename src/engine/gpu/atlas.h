#pragma once

#include "engine/gpu/kernel_source.h"
#include "engine/tiled/layout.h"
#include "gl/driver.h"

namespace lifescope {

/// The shape of a texture that holds numbered patches of 4 x 4 texels, row by row.
struct PatchSheet {
  /// Narrow, unless it would be higher than `textureLimit` texels. It is never wider than that.
  static PatchSheet holding(Coord patches, Coord textureLimit = gl::kLeastTextureLimit);

  int shift = 0;  ///< A row has 2^shift patches.
  Coord rows = 1;

  Coord patchesPerRow() const { return Coord{1} << shift; }
  Size texels() const { return {4 * patchesPerRow(), 4 * rows}; }
  /// The texels of `count` patches that lie in one row.
  Rect texelsOf(Coord first, Coord count) const {
    return Rect{first & (patchesPerRow() - 1), first >> shift, count, 1}.scaled(4);
  }
};

/// Moves cells between grids and a state texture. shaders/atlas.glsl describes the arrangement.
class Atlas {
 public:
  Atlas(const TileLayout& layout, const KernelSpec& spec, Coord textureLimit);

  const PatchSheet& sheet() const { return sheet_; }
  bool isPossible() const;
  gl::Texture makeTexture() const { return {gl::kRgba32Unsigned, textureSize(), spec_.layers()}; }
  std::uint64_t textureBytes() const { return textureSize().cells() * spec_.layers() * 16; }

  /// Both take whole tiles that lie side by side, the first of which has the number `first`.
  void upload(const gl::Texture& texture, TileIndex first, const Grid& tiles) const;
  void download(const gl::Texture& texture, TileIndex first, Grid& tiles) const;

 private:
  Size textureSize() const;
  template <typename Transfer>
  void forEachRun(TileIndex first, const Grid& tiles, Transfer transfer) const;
  template <typename Visit>
  void forEachWord(const Rect& texels, Coord patchOffset, Visit visit) const;

  KernelSpec spec_;
  Coord textureLimit_;
  PatchSheet sheet_;
};

}  // namespace lifescope
