#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "world/world.h"

namespace lifescope {

/// Everything that was done to a world, so that any earlier state can be had again exactly: take
/// the nearest checkpoint, then replay the runs and changes since.
class Timeline {
 public:
  using Change = std::variant<Snapshot, Edit, Rule, Topology>;

  /// A change, and the generations that followed it. A `Snapshot` starts afresh and has no parent.
  struct Event {
    Event(std::shared_ptr<Event> before, Generation when, Change what)
        : parent(std::move(before)), generation(when), change(std::move(what)) {}
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event();

    std::shared_ptr<Event> parent;
    Generation generation;
    Change change;
    std::optional<Edit> inverse;  ///< Takes an edit back without a replay.
    std::map<Generation, Snapshot> checkpoints;
  };

  /// A state that can be returned to for as long as it is held.
  struct Position {
    std::shared_ptr<Event> event;
    Generation generation = 0;

    friend bool operator==(const Position&, const Position&) = default;
  };

  explicit Timeline(const Snapshot& start);

  Position present(const World& world) const { return {current_, world.generation()}; }
  /// The generations that `at` reaches. After a rewind they go on past the present, until something
  /// new is done.
  Generation first() const { return first_; }
  Generation last() const { return end_.generation; }
  /// Whether the present is a reproducible start that has only been run.
  bool isReproducible() const;
  /// The state at a generation, after all that was changed in it.
  Position at(Generation generation) const;
  /// Whether `position` lies on the way from `first` to `last`, and so costs no memory of its own.
  bool reaches(const Position& position) const;

  /// Makes the change in `world` and records it.
  void perform(World& world, Change change, const Progress& progress);
  /// Takes note that `world` has advanced.
  void noteAdvance(const World& world);
  /// Ends the timeline at the present if changes follow it, as they do after they were undone.
  void dropLaterChanges(const World& world);
  /// Takes note that `world` has been backdated.
  void noteBackdating(const World& world);
  /// `snapshot` must be a state since the last change.
  void addCheckpoint(const Snapshot& snapshot);
  /// If cancelled, the world is where it was or somewhere on the way forward.
  void travel(World& world, const Position& target, const Progress& progress);
  /// A new world, replayed from the nearest checkpoint.
  static World worldAt(const Position& target, const EngineFactory& factory,
                       const Progress& progress);

  /// The memory of all events that some position still holds.
  std::uint64_t bytes();
  /// Drops the checkpoint that saves the least replaying. False if there is none.
  bool dropCheckpoint();

 private:
  using Chain = std::vector<Position>;

  /// From a start to `target`: each event with the generation at which the next takes over.
  static Chain chainTo(const Position& target);
  /// The latest checkpoint or start of its event that is not after it; null if there is none.
  static const Snapshot* savedBefore(const Position& position);
  bool takeBackEdits(World& world, const Position& target);
  static void replay(World& world, const Chain& chain, std::size_t from, const Progress& progress,
                     std::shared_ptr<Event>& reached);
  void extendTo(const Position& position);

  std::shared_ptr<Event> current_;
  Position end_;
  Generation first_;
  std::vector<std::weak_ptr<Event>> events_;
};

}  // namespace lifescope
