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
  using Leaves = std::array<const Word*, 4>;

  /// What the inner loops need.
  struct Plan {
    std::shared_ptr<const CompiledRule> rule;  ///< Null for a `NativeRule`.
    /// Memory for the circuit's signals, 16 words each.
    std::vector<Word> signals;
    std::unique_ptr<RuleTree> treeOfCircuit;  ///< For the memo of a rule that is no tree.
    std::unique_ptr<BlockMemo> memo;
  };
  using Function = void (*)(Plan&, const Leaves&, int generations, bool startsOdd, Word* middle);

  explicit LeafKernel(const Rule& rule);
  /// Whether a kernel of this rule has a `BlockMemo`, which takes memory.
  static bool remembers(const Rule& rule);

  void run(const Leaves& leaves, int generations, bool startsOdd, Word* middle) {
    function_(plan_, leaves, generations, startsOdd, middle);
  }

 private:
  Plan plan_;
  Function function_;
};

}  // namespace lifescope
