#pragma once

#include "life/engine/hashlife/block_memo.h"
#include "life/quadtree/quad.h"
#include "life/rules/compiled_rule.h"
#include "life/rules/rule.h"

namespace lifescope {

/// Advances the 32 x 32 cells of four leaves by up to 8 generations, and gives the 16 x 16 in the
/// middle, which is all that they decide. A kernel serves one thread at a time.
class LeafKernel {
 public:
  /// What the inner loops need.
  struct Plan {
    std::shared_ptr<const CompiledRule> rule;  ///< Null for a `NativeRule`.
    /// Memory for the circuit's signals, 16 words each.
    std::vector<Word> signals;
  };
  using Function = void (*)(Plan&, const FourLeaves&, int generations, bool startsOdd,
                            Word* middle);

  explicit LeafKernel(const Rule& rule);
  /// Whether a kernel of this rule has a `BlockMemo`, which takes memory.
  static bool remembers(const Rule& rule);

  void run(const FourLeaves& leaves, int generations, bool startsOdd, LeafWords& middle) {
    runAll({&leaves, 1}, generations, startsOdd, &middle);
  }
  /// `run` for each of `squares`. With a memo, that is quicker than one by one.
  void runAll(std::span<const FourLeaves> squares, int generations, bool startsOdd,
              LeafWords* middles) {
    if (memo_) {
      memo_->advance(squares, generations, middles);
      return;
    }
    for (const FourLeaves& leaves : squares) {
      function_(plan_, leaves, generations, startsOdd, (middles++)->data());
    }
  }

 private:
  Plan plan_;
  Function function_;
  std::unique_ptr<RuleTree> treeOfCircuit_;  ///< For the memo of a rule that is no tree.
  std::unique_ptr<BlockMemo> memo_;
};

}  // namespace lifescope
