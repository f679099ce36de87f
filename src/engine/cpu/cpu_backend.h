#pragma once

#include <array>
#include <vector>

#include "engine/cpu/vector_kernel.h"

namespace lifescope {

/// Tiles in main memory. A thread copies a few that lie side by side into its cache, with the cells
/// around them, and advances them there by a whole pass.
class CpuBackend final : public TileBackend {
 public:
  explicit CpuBackend(const EngineSetup& setup);

  static std::uint64_t bytesFor(const EngineSetup& setup);
  /// Such as "AVX2, 8 threads".
  static std::string description();

  const TileLayout& layout() const override { return layout_; }
  void setRule(const Rule& rule) override;
  int deepestPass() const override { return layout_.depth; }
  void store(int buffer, const Grid& tiles) override;
  void load(int buffer, Grid& tiles) override;
  void fillGhosts(int buffer) override;
  void step(int buffer, Tiles tiles, int generations) override;
  void probe(int buffer, Tiles tiles, std::span<SquareMask> restless) override;
  void summarise(int buffer, Tiles tiles, std::span<SquareReport> reports) override;

 private:
  /// The word that holds a cell. A tile is plane after plane of 128 rows of two words.
  Word* wordAt(int buffer, int plane, Point cell);
  template <typename Visit>
  void forEachTileRow(int buffer, const Rect& area, Visit visit);

  /// Advances `tiles` run by run, on all threads, and calls `take(i, rows)` with the result for
  /// each of them. Row 0 and word 0 of `rows` are the tile's first.
  template <typename Take>
  void advanceRuns(int buffer, Tiles tiles, int generations, Take take);
  Rows advanceRun(int buffer, const Rect& run, int generations);
  void copyIn(int buffer, const Rect& run, Coord halo, const Rows& rows);
  void clipToGrid(const Rect& run, Coord halo, const Rows& rows) const;

  TileLayout layout_;
  std::array<std::vector<Word>, 2> buffers_;
  Circuit circuit_;
  bool isLife_ = false;
};

}  // namespace lifescope
