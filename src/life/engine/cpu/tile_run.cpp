#include "life/engine/cpu/tile_run.h"

#include "life/engine/cpu/history_trail.h"

namespace lifescope {
namespace {

Coord strideFor(std::size_t tiles) { return 4 * ceilDiv(2 * static_cast<Coord>(tiles) + 2, 4); }

}  // namespace

// Rows are padded to four words. So a run of an odd number of tiles has none to spare, and its next
// tile widens it by four words, which pays only if that tile fills nearly all of its rows.
bool TileRun::isWorthAdding(RowSpan rows) const {
  const auto cost = [](RowSpan span, std::size_t tiles) {
    return (span.size() + 4) * (2 * static_cast<Coord>(tiles) + 2);
  };
  return size_ < kMostTiles &&
         cost(rows_ | rows, size_ + 1) <= cost(rows_, size_) + cost(rows, 1) &&
         (size_ % 2 == 0 || (rows_ | rows).size() <= rows.size() + 8);
}

void TileRun::add(const TileDirectory::Around& around, RowSpan rows) {
  rows_ = size_ == 0 ? rows : rows_ | rows;
  tiles_[size_++] = around;
}

void TileRun::copyIn() {
  const Coord stride = now_.stride;
  const Coord last = 2 * static_cast<Coord>(size_) + 1;
  // The rows come from the tiles above, from the run's own, and from those below.
  for (Coord third = 0; third < 3; ++third) {
    const Coord top = (third - 1) * kTileSide;
    const RowSpan rows = rows_ & kTileRows.moved(top);
    for (int plane = 0; plane < pool_->planes() && !rows.empty(); ++plane) {
      const auto wordsOf = [&](std::size_t tile, Coord column) {
        return pool_->words(buffer_, tiles_[tile][3 * third + column]) +
               plane * TilePool::kPlaneWords + 2 * (rows.first - top);
      };
      Word* const first = now_.at(plane, rows.first);
      const Word* west = wordsOf(0, 0) + 1;
      const Word* east = wordsOf(size_ - 1, 2);
      for (Coord y = 0; y < rows.size(); ++y) {
        first[y * stride + stride - 1] = first[y * stride + stride - 2] = 0;
        first[y * stride] = west[2 * y] & kEastHalo;
        first[y * stride + last] = east[2 * y] & kWestHalo;
      }
      for (std::size_t tile = 0; tile < size_; ++tile) {
        const Word* from = wordsOf(tile, 1);
        Word* to = first + 1 + 2 * tile;
        for (Coord y = 0; y < rows.size(); ++y) std::copy_n(from + 2 * y, 2, to + y * stride);
      }
    }
  }
}

void TileRun::clipToGrid() const {
  const TileLayout& layout = directory_->layout();
  if (!layout.deadEdges) return;
  const Point corner = directory_->tileOf(tiles_[0][4]) * kTileSide;
  const Rect cells{corner.x, corner.y, static_cast<Coord>(size_) * kTileSide, kTileSide};
  if (layout.area.contains(cells.grown(kHaloColumns))) return;
  std::array<Word, kWidestRows> columns{};
  for (Coord i = 0; i < now_.stride; ++i) {
    const Coord x = corner.x + (i - 1) * kWordBits;
    columns[i] = x < layout.area.x ? 0 : lowBits(std::max<Coord>(layout.area.right() - x, 0));
  }
  for (int plane = 0; plane < planes_; ++plane) {
    for (Coord y = rows_.first; y < rows_.end; ++y) {
      const bool isInside = corner.y + y >= layout.area.y && corner.y + y < layout.area.bottom();
      Word* words = now_.at(plane, y);
      for (Coord i = 0; i < now_.stride; ++i) words[i] &= isInside ? columns[i] : 0;
    }
  }
}

void TileRun::trim() {
  const auto isEmpty = [&](Coord y) {
    Word bits = 0;
    for (int plane = 0; plane < planes_; ++plane) {
      const Word* words = now_.at(plane, y);
      for (Coord i = 0; i < now_.stride; i += 4) {
        bits |= words[i] | words[i + 1] | words[i + 2] | words[i + 3];
      }
    }
    return bits == 0;
  };
  while (!rows_.empty() && isEmpty(rows_.first)) ++rows_.first;
  while (!rows_.empty() && isEmpty(rows_.end - 1)) --rows_.end;
}

void TileRun::clearAround(RowSpan wanted) const {
  for (const RowSpan rows : {RowSpan{wanted.first, std::min(rows_.first, wanted.end)},
                             RowSpan{std::max(rows_.end, wanted.first), wanted.end}}) {
    for (int plane = 0; plane < planes_ && !rows.empty(); ++plane) {
      std::fill_n(now_.at(plane, rows.first), rows.size() * now_.stride, Word{0});
    }
  }
}

void TileRun::advanceGenerations(Rows next, const Rows* trail) {
  for (int left = generations_; left > 0 && !rows_.empty(); --left) {
    // Rows that are further from the tiles than the generations left no longer matter.
    const RowSpan written = rows_.grown(1) & kTileRows.grown(left - 1);
    clearAround(written.grown(1));
    if (trail != nullptr) {
      advanceLifeWithTrail(now_, next, *trail, written.first, written.end);
    } else {
      const bool isOdd = (buffer_ + generations_ - left) % 2 != 0;
      advanceRows(*rule_, isOdd, now_, next, written.first, written.end);
    }
    std::swap(now_, next);
    rows_ = written;
    clipToGrid();
    trim();
  }
}

bool TileRun::tryToAdvanceWithTrail(const Rows& next) {
  if (rule_->native != NativeRule::LifeHistory || generations_ == 1 || !beginTrail(now_, rows_)) {
    return false;
  }
  const Rows trail = now_;
  const RowSpan reached = rows_.grown(generations_) & kTileRows;
  clearAround(reached);
  planes_ = 1;
  trim();
  advanceGenerations(next, &trail);
  clearAround(reached);
  planes_ = pool_->planes();
  rows_ = reached;
  endTrail(trail, now_, rows_);
  clipToGrid();
  return true;
}

void TileRun::advance() {
  thread_local WordBuffer scratch;
  const Coord stride = strideFor(size_);
  const Coord planeStride = (kTileSide + 2 * kHaloColumns) * stride;
  const Coord bufferWords = planeStride * planes_;
  now_ = {scratch.reserve(2 * bufferWords) + kHaloColumns * stride, stride, planeStride};
  const Rows next{now_.words + bufferWords, stride, planeStride};
  copyIn();
  clipToGrid();
  if (!tryToAdvanceWithTrail(next)) advanceGenerations(next, nullptr);
  size_ = 0;
}

}  // namespace lifescope
