#pragma once

#include <memory>
#include <span>

#include "life/quadtree/quad.h"
#include "life/rules/rule_tree.h"

namespace lifescope {

/// The words of the leaves that make a square of 32 x 32 cells, in the order of `Quarters`.
using FourLeaves = std::array<const Word*, 4>;

/// The leaf kernel of a rule that is a tree, or a large circuit. It is HashLife for the three
/// levels below the leaves, in tables that are forgotten when they are full.
///
/// A *block* is 8 x 8 cells. It is held once, with the 4 x 4 cells in its middle after one
/// generation and after two. Those come from squares of 4 x 4, and only for a new one of them is
/// the tree walked. Four blocks decide the block in their middle for four generations, and that is
/// remembered too. Machines and loops are made of few kinds of blocks, so one lookup then stands
/// for 256 walks.
///
/// A memo serves one thread at a time.
class BlockMemo {
 public:
  /// A memo starts small, and grows to so many blocks with the variety of the cells. They take up
  /// to 11 MiB. More would gain nothing, since they would no longer fit the caches.
  static constexpr std::size_t kMostBlocks = 1 << 16;

  /// `tree` must outlive it. `mostBlocks` is a power of two, and at least 256.
  static std::unique_ptr<BlockMemo> make(const RuleTree& tree,
                                         std::size_t mostBlocks = kMostBlocks);

  BlockMemo() = default;
  BlockMemo(const BlockMemo&) = delete;
  BlockMemo& operator=(const BlockMemo&) = delete;
  virtual ~BlockMemo() = default;

  /// Does what `LeafKernel::runAll` does, and gives the number of blocks that were new.
  virtual std::size_t advance(std::span<const FourLeaves> squares, int generations,
                              LeafWords* middles) = 0;
};

}  // namespace lifescope
