// Thousands of soups on the GPU, each in a square *slot* of one texture.
//
// A *round* advances every slot by 20 generations, and then reports on each. Only the texels that a
// slot's cells can reach are drawn, so a slot costs what its soup needs. When cells enter the rim
// of a slot and have empty space around them, the round reports them and the next takes them away.
// That is how ships leave. Anything else in the rim overflows the slot.
//
// The host does not wait for one round before it queues the next, so its orders are two or three
// rounds behind what the slots have done.
#pragma once

#include "gpu/gl/program.h"
#include "gpu/gl/quads.h"
#include "gpu/gl/readback.h"
#include "life/search/running/soup_runner.h"

namespace lifescope {

inline constexpr int kSlotSide = 512;
/// The width of a slot's rim. It is more than cells can travel in a round, so none reaches the edge
/// of its slot.
inline constexpr int kSlotRim = 24;
/// A slot, and the part of it inside the rim, with the soup's origin in the middle.
inline constexpr Rect kSlotCells = Rect::centred({kSlotSide, kSlotSide});
inline constexpr Rect kSlotField = kSlotCells.grown(-kSlotRim);

enum class SlotStatus { Idle, Running, Leaving, Overflowed };

struct SlotReport {
  SlotStatus status = SlotStatus::Idle;
  int generation = 0;
  int population = 0;
  Rect box;  ///< Around the slot's cells, including any that are about to be taken away.
};

/// The orders for one round, and what came of it.
class SlotRound {
 public:
  explicit SlotRound(Size slots);

  /// Forgets the orders, for another round.
  void reset();
  void load(int slot, const SoupRows& soup);
  void stop(int slot) { orders_[slot] = 1; }
  /// Asks for the cells inside `box` as they are after the round. Returns the number under which
  /// `cellsOf` gives them, or nothing if the round can fetch no more.
  std::optional<int> fetch(int slot, const Rect& box);

  /// Whether the round has ended by `deadline`. After that, the three functions below may be used.
  bool endsBy(Deadline deadline);
  SlotReport reportOf(int slot) const;
  Shape leaverOf(int slot) const;
  /// Empty if some of the slot's cells lay outside the box that was asked for.
  std::optional<Shape> cellsOf(int fetched) const;

 private:
  friend class SoupSlots;
  using Texel = std::array<std::uint32_t, 4>;

  struct Fetch {
    int slot;
    Rect texels;  ///< From the slot's corner.
    std::size_t firstRow;
  };

  Size slots_;
  std::vector<std::uint32_t> orders_;
  std::vector<Texel> seeds_;
  std::vector<Fetch> fetches_;
  std::vector<Texel> boxRows_;
  std::size_t gatheredRows_ = 0;
  /// Each round has textures of its own for these three, so that no upload waits for the GPU.
  gl::Texture ordersTexture_;
  gl::Texture seedsTexture_;
  gl::Texture boxRowsTexture_;
  gl::Readback reportsReadback_;
  gl::Readback cellsReadback_;
  std::vector<Texel> reports_;
  std::vector<Texel> cells_;
};

/// The shaders of a round, in the order in which they run.
std::vector<gl::ProgramSource> soupSlotSources(const LifeLikeRule& rule);

/// The slots' textures, and the shaders that run a round on them.
class SoupSlots {
 public:
  explicit SoupSlots(const LifeLikeRule& rule)
      : SoupSlots(planesFor(rule.states()), soupSlotSources(rule)) {}

  /// How many slots there are across and down.
  Size size() const { return size_; }
  /// Queues a round for the first `slotsInUse` slots. The others must be idle.
  void queue(SlotRound& round, int slotsInUse);

 private:
  SoupSlots(int planes, const std::vector<gl::ProgramSource>& sources);

  Size size_;
  gl::Program prepare_;
  gl::Program step_;
  gl::Program report_;
  gl::Program gather_;
  std::array<gl::Texture, 2> cells_;    ///< The first holds the cells between rounds.
  std::array<gl::Texture, 2> reports_;  ///< The first holds the latest.
  gl::Texture gathered_;
  gl::Quads quads_;
  gl::FullscreenTriangle triangle_;
};

}  // namespace lifescope
