#pragma once

#include "app/document.h"
#include "life/analysis/differences.h"

namespace lifescope {

/// Two tabs side by side. The one that commands act on is the leader, and runs as any tab does.
/// After each frame and each command, the other follows it along its own timeline, by as many
/// generations forward or back.
class Comparison {
 public:
  /// Worlds of more cells than this are compared only in view, and only if no more are in view.
  static constexpr std::uint64_t kMostCellsCompared = 1 << 24;

  /// `leader` is shown on the left, or above. Both must outlive this.
  Comparison(Document& leader, Document& follower);

  const Document& side(std::size_t index) const { return *sides_.at(index); }
  std::size_t leadingSide() const { return leading_; }
  bool holds(const Document& document) const {
    return sides_[0] == &document || sides_[1] == &document;
  }
  Document& leader() { return *sides_.at(leading_); }
  Document& follower() { return *sides_.at(1 - leading_); }
  const Document& follower() const { return side(1 - leading_); }

  /// Makes `document` the leader. The camera, the tool and the run stay as they are.
  void giveLeadTo(Document& document);
  /// Gives the follower the leader's camera, and lets the leader run freely, as when they part.
  void release();
  /// From now on, the leader's present generation goes with this one of the follower.
  void pairWith(Generation ofFollower);

  /// Notes that the follower has just been given the leader's cells.
  void noteCopy();
  /// Whether the follower has those cells still, or has only run on from them.
  bool holdsCopy() const { return copy_.lock() == follower().simulation.present().event; }
  /// Whether that copy is the last thing that was done, and so is what Undo means.
  bool wasJustCopied() const {
    return holdsCopy() && side(leading_).world().revision() == copiedAt_;
  }

  /// Advances the leader by what is due, but by no more than the follower can match in a frame.
  Task<> runOneFrame(Settings& settings, const Engines& engines, Deadline deadline);
  /// Whether the leader has changed since `follow` was last begun.
  bool mustFollow() const { return side(leading_).world().revision() != followed_; }
  /// Whether the leader's world was replaced, as by a new soup, since `follow` was last begun.
  bool hasNewWorld() const;
  /// Takes the follower to the generation that goes with the leader's. A new world of the leader's
  /// leaves it where it is. If this fails or is cancelled, the run is paused.
  Task<> follow();
  /// False while the follower is on its way, or cannot go back as far as the leader has.
  bool isInStep() const;

  /// Compares the worlds anew if either has changed. Returns whether it has.
  bool keepDifferencesCurrent();
  /// Null while the two are not in step, or too many cells would have to be compared.
  const std::shared_ptr<const Differences>& differences() const { return differences_; }
  /// Whether `differences` covers only the cells in view.
  bool comparesOnlyView() const { return compared_.clip != kPlane; }

 private:
  /// What `differences_` was made from.
  struct Compared {
    std::array<std::uint64_t, 2> revisions{};
    Rect clip = kPlane;

    friend bool operator==(const Compared&, const Compared&) = default;
  };

  /// The follower's generation that goes with the leader's. Empty if it would be below 0.
  std::optional<Generation> dueGeneration() const;
  void noteLeader();
  void adaptStride(Generation generations, double seconds);

  std::array<Document*, 2> sides_;
  std::size_t leading_ = 0;
  /// The generation of each side at the moment they were paired. Both move on equally from there.
  std::array<Generation, 2> anchors_{};
  /// The leader's `World::revision`, its `World::editRevision` and the start of its timeline, when
  /// it was last followed.
  std::uint64_t followed_ = 0;
  std::uint64_t followedEdit_ = 0;
  const Timeline::Event* followedStart_ = nullptr;
  /// Whether the follower has moved since it became the follower. All such moves are one undo step.
  bool hasUndoStep_ = false;
  Generation stride_ = 16;  ///< The most generations that the leader may run in a frame.
  std::weak_ptr<Timeline::Event> copy_;
  std::uint64_t copiedAt_ = 0;  ///< The leader's `World::revision` at `noteCopy`.
  Compared compared_;
  std::shared_ptr<const Differences> differences_;
};

}  // namespace lifescope
