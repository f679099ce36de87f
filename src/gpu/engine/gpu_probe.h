#pragma once

#include "gpu/engine/gpu_tiles.h"
#include "life/engine/tiled/backend.h"

namespace lifescope {

/// Probes on the GPU, and brings back one byte for each tile.
class GpuProbe {
 public:
  /// `tiles` must outlive it.
  explicit GpuProbe(GpuTiles& tiles) : cells_(&tiles) {}

  static std::uint64_t bytesFor(const KernelSpec& spec, Coord slots, Coord textureLimit);

  /// Frees the textures, which the next probe makes anew.
  void release() { sheets_.reset(); }
  /// Queues the probe of one slice of tiles, for `TileBackend::probe`.
  void probe(const gl::Program& kernel, int buffer, const Slice& slice);
  std::optional<std::vector<TileFinding>> takeFindings(Deadline deadline);

 private:
  struct Sheets {
    PatchSheet blocks;   ///< What probe.frag finds of each block.
    gl::Texture packed;  ///< What probe_pack.frag makes of that for each tile.
  };

  GpuTiles* cells_;
  std::optional<Sheets> sheets_;
  gl::Readback readback_;
  std::size_t probed_ = 0;  ///< The number of tiles in the last probe.
};

}  // namespace lifescope
