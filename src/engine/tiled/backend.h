#pragma once

#include <cstdint>
#include <span>

#include "engine/tiled/layout.h"

namespace lifescope {

/// A tile is reported on as 4 x 4 squares, in reading order.
inline constexpr int kSquareLevel = 5;
inline constexpr Coord kSquareSide = 1 << kSquareLevel;
inline constexpr int kSquaresPerTile = 16;

/// Bit i stands for square i of a tile.
using SquareMask = std::uint16_t;

/// What shaders/summarise.frag gives for one square.
struct SquareReport {
  static constexpr int kBirthsShift = 11;
  static constexpr int kDeathsShift = 22;
  static constexpr std::uint64_t kCountMask = 0x7FF;
  static constexpr int kDiffersShift = 33;
  static constexpr int kHashShift = 34;

  /// From the lowest bit up: the population; the cells that are dead in the other buffer only; the
  /// cells that are dead in this one only; whether the buffers differ at all; a hash that is 0 for
  /// an empty square.
  std::uint64_t fields = 0;
  std::uint32_t columns = 0;  ///< Bit i is set if column i holds a cell.
  std::uint32_t rows = 0;
};

using Tiles = std::span<const TileIndex>;

inline constexpr std::size_t kMostSummarisedTiles = 16384;

/// Two buffers of tiles and the kernel that turns one into the other. Buffer 0 holds even
/// generations and buffer 1 odd ones. Lists of tiles are in ascending order.
class TileBackend {
 public:
  TileBackend() = default;
  TileBackend(const TileBackend&) = delete;
  TileBackend& operator=(const TileBackend&) = delete;
  virtual ~TileBackend() = default;

  virtual const TileLayout& layout() const = 0;
  virtual void setRule(const Rule& rule) = 0;
  /// The most generations that `step` should be given under this rule. It is odd.
  virtual int deepestPass() const = 0;

  /// Both move whole tiles that lie side by side in one row.
  virtual void store(int buffer, const Grid& tiles) = 0;
  virtual void load(int buffer, Grid& tiles) = 0;

  virtual void fillGhosts(int buffer) = 0;
  /// Writes what `tiles` will be after an odd number of generations to the other buffer.
  virtual void step(int buffer, Tiles tiles, int generations) = 0;
  /// Finds the squares that will differ from their present selves in two generations.
  virtual void probe(int buffer, Tiles tiles, std::span<SquareMask> restless) = 0;
  /// It takes at most `kMostSummarisedTiles`.
  virtual void summarise(int buffer, Tiles tiles, std::span<SquareReport> reports) = 0;
  /// Queues the work of a `summarise` that will follow `finish`, so that it need not wait again.
  virtual void requestSummaries(int /*buffer*/, Tiles /*tiles*/) {}
  /// `Engine::sample` for levels below `kSquareLevel`. False if it has no faster way than reading.
  virtual bool sample(int /*buffer*/, const SampleWindow& /*window*/,
                      const gl::Texture& /*target*/) {
    return false;
  }
  /// Waits for the work that has been asked for.
  virtual void finish() {}
};

}  // namespace lifescope
