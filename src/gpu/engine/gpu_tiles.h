#pragma once

#include <array>
#include <optional>

#include "gpu/engine/atlas.h"
#include "gpu/engine/kernel/gpu_rule.h"
#include "gpu/engine/kernel/patch_drawer.h"
#include "gpu/engine/shader_compiler.h"
#include "life/engine/tiled/directory.h"

namespace lifescope {

/// The two state textures and the GPU's copy of the directory, with the shaders that read them.
class GpuTiles {
 public:
  /// Added to coordinates on the GPU, so that none is negative.
  static constexpr std::uint64_t kCoordinateBias = std::uint64_t{1} << 62;

  /// `directory` must outlive it.
  GpuTiles(const TileDirectory& directory, const KernelSpec& spec, Coord slots, Coord textureLimit);

  /// The memory of the directory's texture.
  static std::uint64_t directoryBytes(const KernelSpec& spec, Coord slots);
  /// A cell's coordinates plus the bias, as low and high words, as `cornerOfTile` in the shaders
  /// has them.
  static glm::uvec4 biased(Point cell);

  const TileDirectory& directory() const { return *directory_; }
  const KernelSpec& spec() const { return spec_; }
  Coord textureLimit() const { return textureLimit_; }
  Coord slots() const { return std::min(states_[0].slots(), states_[1].slots()); }
  const Atlas& state(int buffer) const { return states_.at(buffer); }
  PatchDrawer& drawer() { return drawer_; }
  const gl::FullscreenTriangle& triangle() const { return triangle_; }

  /// Takes the helpers of `shaders`, which `run` can use from then on.
  void adopt(const Shaders& shaders);
  /// Moves the tiles to larger textures, one buffer after the other, and without the host.
  void grow(Coord slots);
  /// Moves the `kept` tiles to the first slots of smaller textures, in their order. The caller then
  /// renumbers the directory. If it throws, nothing has changed.
  void shrink(const SlotList& kept, Coord slots);
  void updateDirectory(std::span<const Slot> changed);
  void setRule(const CompiledRule& compiled) { rule_ = GpuRule(compiled, spec_); }
  const GpuRule& rule() const { return rule_; }

  /// Calls `draw(program)` with `program` in use and set up to read `buffer`.
  template <typename Draw>
  void run(const gl::Program& program, int buffer, Draw draw) {
    draw(use(program, buffer));
  }
  template <typename Draw>
  void run(Helper helper, int buffer, Draw draw) {
    run(programOf(helper), buffer, draw);
  }

  /// These two do the work of the functions of `TileBackend` that have the same names.
  void step(const gl::Program& kernel, int buffer, const Slice& tiles, int generations);
  void fillHalo(int buffer, const SlotList& tiles);
  /// Copies tiles. Each order says where in that atlas a listed tile is.
  void copy(const Atlas& from, PatchDrawer::Order fromOrder, const Atlas& to,
            PatchDrawer::Order toOrder, const SlotList& tiles);

 private:
  const gl::Program& programOf(Helper helper) const;
  const gl::Program& use(const gl::Program& program, int buffer) const;

  const TileDirectory* directory_;
  KernelSpec spec_;
  Coord textureLimit_;
  std::array<Atlas, 2> states_;
  std::optional<gl::Texture> entries_;  ///< The directory. A bounded grid needs none.
  std::optional<Atlas> haloStaging_;
  GpuRule rule_;
  PatchDrawer drawer_;
  gl::FullscreenTriangle triangle_;
  std::array<Shaders::ProgramPointer, kHelperCount> helpers_;
};

}  // namespace lifescope
