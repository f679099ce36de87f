#pragma once

#include <cstdint>
#include <optional>

#include "core/cell_source.h"
#include "core/pattern.h"

namespace lifescope {

namespace gl {
class Texture;
}

/// What an engine is made for. It starts with every cell dead.
struct EngineSetup {
  Rule rule;
  Topology topology;  ///< Bounded on both axes; growing is the `World`'s job.
  Point origin;       ///< The coordinates of the top-left cell.
  bool oddGeneration = false;

  static EngineSetup torus(const Rule& rule, Size size) {
    return {rule, Topology::make(Edge::Torus, size), {}, false};
  }

  Rect area() const { return Rect::at(origin, topology.size); }
};

/// Cells that left state 0, and cells that returned to it, in one generation.
struct Turnover {
  std::uint64_t births = 0;
  std::uint64_t deaths = 0;
};

struct Summary {
  std::uint64_t population = 0;
  Rect bounds;
  /// Equal cells give equal hashes in engines of one kind whose origins are whole tiles apart.
  std::uint64_t hash = 0;
  /// Known at least after `advance(1)`.
  std::optional<Turnover> turnover;
  /// True only if no cell will ever change. For a still grid it becomes true after `advance(1)`,
  /// or under a B0 rule within a few hundred generations.
  bool isStill = false;
  /// True only if every cell is known to repeat each two generations, so nothing can spread.
  bool isQuiet = false;
};

/// A square of cells as the renderer wants it, one byte a channel.
struct Sample {
  std::uint8_t density = 0;  ///< The share of cells that are not dead, rounded up.
  std::uint8_t state = 0;    ///< A single cell's state; for a larger square, 1 unless it is empty.
  std::uint8_t signature = 0;  ///< Almost always changes when a cell does.
  std::uint8_t unused = 0;
};

/// Squares of 2^level cells, numbered from the engine's top-left cell. All touch its area.
struct SampleWindow {
  int level = 0;
  Rect squares;

  friend bool operator==(const SampleWindow&, const SampleWindow&) = default;
};

/// Holds a bounded grid and advances it. Whatever is read shows one whole generation.
class Engine : public CellSource {
 public:
  explicit Engine(const EngineSetup& setup) : area_(setup.area()) {}

  const Rect& area() const { return area_; }
  Rect bounds() const final { return summary().bounds; }

  /// Replaces the cells under `cells`. Its states must all exist under the rule.
  virtual void write(const Grid& cells) = 0;
  /// The new rule must have as many states as the old.
  virtual void setRule(const Rule& rule) = 0;

  /// Advances up to `generations`, and gives how many it completed. It returns soon after
  /// `deadline`, if need be in the middle of a generation, which the next call then takes up; a
  /// write drops that unfinished work. Every call makes some progress.
  virtual Generation advance(Generation generations, Deadline deadline) = 0;
  /// Whether a generation is half done.
  virtual bool isMidway() const = 0;
  /// Does the compiling that advancing by so many generations would otherwise do on the way.
  virtual void prepare(Generation /*generations*/) {}
  /// Says that `summary` will follow each `advance`, so that a slow engine includes its cost in the
  /// work that it spreads over several calls.
  virtual void expectSummaries() {}

  virtual Summary summary() const = 0;
  /// Some of the places where, of late, cells did more than stand or blink. It may know of none.
  virtual std::vector<Rect> busyPlaces() const { return {}; }
  /// Fills `target` from its texel (0, 0) on with `Sample`s. The cost follows the number of
  /// squares.
  virtual void sample(const SampleWindow& window, const gl::Texture& target) const;

 private:
  Rect area_;
};

/// Makes a `Sample` from the number of cells in a square of 2^level that are not dead.
Sample sampleOf(std::uint64_t count, int level, std::uint64_t hash);

}  // namespace lifescope
