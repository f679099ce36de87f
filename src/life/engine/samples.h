// What an engine gives the renderer.
#pragma once

#include <cstdint>
#include <vector>

#include "life/core/cells/cell_source.h"

namespace lifescope {

/// A square of cells, one byte a channel.
struct Sample {
  std::uint8_t density = 0;  ///< The share of cells that are not dead, rounded up.
  std::uint8_t state = 0;  ///< The lowest above 0 that a cell has, or just 1 if that is not known.
  std::uint8_t signature = 0;  ///< Almost always changes when a cell does.
  std::uint8_t unused = 0;
};

/// Squares of side 2^level, numbered from the topology's origin. All touch its extent.
struct SampleWindow {
  int level = 0;
  Rect squares;
  /// Whether `Sample::state` is worth finding for squares of several cells.
  bool wantsStates = false;

  /// The cells that the squares cover, counted from the topology's origin.
  Rect cells() const { return squares.scaled(Coord{1} << level); }

  friend bool operator==(const SampleWindow&, const SampleWindow&) = default;
};

/// Where the samples of a window go, in reading order from its first square.
class SampleTarget {
 public:
  SampleTarget() = default;
  SampleTarget(const SampleTarget&) = delete;
  SampleTarget& operator=(const SampleTarget&) = delete;
  virtual ~SampleTarget() = default;

  virtual void take(Size squares, const std::vector<Sample>& samples) = 0;
};

/// Makes a window's samples on the host, from parts that are no larger than its squares.
class SampleSums {
 public:
  explicit SampleSums(const SampleWindow& window)
      : window_(window), counts_(window.squares.size().cells()), hashes_(counts_.size()) {}

  /// Adds a part that has `population` cells, of which `state` is the lowest state. `cell` is any
  /// cell of it. At level 0 a part is one cell, and `hash` must be its state.
  void add(Point cell, std::uint64_t population, std::uint64_t hash, State state = 1) {
    const Point square{cell.x >> window_.level, cell.y >> window_.level};
    const Rect& squares = window_.squares;
    if (!squares.contains(square)) return;
    const Coord index = (square.y - squares.y) * squares.width + square.x - squares.x;
    counts_[index] += population;
    if (window_.wantsStates) states_[index] = lowerLiveState(states_[index], state);
    hashes_[index] += static_cast<std::uint8_t>(hash);
  }
  /// Reads and adds the cells of `source` that show. `origin` is the topology's.
  void addCells(const CellSource& source, Point origin);
  std::vector<Sample> samples() const;
  void giveTo(SampleTarget& target) const { target.take(window_.squares.size(), samples()); }

 private:
  SampleWindow window_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint8_t> hashes_;
  std::vector<State> states_ = std::vector<State>(window_.wantsStates ? counts_.size() : 0);
};

}  // namespace lifescope
