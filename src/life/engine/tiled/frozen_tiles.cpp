#include "life/engine/tiled/frozen_tiles.h"

namespace lifescope {

FrozenTiles::FrozenTiles(const TileLayout& layout, std::vector<Point> tiles)
    : topology_(layout.topology),
      states_(layout.states),
      tiles_(std::move(tiles)),
      block_(tiles_.size() * wordsPerTile(), WordBlock::Content::Any) {
  block_.expectFullUse();
}

const FrozenTiles* FrozenTiles::fitting(const CellSource& cells, const TileLayout& layout) {
  if (const auto* clipped = dynamic_cast<const ClippedCells*>(&cells)) {
    return clipped->clip().contains(layout.topology.extent()) ? fitting(clipped->source(), layout)
                                                              : nullptr;
  }
  const auto* frozen = dynamic_cast<const FrozenTiles*>(&cells);
  const bool fits =
      frozen != nullptr && frozen->topology_ == layout.topology && frozen->states_ == layout.states;
  return fits ? frozen : nullptr;
}

Grid FrozenTiles::gridOf(std::size_t index) const {
  Grid grid(cellsOfTile(tiles_[index]).moved(topology_.origin()), planesFor(states_));
  std::copy_n(words(index), wordsPerTile(), grid.words().begin());
  return grid;
}

Rect FrozenTiles::bounds() const {
  Rect box;
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    if (!box.contains(cellsOfTile(tiles_[i]).moved(topology_.origin()))) {
      box = box | gridOf(i).bounds();
    }
  }
  return box;
}

std::vector<Rect> FrozenTiles::pieces() const {
  return piecesOfTiles(tiles_, topology_.origin(), topology_.extent());
}

Grid FrozenTiles::read(const Rect& rect) const {
  Grid grid(rect, planesFor(states_));
  const Rect wanted = grid.area().moved(-topology_.origin()).inSquares(kTileSide);
  const auto firstFrom = [&](Point tile) {
    return static_cast<std::size_t>(std::lower_bound(tiles_.begin(), tiles_.end(), tile) -
                                    tiles_.begin());
  };
  for (Coord y = wanted.y; y < wanted.bottom(); ++y) {
    const std::size_t end = firstFrom({wanted.right(), y});
    for (std::size_t i = firstFrom({wanted.x, y}); i < end; ++i) grid.paste(gridOf(i));
  }
  return grid;
}

Grid FrozenTiles::sideBySide(std::size_t first, std::size_t count) const {
  Grid row(Rect{0, 0, static_cast<Coord>(count), 1}.scaled(kTileSide), planesFor(states_));
  for (std::size_t i = 0; i < count; ++i) {
    Grid tile = gridOf(first + i);
    tile.moveTo({static_cast<Coord>(i) * kTileSide, 0});
    row.paste(tile);
  }
  return row;
}

}  // namespace lifescope
