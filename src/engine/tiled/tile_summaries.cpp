#include "engine/tiled/tile_summaries.h"

namespace lifescope {
namespace {

constexpr int kPopulationBits = 11;
constexpr unsigned kPopulationMask = (1U << kPopulationBits) - 1;
constexpr int kLevelOfTiles = kSquareLevel + 2;

/// The first set bit and the distance to past the last, in four masks that lie end to end.
std::array<std::uint8_t, 2> spanOf(const std::array<std::uint32_t, 4>& masks) {
  int first = 0;
  int end = 0;
  for (int i = 0; i < 4; ++i) {
    if (masks[3 - i] != 0) first = 32 * (3 - i) + std::countr_zero(masks[3 - i]);
    if (masks[i] != 0) end = 32 * (i + 1) - std::countl_zero(masks[i]);
  }
  return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(end - first)};
}

}  // namespace

TileSummaries::TileSummaries(TileBackend& backend, int buffer)
    : backend_(&backend),
      buffer_(buffer),
      stale_(backend.layout().tileCount()),
      tiles_(backend.layout().tileCount()),
      squares_(tiles_.size()) {}

void TileSummaries::take(TileIndex index, std::span<const SquareReport> reports) {
  std::array<std::uint32_t, 4> columns{};
  std::array<std::uint32_t, 4> rows{};
  Tile tile;
  for (std::size_t i = 0; i < kSquaresPerTile; ++i) {
    const SquareReport& report = reports[i];
    const auto count = [&](int shift) {
      return static_cast<std::uint16_t>(report.fields >> shift & SquareReport::kCountMask);
    };
    const std::uint64_t hash = report.fields >> SquareReport::kHashShift;
    tile.population += count(0);
    tile.births += count(SquareReport::kBirthsShift);
    tile.deaths += count(SquareReport::kDeathsShift);
    tile.differs = tile.differs || (report.fields >> SquareReport::kDiffersShift & 1) != 0;
    columns[i % 4] |= report.columns;
    rows[i / 4] |= report.rows;
    tile.hash += mixBits(hash * (i << 33 | 1));
    squares_[index][i] = static_cast<std::uint16_t>(count(0) | hash >> 25 << kPopulationBits);
  }
  const auto [x, width] = spanOf(columns);
  const auto [y, height] = spanOf(rows);
  tile.box = {x, y, width, height};
  tiles_[index] = tile;
}

void TileSummaries::update(Tiles tiles) {
  for (std::size_t first = 0; first < tiles.size(); first += kMostSummarisedTiles) {
    const Tiles batch = tiles.subspan(first, std::min(kMostSummarisedTiles, tiles.size() - first));
    reports_.resize(batch.size() * kSquaresPerTile);
    backend_->summarise(buffer_, batch, reports_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      take(batch[i], std::span(reports_).subspan(i * kSquaresPerTile, kSquaresPerTile));
    }
  }
}

void TileSummaries::updateStale() {
  update(stale_.sorted());
  stale_.clear();
}

TileSummaries::Totals TileSummaries::totals(Point origin) const {
  Totals totals;
  const Tile* tile = tiles_.data();
  forEachPoint(Rect::at({}, backend_->layout().tiles), [&](Point at) {
    totals.turnover.births += tile->births;
    totals.turnover.deaths += tile->deaths;
    totals.differs = totals.differs || tile->differs;
    if (tile->population > 0) {
      const Point corner = origin + at * kTileSide;
      const auto [x, y, width, height] = tile->box;
      totals.population += tile->population;
      totals.bounds = totals.bounds | Rect{x, y, width, height}.moved(corner);
      totals.hash +=
          hashIn(tile->hash, static_cast<std::uint64_t>(corner.y) * kMaxCoordinate + corner.x);
    }
    ++tile;
  });
  return totals;
}

std::vector<Sample> TileSummaries::sample(const SampleWindow& window) const {
  const TileLayout& layout = backend_->layout();
  const Rect tiles = window.squares.scaled(Coord{1} << window.level).inSquares(kTileSide) &
                     Rect::at({}, layout.tiles);
  std::vector<std::uint64_t> counts(window.squares.size().cells());
  std::vector<std::uint8_t> hashes(counts.size());
  const auto add = [&](Point square, int level, unsigned population, std::uint64_t hash) {
    const Point at{square.x >> (window.level - level), square.y >> (window.level - level)};
    if (!window.squares.contains(at)) return;
    const Coord index = (at.y - window.squares.y) * window.squares.width + at.x - window.squares.x;
    counts[index] += population;
    hashes[index] += static_cast<std::uint8_t>(hash);
  };
  forEachPoint(tiles, [&](Point at) {
    const TileIndex index = layout.indexOf(at);
    const Tile& tile = tiles_[index];
    if (tile.population == 0) return;
    if (window.level >= kLevelOfTiles) return add(at, kLevelOfTiles, tile.population, tile.hash);
    for (Coord i = 0; i < kSquaresPerTile; ++i) {
      const unsigned square = squares_[index][i];
      add(at * 4 + Point{i % 4, i / 4}, kSquareLevel, square & kPopulationMask,
          square + 8 * (square >> kPopulationBits));
    }
  });
  std::vector<Sample> samples(counts.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = sampleOf(counts[i], window.level, hashes[i]);
  }
  return samples;
}

}  // namespace lifescope
