#include "core/cell_source.h"

namespace lifescope {

std::vector<Rect> stripsOf(const Rect& rect) {
  std::vector<Rect> strips;
  for (Coord y = rect.y; y < rect.bottom(); y += kTileSide) {
    strips.push_back(Rect{rect.x, y, rect.width, kTileSide} & rect);
  }
  return strips;
}

void appendTile(std::vector<Rect>& pieces, const Rect& tile) {
  if (!pieces.empty() && pieces.back().y == tile.y && pieces.back().right() == tile.x) {
    pieces.back().width += tile.width;
  } else {
    pieces.push_back(tile);
  }
}

void forEachPiece(const CellSource& source, const Progress& progress, std::string_view task,
                  const std::function<void(Grid&)>& visit) {
  const std::vector<Rect> pieces = source.pieces();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    progress(task, i, pieces.size());
    Grid grid = source.read(pieces[i]);
    visit(grid);
  }
}

void forEachBand(const CellSource& source, const Progress& progress, std::string_view task,
                 const std::function<void(std::span<const Grid>)>& visit) {
  std::vector<Grid> band;
  forEachPiece(source, progress, task, [&](Grid& grid) {
    if (!band.empty() && band.front().area().y != grid.area().y) {
      visit(band);
      band.clear();
    }
    band.push_back(std::move(grid));
  });
  if (!band.empty()) visit(band);
}

Rect boundsWithin(const CellSource& source, const Rect& rect) {
  Rect box;
  for (const Rect& piece : source.pieces()) {
    const Rect part = piece & rect;
    if (!box.contains(part)) box = box | source.read(part).bounds();
  }
  return box;
}

std::vector<Rect> ClippedCells::pieces() const {
  std::vector<Rect> inside;
  for (const Rect& piece : source_->pieces()) {
    if (const Rect part = piece & clip_; !part.empty()) inside.push_back(part);
  }
  return inside;
}

Grid ClippedCells::read(const Rect& rect) const {
  return clip_.contains(rect) ? source_->read(rect) : source_->read(rect & clip_).cropped(rect);
}

}  // namespace lifescope
