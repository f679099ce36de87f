#include "life/engine/cpu/lane_run.h"

#include <cstring>

namespace lifescope {
namespace {

/// The rows above a window, for its growth in a pass and the kernel's scratch beyond that.
constexpr Coord kLaneMargin = kHaloColumns + 2;
constexpr Coord kLanePlaneWords = (kTileSide + 2 * kHaloColumns + 2 * kLaneMargin) * kLanes;
/// Looking for rows that have emptied costs about as much as a generation of a glider.
constexpr int kGenerationsPerTrim = 5;
/// What a window costs besides its rows, in rows.
constexpr Coord kWindowOverhead = 8;

/// The cells of the bands from `first` to before `end` in a window.
Word bandsMask(int first, int end) {
  return lowBits(end * kHaloColumns) & ~lowBits(first * kHaloColumns);
}

/// The word that starts with `band` of a tile's row.
template <typename Byte, typename Row>
Byte* bytesFromBand(Row* row, int band) {
  static_assert(std::endian::native == std::endian::little);
  return reinterpret_cast<Byte*>(row) + band * kHaloColumns / 8;
}

/// Copies `count` rows of a window from a tile to a lane. `beside` is the word of the tile to the
/// west or the east, for a window that reaches into it.
void copyWindow(const Word* row, const Word* beside, int band, Coord count, Word* lane) {
  if (band < 0) {
    for (Coord y = 0; y < count; ++y) lane[y * kLanes] = beside[2 * y] >> 48 | row[2 * y] << 16;
  } else if (band > kBands - 4) {
    for (Coord y = 0; y < count; ++y) lane[y * kLanes] = row[2 * y + 1] >> 16 | beside[2 * y] << 48;
  } else {
    for (Coord y = 0; y < count; ++y) {
      std::memcpy(lane + y * kLanes, bytesFromBand<const char>(row + 2 * y, band), sizeof(Word));
    }
  }
}

/// Drops rows from both ends of `rows` while they have no cell in the columns of `masks`.
RowSpan trimmedLanes(const Rows& lanes, int planes, RowSpan rows,
                     const std::array<Word, kLanes>& masks) {
  const auto isEmpty = [&](Coord y) {
    Word bits = 0;
    for (int plane = 0; plane < planes; ++plane) {
      const Word* row = lanes.at(plane, y);
      bits |= (row[0] & masks[0]) | (row[1] & masks[1]) | (row[2] & masks[2]) | (row[3] & masks[3]);
    }
    return bits == 0;
  };
  while (!rows.empty() && isEmpty(rows.first)) ++rows.first;
  while (!rows.empty() && isEmpty(rows.end - 1)) --rows.end;
  return rows;
}

}  // namespace

LaneRun::LaneRun(TilePool& pool, const CpuRule& rule, int buffer, int generations)
    : pool_(&pool), rule_(&rule), buffer_(buffer), generations_(generations) {
  thread_local WordBuffer results;
  thread_local WordBuffer lanes;
  results_ = results.reserve(Coord{kMostTiles} * pool.planes() * TilePool::kPlaneWords);
  lanes_ = lanes.reserve(2 * pool.planes() * kLanePlaneWords) + kLaneMargin * kLanes;
}

LaneRun::~LaneRun() {
  for (Word left = added_; left != 0; left &= left - 1) {
    const auto tile = static_cast<std::size_t>(std::countr_zero(left));
    const RowSpan rows = resultRows_[tile];
    for (int plane = 0; plane < pool_->planes() && !rows.empty(); ++plane) {
      std::fill_n(resultOf(tile).at(plane, rows.first), 2 * rows.size(), Word{0});
    }
  }
}

// A window is four bands. Its middle two always come out right. An outer one does if both it and
// the band beyond it start empty, since nothing can then leave or enter in time to matter.
bool LaneRun::tryToAdd(std::size_t tile, const TileDirectory::Around& around,
                       const NearCells& near) {
  const auto areEmpty = [&](int band) { return (near.bands >> (band + 1) & 0b11) == 0; };
  std::array<Window, 4> windows;
  std::size_t count = 0;
  Coord cost = 0;
  // A bit for each of the tile's own bands that may end up with cells.
  unsigned wanted = (near.bands | near.bands >> 1 | near.bands >> 2) & lowBits(kBands);
  while (wanted != 0) {
    const int first = std::countr_zero(wanted);
    const int band = std::min(areEmpty(first - 1) ? first : first - 1, kBands - 3);
    const int end = std::min(band + (areEmpty(band + 3) ? 4 : 3), kBands);
    RowSpan rows = near.rowsOf(band);
    for (int i = 1; i < 4; ++i) {
      const RowSpan more = near.rowsOf(band + i);
      rows = {std::min(rows.first, more.first), std::max(rows.end, more.end)};
    }
    windows[count++] = {&around, tile, band, rows, bandsMask(first - band, end - band)};
    cost += rows.size() + kWindowOverhead;
    wanted = wanted >> end << end;
  }
  // In a run of whole tiles, a row costs about as much as in two and a half windows.
  if (2 * cost > 5 * (near.rows.size() + 4 * kWindowOverhead)) return false;

  added_ |= Word{1} << tile;
  resultRows_[tile] = {};
  for (const Window& window : std::span(windows).first(count)) {
    const Coord height = window.rows.size();
    add(waiting_[height <= 12 ? 0 : (height <= 44 ? 1 : 2)], window);
  }
  return true;
}

void LaneRun::add(Batch& batch, const Window& window) {
  batch.windows[batch.size++] = window;
  if (batch.size == kLanes) advance(batch);
}

void LaneRun::advanceRest() {
  Batch& highest = waiting_[2];
  for (Batch* lower : {&waiting_[1], waiting_.data()}) {
    while (lower->size > 0) add(highest, lower->windows[--lower->size]);
  }
  if (highest.size > 0) advance(highest);
}

void LaneRun::copyIn(const Window& window, const Rows& lane) const {
  const TileDirectory::Around& around = *window.around;
  for (Coord third = 0; third < 3; ++third) {
    const Coord top = (third - 1) * kTileSide;
    const RowSpan rows = window.rows & kTileRows.moved(top);
    if (rows.empty()) continue;
    const Word* own = pool_->words(buffer_, around[3 * third + 1]);
    const Word* beside = window.band < 0 ? pool_->words(buffer_, around[3 * third]) + 1
                                         : pool_->words(buffer_, around[3 * third + 2]);
    for (int plane = 0; plane < pool_->planes(); ++plane) {
      const Coord at = plane * TilePool::kPlaneWords + 2 * (rows.first - top);
      copyWindow(own + at, beside + at, window.band, rows.size(),
                 lane.at(plane, rows.first - window.rows.first));
    }
  }
}

// A window that starts or ends beside the tile keeps none of those cells, so the bytes that it
// touches beyond the ends of a row stay as they are.
void LaneRun::copyOut(const Window& window, const Rows& lane, RowSpan rows) {
  rows = rows.moved(window.rows.first) & kTileRows;
  if (rows.empty()) return;
  resultRows_[window.tile] = resultRows_[window.tile] | rows;
  const Word kept = window.kept;
  for (int plane = 0; plane < pool_->planes(); ++plane) {
    const Word* from = lane.at(plane, rows.first - window.rows.first);
    char* to = bytesFromBand<char>(resultOf(window.tile).at(plane, rows.first), window.band);
    for (Coord y = 0; y < rows.size(); ++y, to += 2 * sizeof(Word)) {
      Word bits = 0;
      std::memcpy(&bits, to, sizeof bits);
      bits |= from[y * kLanes] & kept;
      std::memcpy(to, &bits, sizeof bits);
    }
  }
}

void LaneRun::advance(Batch& batch) {
  const std::span windows = std::span(batch.windows).first(std::exchange(batch.size, 0));
  const int planes = pool_->planes();
  Rows now{lanes_, kLanes, kLanePlaneWords};
  Rows next{lanes_ + planes * kLanePlaneWords, kLanes, kLanePlaneWords};
  const auto lane = [&](std::size_t i) { return Rows{now.words + i, kLanes, kLanePlaneWords}; };
  // Each window's first row is row 0 here.
  RowSpan rows;
  RowSpan insideTiles;
  for (const Window& window : windows) {
    rows = rows | window.rows.moved(-window.rows.first);
    insideTiles = insideTiles | kTileRows.moved(-window.rows.first);
  }
  for (int plane = 0; plane < planes; ++plane) {
    std::fill_n(now.at(plane, 0), rows.size() * kLanes, Word{0});
  }
  for (std::size_t i = 0; i < windows.size(); ++i) copyIn(windows[i], lane(i));

  for (int left = generations_; left > 0 && !rows.empty();) {
    const int generations = std::min(left, kGenerationsPerTrim);
    const bool isOdd = (buffer_ + generations_ - left) % 2 != 0;
    advanceLanes(*rule_, isOdd, now, next, rows.first, rows.end, generations);
    if (generations % 2 == 1) std::swap(now, next);
    left -= generations;
    // Cells that are further from the kept ones than the generations left no longer matter.
    std::array<Word, kLanes> masks{};
    for (std::size_t i = 0; i < windows.size(); ++i) {
      masks[i] = windows[i].kept | windows[i].kept << left | windows[i].kept >> left;
    }
    rows = trimmedLanes(now, planes, rows.grown(generations) & insideTiles.grown(left), masks);
  }
  for (std::size_t i = 0; i < windows.size() && !rows.empty(); ++i) {
    copyOut(windows[i], lane(i), rows);
  }
}

}  // namespace lifescope
