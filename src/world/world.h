#pragma once

#include <memory>

#include "engine/engine_factory.h"
#include "world/snapshot.h"

namespace lifescope {

/// Cells in an engine, with their rule, grid and generation. On an unbounded axis it moves them to
/// a larger engine before any could feel an edge.
///
/// A change that fails or is cancelled leaves the world as it was; a run stops at a whole
/// generation.
class World {
 public:
  /// Throws an `InputError` if the grid is past the factory's budget.
  World(const Snapshot& start, EngineFactory factory, const Progress& progress = {});

  const Setting& setting() const { return setting_; }
  Generation generation() const { return setting_.generation; }
  const EngineFactory& factory() const { return factory_; }
  /// Valid until the world next changes.
  const Engine& cells() const { return *engine_; }
  Summary summary() const { return engine_->summary(); }
  Snapshot snapshot(const Progress& progress = {}) const;
  /// A snapshot that copies nothing, and so is only valid until the world next changes.
  Snapshot lend() const;
  /// The cells of `rect` and one more all round, with those that the topology puts beyond an edge.
  Grid readWithNeighbours(const Rect& rect) const;

  /// Numbers that no other state of any world has had. `revision` changes with everything, and
  /// `storyline` with everything but advancing.
  std::uint64_t revision() const { return revision_; }
  std::uint64_t storyline() const { return storyline_; }
  /// The same for as long as this world lasts.
  std::uint64_t identity() const { return identity_; }
  /// The time spent advancing and growing so far, without `prepare`.
  double stepSeconds() const { return stepSeconds_; }

  /// Compiles what advancing by `generations` will need.
  void prepare(Generation generations) { engine_->prepare(generations); }
  /// As `Engine::advance`. Throws an `InputError` if the grid cannot grow any further.
  Generation advance(Generation generations, Deadline deadline, const Progress& progress = {});
  void run(Generation generations, const Progress& progress = {});
  /// As `Engine::expectSummaries`.
  void expectSummaries();

  /// Starts looking out for the first cell to reach a bounded edge, unless one is there already.
  void watchEdges();
  /// The generation at which that happened. It is given once.
  std::optional<Generation> takeEdgeContact() { return std::exchange(edgeContact_, std::nullopt); }

  /// Cells outside a bounded grid are dropped.
  void apply(const Edit& edit, const Progress& progress = {});
  /// Dying cells in states that the new rule lacks become dead.
  void setRule(const Rule& rule, const Progress& progress = {});
  /// Cells outside the new grid are dropped.
  void setTopology(const Topology& topology, const Progress& progress = {});
  void setFactory(const EngineFactory& factory, const Progress& progress = {});

 private:
  /// Makes an engine that covers `cells` and `also`, fills it, and only then takes it on.
  void rebuild(Setting setting, const EngineFactory& factory, const CellSource& cells,
               const Rect& also, const Progress& progress);
  /// How many generations may pass before a cell could reach the end of an unbounded axis.
  Generation measureRoom() const;
  /// The same for a bounded axis, while edges are watched.
  Generation measureRoomToEdges();
  void grow(const Progress& progress);
  void noteChange();

  Setting setting_;
  EngineFactory factory_;
  std::unique_ptr<Engine> engine_;
  Generation room_ = 0;  ///< A lower bound on `measureRoom()`.
  bool expectsSummaries_ = false;
  bool watchesEdges_ = false;
  std::optional<Generation> edgeContact_;
  std::uint64_t revision_ = 0;
  std::uint64_t storyline_ = 0;
  std::uint64_t identity_ = 0;
  double stepSeconds_ = 0;
};

}  // namespace lifescope
