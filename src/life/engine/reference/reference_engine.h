#pragma once

#include <array>
#include <map>
#include <vector>

#include "life/core/memory_budget.h"
#include "life/engine/reference/reference_type.h"
#include "life/engine/synchronous_engine.h"

namespace lifescope {

/// One byte a cell and one cell at a time, straight from the rule's table and the topology's
/// definition. It shares no circuit, packing or border code with the engines that it judges.
///
/// Cells lie in a map of square chunks. A generation computes every chunk of a bounded grid, and
/// elsewhere every chunk that holds a cell or the neighbour of one.
class ReferenceEngine final : public SynchronousEngine {
 public:
  ReferenceEngine(const EngineSetup& setup, MemoryLease lease);

  /// The memory that an engine takes before any cell is written.
  static std::uint64_t bytesFor(const EngineSetup& setup);

  std::vector<Rect> pieces() const override;
  Grid read(const Rect& rect) const override;
  void reserve(std::span<const Rect> pieces) override;
  void write(const Grid& cells) override;
  void setRule(const Rule& rule) override;
  Summary summary() const override;

 protected:
  void advanceTo(Generation end, Deadline deadline, Counting counting) override;

 private:
  static constexpr Coord kChunkSide = 32;
  static constexpr Coord kChunkBytes = kChunkSide * kChunkSide + 64;  ///< With its place in a map.
  using Chunk = std::array<State, kChunkSide * kChunkSide>;

  // In the private functions, cells count from the topology's origin.
  static Point keyOf(Point cell);
  static Coord indexOf(Point cell);
  Rect cellsOf(Point key) const;
  template <typename Visit>
  void forEachCell(Point key, const Chunk& chunk, Visit visit) const;
  /// The cell itself, or the one that the topology puts at a place outside the grid.
  std::optional<Point> joinedCell(Point cell) const;
  State stateAt(Point cell) const;

  /// Whether a cell in this state is part of the population.
  bool isCounted(State state) const { return hasMarks_ ? state % 2 == 1 : state != 0; }
  void makeRoom(std::size_t chunks);
  void beginGeneration();
  /// Whether empty space is alive in the generation `when`, as it may be under a rule with B0.
  bool backgroundIsAlive(Generation when) const;
  /// The next state under a rule file or with marks.
  State lookUp(Point cell);
  /// The weighted count of live cells around each cell of the chunk, under a range rule.
  std::vector<int> totalsOf(const RangeRule& rule, Point key) const;
  State nextInRange(const RangeRule& rule, Point cell, int total) const;
  void advanceChunk(Point key);
  void finishGeneration();
  void noteChange();

  Rule rule_;
  bool hasMarks_;
  /// The answers of `lookUp`, as a table is slow to search.
  std::map<Surroundings, State> lookedUp_;
  Rect area_;
  MemoryLease lease_;
  std::map<Point, Chunk> chunks_;
  std::map<Point, Chunk> next_;
  std::vector<Point> toCompute_;  ///< What is left of the generation under way.
  Turnover nextTurnover_;
  std::optional<Turnover> turnover_;
  int unchangedGenerations_ = 0;
};

}  // namespace lifescope
