#pragma once

#include "life/engine/tiled/layout.h"
#include "life/engine/tiled/word_block.h"

namespace lifescope {

/// A snapshot's cells as whole tiles, one after another in one block. Each tile is plane after
/// plane of 128 rows of two words, as in the CPU engine, which so makes and loads such a snapshot
/// at the speed of memory.
class FrozenTiles final : public CellSource {
 public:
  /// `tiles` are places in `layout`, in reading order. The maker then writes their `words`, with
  /// all spare cells dead.
  FrozenTiles(const TileLayout& layout, std::vector<Point> tiles);

  /// The tiles that `cells` are, if an engine with `layout` can take them unchanged. Else null.
  static const FrozenTiles* fitting(const CellSource& cells, const TileLayout& layout);

  Rect bounds() const override;
  std::vector<Rect> pieces() const override;
  Grid read(const Rect& rect) const override;

  std::span<const Point> tiles() const { return tiles_; }
  std::size_t wordsPerTile() const { return 2 * kTileSide * planesFor(states_); }
  /// How many tiles to move between two looks at the clock. They are 4 MiB, or about a millisecond.
  std::size_t tilesPerSlice() const { return (4 << 20) / sizeof(Word) / wordsPerTile(); }
  Word* words(std::size_t index) { return block_.data() + index * wordsPerTile(); }
  const Word* words(std::size_t index) const { return block_.data() + index * wordsPerTile(); }
  /// `count` tiles from number `first` on, laid side by side in one row.
  Grid sideBySide(std::size_t first, std::size_t count) const;
  std::uint64_t bytes() const { return block_.bytes() + tiles_.size() * sizeof(Point); }

 private:
  /// The cells of one tile, in the world's coordinates.
  Grid gridOf(std::size_t index) const;

  Topology topology_;
  int states_;
  std::vector<Point> tiles_;
  WordBlock block_;
};

}  // namespace lifescope
