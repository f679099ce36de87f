// The CPU engine's inner loops, compiled for several instruction sets and chosen at run time.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <string_view>

#include "life/engine/native_rule.h"
#include "life/engine/tiled/backend.h"
#include "life/rules/compiled_rule.h"

namespace lifescope {

/// Working memory that is aligned for any vector, with a word to spare before and after it.
/// It is all zero when it has just grown.
class WordBuffer {
 public:
  Word* reserve(Coord words);

 private:
  decltype(hwy::AllocateAligned<Word>(0)) storage_;
  Coord capacity_ = 0;
};

inline constexpr Coord kWidestRows = 16;

/// Cells in a `WordBuffer`, few enough to stay in the first-level cache.
struct Rows {
  Word* words;
  Coord stride;  ///< For the kernels below, a multiple of 4 and at most `kWidestRows`.
  Coord planeStride;

  Word* at(int plane, Coord row) const { return words + plane * planeStride + row * stride; }
};

/// The name of the instruction set in use.
std::string_view vectorTarget();

/// A rule as the vector kernels take it.
struct CpuRule {
  explicit CpuRule(const Rule& rule) : compiled(rule.compiled()), native(nativeRuleOf(rule)) {}

  std::shared_ptr<const CompiledRule> compiled;
  NativeRule native;
};

/// Writes the next generation of the rows from `first` to before `end`, under a rule that is a
/// circuit. The outer ends of each row come out wrong, by one more cell each generation.
void advanceRows(const CpuRule& rule, bool oddGeneration, const Rows& from, const Rows& to,
                 Coord first, Coord end);
/// The same for Life on the lowest plane. It adds the new cells to the second plane of `trail`.
void advanceLifeWithTrail(const Rows& from, const Rows& to, const Rows& trail, Coord first,
                          Coord end);

inline constexpr Coord kLanes = 4;
/// Advances rows of `kLanes` words, of which each word is a row of its own with dead cells beyond
/// its ends. All but the rows from `first` to before `end` count as empty, and those grow by one
/// at either end each generation. The cells go back and forth between `from` and `to`, whose
/// even rows must be aligned for any vector. Three more rows at either end may be used as scratch.
void advanceLanes(const CpuRule& rule, bool startsOdd, const Rows& from, const Rows& to,
                  Coord first, Coord end, int generations);

}  // namespace lifescope
