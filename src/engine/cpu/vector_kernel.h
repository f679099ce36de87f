// The CPU engine's inner loops, compiled for several instruction sets and chosen at run time.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <string_view>

#include "core/circuit.h"
#include "engine/tiled/backend.h"

namespace lifescope {

/// Working memory that is aligned for any vector, with a word to spare before and after it.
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
  Coord stride;  ///< A multiple of `vectorWords()`, and at most `kWidestRows`.
  Coord planeStride;

  Word* at(int plane, Coord row) const { return words + plane * planeStride + row * stride; }
};

/// The name of the instruction set in use, and how many words its vectors hold.
std::string_view vectorTarget();
Coord vectorWords();

/// Both write the next generation of the rows from `first` to before `end`. The outer ends of each
/// row come out wrong, by one more cell each generation.
void advanceLife(const Rows& from, const Rows& to, Coord first, Coord end);
void advanceByCircuit(const Circuit& circuit, bool oddGeneration, const Rows& from, const Rows& to,
                      Coord first, Coord end);

/// Reports on the squares of a tile. Both tiles hold plane after plane of 128 rows of two words,
/// and only `inside` of them counts.
void summariseTile(const Word* tile, const Word* other, int planes, Size inside,
                   SquareReport* reports);

}  // namespace lifescope
