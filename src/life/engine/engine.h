#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "life/core/topology.h"
#include "life/engine/samples.h"
#include "life/engine/summary.h"
#include "life/rules/rule.h"

namespace lifescope {

/// How a message names the cells of an unbounded grid when they are past the memory budget.
inline constexpr std::string_view kPatternSubject = "the pattern";

/// What an engine is made for. It starts with every cell dead.
struct EngineSetup {
  Rule rule;
  Topology topology;
  Generation generation = 0;

  static EngineSetup torus(const Rule& rule, Size size) {
    return {rule, Topology::make(Edge::Torus, size), 0};
  }
};

/// A copy of an engine's cells that is made a little at a time.
class CellCopy {
 public:
  CellCopy() = default;
  CellCopy(const CellCopy&) = delete;
  CellCopy& operator=(const CellCopy&) = delete;
  virtual ~CellCopy() = default;

  /// True if the copy reads from the engine, which must then stay as it is until the copy is whole.
  /// Otherwise the engine may advance, change or go, and the copy shows the cells as they were.
  virtual bool readsEngine() const = 0;
  /// Works until about `deadline`, and gives the cells once they are whole.
  virtual std::optional<FrozenCells> work(Deadline deadline) = 0;
  virtual double shareDone() const = 0;
};

/// What an engine offers if it holds its cells as a tree.
class TreeEditor {
 public:
  TreeEditor(const TreeEditor&) = delete;
  TreeEditor& operator=(const TreeEditor&) = delete;

  /// Empties `cleared` and blends `cells` in, whole or not at all.
  virtual Task<> editTree(Rect cleared, const CellSource& cells, Blend blend) = 0;
  /// Takes up a run that went on in another engine: `cells` replace the present ones, at
  /// `generation`. All that the engine has learned under its rule is kept.
  virtual Task<> resumeWith(const CellSource& cells, Generation generation) = 0;

 protected:
  TreeEditor() = default;
  ~TreeEditor() = default;
};

/// Whether `Engine::advance` also counts the generation at which it stops.
enum class Counting { No, AtEnd };

/// Where an engine's time has gone.
struct EngineTimes {
  double compiling = 0;  ///< Spent by the calling thread, inside any of the engine's calls.
  /// Spent on generations and counts by whatever computes them, which may be a GPU that works on
  /// after the call has returned. It is an estimate.
  double working = 0;
};

/// Holds the cells of any topology, in the world's coordinates, and advances them. Whatever is read
/// shows one whole generation.
///
/// On an unbounded axis an engine takes memory as the cells need it. A call that would pass the
/// budget throws an `InputError` and leaves a whole generation. The caller keeps cells from passing
/// the last coordinate.
class Engine : public CellSource {
 public:
  explicit Engine(const EngineSetup& setup)
      : topology_(setup.topology), states_(setup.rule.states()) {}

  const Topology& topology() const { return topology_; }
  Rect bounds() const final { return summary().bounds; }

  /// About the area of `pieces()`, but quick to find for any grid.
  virtual std::uint64_t cellsInPieces() const;

  /// About how many bytes a copy of the cells would take.
  virtual std::uint64_t copyBytes() const { return cellsInPieces() / 8 * planesFor(states_); }

  /// Gives a new engine its cells, less those in states that the rule lacks. If it throws, the
  /// engine is of no more use.
  virtual Task<> fill(const CellSource& cells);
  /// Null unless the engine holds its cells as a tree just now. Any other engine is edited through
  /// `write`.
  virtual TreeEditor* treeEditor() { return nullptr; }
  /// Takes at once the memory that writing to all of `pieces` could need.
  virtual void reserve(std::span<const Rect> pieces) = 0;
  /// Replaces the cells under `cells`. Its states must all exist under the rule.
  virtual void write(const Grid& cells) = 0;
  /// Changes the rule, and keeps the cells. The new rule must have the states, range and marks of
  /// the old, and be a range rule or a rule file exactly if that was.
  virtual void setRule(const Rule& rule) = 0;

  /// Whether the shaders that `advance` needs are being compiled in the background, so that it
  /// would do better to wait. The first call under a rule begins that.
  virtual bool awaitsCompiler() { return false; }
  /// Advances up to `generations`, and gives how many it completed. It returns soon after
  /// `deadline`, if need be in the middle of a generation, which the next call then takes up; a
  /// change drops that unfinished work. A GPU may still be at work when it returns.
  virtual Generation advance(Generation generations, Deadline deadline, Counting counting) = 0;
  /// How many of the generations that are `due` a frame should take now. An engine gives fewer if
  /// the rest would cost less together with those of the next frame, but at least 1.
  virtual Generation suitableStep(Generation due) const { return due; }
  /// Roughly how many generations the work that `advance` left unfinished is worth. Only an engine
  /// that takes very long steps gives more than 0.
  virtual double unfinishedGenerations() const { return 0; }
  /// Waits until the GPU has done all the work that was sent to it.
  virtual void finish() {}
  virtual EngineTimes times() const { return {}; }

  /// The counts that `advance` began and that have come in by `deadline`, oldest first. Each is
  /// given once, and a change drops those not yet given.
  virtual std::vector<Summary> takeSummaries(Deadline deadline) = 0;
  /// The counts of the present generation. It waits until they are in.
  virtual Summary summary() const = 0;
  /// Places where cells lately did more than stand or blink. An engine may know of none.
  virtual std::vector<Rect> busyPlaces() const { return {}; }

  virtual void sample(const SampleWindow& window, SampleTarget& target) const;
  virtual std::unique_ptr<CellCopy> startCopy() const;

 private:
  Topology topology_;
  int states_;
};

}  // namespace lifescope
