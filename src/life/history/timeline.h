#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "life/world/world.h"

namespace lifescope {

/// Everything that was done to a world, so that any earlier state can be had again exactly.
///
/// Life cannot be run backward, but it runs forward the same way every time. So the timeline keeps
/// only changes, each as an event that points to the one before, and a state is an event plus a
/// generation. To reach one, take the nearest checkpoint before it, and replay the runs and changes
/// since. Going back and changing something starts a branch; the old branch lives on for as long as
/// an undo step holds a position in it.
///
/// Memory is won back in two ways. Checkpoints can always go, at the price of longer replays. And
/// after changes have piled up, an event gets a keyframe: a checkpoint that is not thinned, and
/// that can become the new start once all that came before it must be forgotten.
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
    std::optional<Edit> inverse;       ///< Takes an edit back without a replay.
    std::optional<Snapshot> keyframe;  ///< The state just after the change.
    std::map<Generation, Snapshot> checkpoints;
    /// Whether the state just after the change has been saved, where Earlier work lists it.
    bool isOnDisk = false;
  };

  /// A state that can be returned to for as long as it is held.
  struct Position {
    std::shared_ptr<Event> event;
    Generation generation = 0;

    friend bool operator==(const Position&, const Position&) = default;
  };

  /// The generations of two saved states with none between them, or of the last and a target.
  struct Gap {
    Generation from = 0;
    Generation to = 0;
  };

  explicit Timeline(const Snapshot& start);

  Position present(const World& world) const { return {current_, world.generation()}; }
  /// The first and the last generation that `at` can give. After going back, the last lies beyond
  /// the present until a new change is made.
  Generation first() const { return first_; }
  Generation last() const { return end_.generation; }
  /// Where the state at `generation` came from. That generation must follow the last change.
  Origin originAt(Generation generation) const;
  /// The state just after the last change that laid down cells by hand on the way to the present,
  /// or else the start.
  Position drawnState() const;
  /// Whether `later` came about through `earlier`.
  static bool leadsTo(const Event* earlier, const Position& later);
  /// Whether any cell since the start, or the start itself, was laid down by hand.
  bool hasDrawing() const;
  /// The state at a generation, after all that was changed in it.
  Position at(Generation generation) const;
  /// The state at `generation` on the way to `later`, which must have come through it.
  static Position earlier(Position later, Generation generation);
  /// The gaps on the way to `target` that end at most `reach` generations before it, nearest first.
  static std::vector<Gap> gapsBefore(const Position& target, Generation reach);
  /// Whether the state can be had without a replay.
  static bool isSaved(const Position& position);
  /// Whether `position` lies on the way from `first` to `last`, and so costs no memory of its own.
  bool reaches(const Position& position) const;

  /// The name, author and comments, which are those of the start.
  const Description& description() const;
  /// Changes the description. The start then counts as `Origin::Drawn`.
  void describe(const Description& description);

  /// Makes the change in `world` and records it.
  Task<> perform(World& world, Change change);
  /// Extends the timeline to the generation that `world` has advanced to.
  void noteAdvance(const World& world);
  /// Ends the timeline at the present if changes follow it, as they do after they were undone.
  void dropLaterChanges(const World& world);
  /// Ends the timeline at the generation to which `World::backdate` has taken `world`.
  void noteBackdating(const World& world);
  /// `snapshot` must be a state since the last change.
  void addCheckpoint(const Snapshot& snapshot);
  /// Takes `world` to `target`. If that is cancelled, the world is where it was, or somewhere on
  /// the way forward.
  Task<> travel(World& world, Position target);
  /// A new world, replayed from the nearest checkpoint. The task owns all that it needs, so any
  /// thread may run it.
  static Task<World> worldAt(const Position& target, EngineFactory factory);
  /// Replays a second world on to `target`. `reached` is the last event that it has had, which must
  /// lead to the target, and follows the changes as they are made.
  static Task<> carry(World& world, std::shared_ptr<Event>& reached, Position target);
  /// The last generation that the ways to two states have in common; empty if they start apart.
  static std::optional<Generation> partingOf(const Position& a, const Position& b);

  /// The memory of all events that some position still holds.
  std::uint64_t bytes();
  /// Drops the checkpoint that saves the least replaying. False if there is none.
  bool dropCheckpoint();
  /// The memory of the changes since the last keyframe, or since the start.
  std::uint64_t bytesSinceKeyframe() const;
  /// `snapshot` must be the state just after the last change.
  void addKeyframe(Snapshot snapshot) { current_->keyframe = std::move(snapshot); }
  /// Starts the timeline at its oldest keyframe, unless that would leave no change to undo. Gives
  /// the old start, or null: positions that lead back to it are no longer on the timeline.
  std::shared_ptr<Event> forgetOldest();
  /// The event with no parent that `position` goes back to.
  static const Event* startOf(const Position& position);

 private:
  using Chain = std::vector<Position>;

  /// From a start to `target`: each event with the generation at which the next takes over.
  static Chain chainTo(const Position& target);
  /// The latest snapshot that the event of `position` holds at or before it; null if none.
  static const Snapshot* savedBefore(const Position& position);
  bool canTakeBackEdits(const World& world, const Position& target) const;
  static Task<> replay(World& world, const Chain& chain, std::size_t from,
                       std::shared_ptr<Event>& reached);
  void extendTo(const Position& position);

  std::shared_ptr<Event> current_;
  Position end_;
  Generation first_;
  Generation lastVisited_ = 0;  ///< Checkpoints are kept densest just before this generation.
  std::vector<std::weak_ptr<Event>> events_;
};

}  // namespace lifescope
