#pragma once

#include <memory>

#include "life/engine/engines.h"
#include "life/world/snapshot.h"

namespace lifescope {

class AutoEngine;

/// Cells in an engine, with their rule, grid and generation.
///
/// A change that fails or is cancelled leaves the world as it was; a run stops at a whole
/// generation.
class World {
 public:
  /// Each `create` copies the cells, and throws an `InputError` if they are past the factory's
  /// budget.
  static Task<World> create(Metadata metadata, const CellSource& cells, EngineFactory factory);
  static Task<World> create(Snapshot start, EngineFactory factory);
  /// Calls `create`, and waits for it.
  World(const Snapshot& start, const EngineFactory& factory)
      : World(create(start, factory).wait()) {}

  const Metadata& metadata() const { return metadata_; }
  Generation generation() const { return metadata_.generation; }
  const EngineFactory& factory() const { return factory_; }
  /// The world's factory, or under Auto that of the engine which has the cells now.
  const EngineFactory& factoryAtWork() const;
  const EngineType& engineAtWork() const { return factoryAtWork().type; }
  /// Under Auto, why the driver cannot run this world in the favourite engine. Empty if it can.
  std::string driverLimit() const;
  /// The engine that holds the cells. The reference is valid until the world next changes.
  const Engine& cells() const { return *engine_; }
  Task<Snapshot> snapshot() const;
  /// Makes engines that need no OpenGL, for trying something out on a copy of these cells. They
  /// take no more than `mostBytes`, nor than the budget has free.
  EngineFactory factoryForTrials(std::uint64_t mostBytes) const;
  /// The cells of `rect` and one more all round, with those that the topology puts beyond an edge.
  Grid readWithNeighbours(const Rect& rect) const;

  /// The counts of the present generation. It waits until they are in.
  Summary summary() const;
  /// The newest counts that have come in, which may be a few generations old. It waits only if
  /// there are none since the last change.
  Summary lastSummary() const { return lastSummary_ ? *lastSummary_ : summary(); }
  /// The counts that `advance` began and that have come in by `deadline`, oldest first.
  std::vector<Summary> takeSummaries(Deadline deadline);

  /// Changes whenever a cell or the metadata may have. A cache keeps it and compares it later. All
  /// worlds draw their revisions from one counter, so no two worlds ever have the same.
  std::uint64_t revision() const { return revision_; }
  /// Changes at each edit, load or change of rule, but not when generations pass.
  std::uint64_t editRevision() const { return editRevision_; }
  /// A number that no other world has, and that stays the same for as long as this one lasts.
  std::uint64_t identity() const { return identity_; }
  /// Changes when the cells move to another engine. `Summary::hash` can be compared only within one
  /// epoch.
  std::uint64_t hashEpoch() const;
  /// How often the engine has been told to advance. Even when that completes no generation, it may
  /// move the cells to other memory, or under Auto to another engine.
  std::uint64_t advances() const { return advances_; }
  /// The time spent in `advance` and `finish` so far, less that for compiling.
  double stepSeconds() const { return stepSeconds_; }

  /// Whether the shaders that `advance` needs are still being compiled. `run` waits for them by
  /// itself.
  bool awaitsCompiler() { return engine_->awaitsCompiler(); }
  /// Advances up to `generations` by about `deadline`, and gives how many it completed. Throws an
  /// `InputError` if the cells would pass the memory budget or the last coordinate.
  Generation advance(Generation generations, Deadline deadline, Counting counting = Counting::No);
  Task<> run(Generation generations);
  /// Waits until the GPU has done all the work that was sent to it.
  void finish();
  /// Goes back to a generation since which no cell has changed.
  Task<> backdate(Summary then);

  /// Starts looking out for the first cell to reach a bounded edge, unless one is there already.
  void watchEdges();
  /// The generation at which a cell first reached an edge since `watchEdges`, once that has been
  /// counted.
  const std::optional<Generation>& edgeContact() const { return edgeContact_; }

  /// Makes an edit, less any of its cells that lie outside the grid.
  Task<> apply(Edit edit);
  /// Changes the rule. Cells in states that the new one lacks become dead, unless they were alive
  /// with a mark.
  Task<> setRule(Rule rule);
  /// Changes the name, author and comments. That is no edit, but gives a new `revision`.
  void describe(const Description& description);
  /// Moves the cells to another grid, less any that lie outside it.
  Task<> setTopology(Topology topology);
  Task<> setFactory(EngineFactory factory);

 private:
  explicit World(EngineFactory factory) : factory_(std::move(factory)) {}

  /// Null unless the world runs under Auto.
  const AutoEngine* automatic() const;
  /// Makes an engine, fills it, and only then takes it on.
  Task<> rebuild(Metadata metadata, const EngineFactory& factory, const CellSource& cells);
  /// Works out all new cells first, and then writes them in one go.
  Task<> editInPlace(const Edit& edit, std::span<const Rect> pieces);
  /// False if the rule needs a new engine.
  bool tryToSetRuleInPlace(const Rule& rule);
  /// Passes over as many periods as fit in `most` generations with no work, and gives their
  /// generations. Each moves the cells by `displacement`.
  Task<Generation> skipPeriods(Generation period, Point displacement, Generation most);
  void noteChange();
  template <typename Work>
  void timed(Work work);
  /// How many generations may pass before a cell could pass the last coordinate. It is at least 1.
  Generation roomOnPlane();
  void collectSummaries(Deadline deadline);
  void checkEdges(const Summary& summary);

  Metadata metadata_;
  EngineFactory factory_;
  std::unique_ptr<Engine> engine_;
  Generation engineLead_ = 0;  ///< How far `backdate` has left the engine's own count ahead.
  mutable std::optional<Summary> lastSummary_;
  std::vector<Summary> arrived_;
  Generation planeIsSafeUntil_ = 0;
  /// While edges are watched, the first generation at which a cell could touch one.
  std::optional<Generation> edgesAreSafeUntil_;
  std::optional<Generation> edgeContact_;
  std::uint64_t revision_ = 0;
  std::uint64_t editRevision_ = 0;
  std::uint64_t identity_ = 0;
  std::uint64_t engineEpoch_ = 0;  ///< The `hashEpoch` with which `engine_` began.
  std::uint64_t advances_ = 0;
  double stepSeconds_ = 0;
};

}  // namespace lifescope
