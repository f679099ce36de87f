#pragma once

#include "engine/gpu/card_counts.h"

namespace lifescope {

/// Draws the samples of a view from the state textures, or from far out from their counts. The
/// host's work is the same for any grid.
class CardSampler {
 public:
  /// Both must outlive it.
  CardSampler(CardTiles& tiles, const CardCounts& counts) : cells_(&tiles), counts_(&counts) {}

  void sample(int buffer, const SampleWindow& window, const gl::Texture& target);

 private:
  /// Gives a texture with a texel for each square of `window`, whose level is `kTileLevel` or more:
  /// the slot of its tile, or the sums of its tiles.
  const gl::Texture& drawTiles(int buffer, const SampleWindow& window, bool givesSlot);

  CardTiles* cells_;
  const CardCounts* counts_;
  gl::Points points_;
  std::optional<gl::Texture> view_;
};

}  // namespace lifescope
