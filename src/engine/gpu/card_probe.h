#pragma once

#include "engine/gpu/card_tiles.h"
#include "engine/tiled/backend.h"

namespace lifescope {

/// Probes on the card, and brings back one byte for each tile.
class CardProbe {
 public:
  /// `tiles` must outlive it.
  explicit CardProbe(CardTiles& tiles) : cells_(&tiles) {}

  static std::uint64_t bytesFor(const KernelSpec& spec, Coord slots, Coord textureLimit);

  void forgetRule() { program_.reset(); }
  /// As in `TileBackend`.
  void probe(int buffer, const Slice& slice, const Circuit& circuit);
  std::optional<std::vector<TileFinding>> takeFindings(Deadline deadline);

 private:
  struct Sheets {
    PatchSheet blocks;
    gl::Texture packed;
  };

  CardTiles* cells_;
  KernelCompiler::ProgramPointer program_;
  std::optional<Sheets> sheets_;
  gl::Readback readback_;
  std::size_t probed_ = 0;
};

}  // namespace lifescope
