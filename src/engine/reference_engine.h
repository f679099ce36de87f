#pragma once

#include <vector>

#include "engine/engine.h"

namespace lifescope {

/// One byte a cell and one cell at a time, straight from the rule's table and the topology's
/// definition. It shares no circuit, packing or border code with the engines that it judges.
class ReferenceEngine final : public Engine {
 public:
  explicit ReferenceEngine(const EngineSetup& setup);

  static std::uint64_t bytesFor(const EngineSetup& setup) {
    return 2 * setup.topology.size.cells();
  }

  std::vector<Rect> pieces() const override { return stripsOf(area()); }
  Grid read(const Rect& rect) const override;
  void write(const Grid& cells) override;
  void setRule(const Rule& rule) override;
  Generation advance(Generation generations, Deadline deadline) override;
  bool isMidway() const override { return nextRow_ > 0; }
  Summary summary() const override;

 private:
  /// Both count from the top-left cell, and take cells up to one step outside the grid.
  std::optional<Point> joinedCell(Point cell) const;
  bool isAlive(Point cell) const;

  bool backgroundIsAlive(bool oddGeneration) const;
  void advanceRow(Coord y);
  void finishGeneration();
  void forgetChanges();
  Coord indexOf(Point cell) const { return cell.y * area().width + cell.x; }

  Rule rule_;
  Topology topology_;
  bool odd_;
  std::vector<State> cells_;
  std::vector<State> next_;
  Coord nextRow_ = 0;
  std::optional<Turnover> turnover_;
  int unchangedGenerations_ = 0;
};

}  // namespace lifescope
