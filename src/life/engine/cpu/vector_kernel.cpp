#include "life/engine/cpu/vector_kernel.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/cpu/vector_kernel.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

#include <array>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Rows of 4 or 12 words take the narrow vectors.
using WideTag = hn::CappedTag<Word, 8>;
using NarrowTag = hn::CappedTag<Word, 4>;

std::int64_t compiledTarget() { return HWY_TARGET; }

/// Whether a word's cells go on in the words beside it, or each word is a row of its own.
enum class WordEnds { Joined, Cut };

template <WordEnds kEnds, typename Tag>
HWY_INLINE hn::Vec<Tag> westOf(Tag tag, const Word* row) {
  if constexpr (kEnds == WordEnds::Cut) return hn::ShiftLeft<1>(hn::Load(tag, row));
  return hn::Or(hn::ShiftLeft<1>(hn::Load(tag, row)), hn::ShiftRight<63>(hn::LoadU(tag, row - 1)));
}

template <WordEnds kEnds, typename Tag>
HWY_INLINE hn::Vec<Tag> eastOf(Tag tag, const Word* row) {
  if constexpr (kEnds == WordEnds::Cut) return hn::ShiftRight<1>(hn::Load(tag, row));
  return hn::Or(hn::ShiftRight<1>(hn::Load(tag, row)), hn::ShiftLeft<63>(hn::LoadU(tag, row + 1)));
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// AVX-512 has an instruction for any gate of three inputs, which neither Highway nor the compiler
// uses for all of them. A gate's truth table is its formula applied to `kA`, `kB` and `kC`.
constexpr int kA = 0xF0;
constexpr int kB = 0xCC;
constexpr int kC = 0xAA;

template <int kTable, typename Vector>
HWY_INLINE Vector gateOf(Vector a, Vector b, Vector c) {
  if constexpr (sizeof(Vector) == 64) {
    return {_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable)};
  } else {
    return {_mm256_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable)};
  }
}

template <typename Vector>
HWY_INLINE void addThree(Vector a, Vector b, Vector c, Vector& low, Vector& high) {
  low = gateOf<kA ^ kB ^ kC>(a, b, c);
  high = gateOf<(kA & kB) | ((kA | kB) & kC)>(a, b, c);
}

/// The next state of `cells`, whose row has `west` and `east` beside them, from the two bits of
/// each row's sum. The gates are `lifeGates` of life/rules/life_like/life_like_circuit.cpp.
template <typename Vector>
HWY_INLINE Vector lifeOf(Vector cells, Vector west, Vector east, Vector aboveLow, Vector aboveHigh,
                         Vector belowLow, Vector belowHigh) {
  Vector hereLow;
  Vector hereHigh;
  Vector ones;
  Vector carry;
  Vector twos;
  Vector fours;
  addThree(west, east, cells, hereLow, hereHigh);
  addThree(aboveLow, hereLow, belowLow, ones, carry);
  addThree(aboveHigh, hereHigh, belowHigh, twos, fours);
  const Vector pairs = gateOf<(~(kA & kB) & kC) ^ kA>(carry, fours, twos);
  const Vector candidate = gateOf<~(kA ^ kB) & (kB | kC)>(pairs, ones, cells);
  return gateOf<kA & ~(kB & kC)>(candidate, ones, fours);
}

#else

// Vectors are passed by reference, since on some processors they cannot be members of a struct.
template <typename Vector>
HWY_INLINE void addThree(Vector a, Vector b, Vector c, Vector& low, Vector& high) {
  const Vector odd = hn::Xor(a, b);
  low = hn::Xor(odd, c);
  high = hn::OrAnd(hn::And(a, b), odd, c);
}

/// The next state of `cells`, whose row has `west` and `east` beside them, from the two bits of
/// each row's sum. It has the fewest gates of two inputs: there are 2 or 3 neighbours if exactly
/// one of the four bits of weight two is set.
template <typename Vector>
HWY_INLINE Vector lifeOf(Vector cells, Vector west, Vector east, Vector aboveLow, Vector aboveHigh,
                         Vector belowLow, Vector belowHigh) {
  Vector ones;
  Vector carry;
  const Vector both = hn::And(west, east);
  addThree(aboveLow, belowLow, hn::Xor(west, east), ones, carry);
  const Vector isOdd = hn::Xor(hn::Xor(aboveHigh, belowHigh), hn::Xor(carry, both));
  const Vector isOneSided = hn::Xor(hn::Or(aboveHigh, belowHigh), hn::Or(carry, both));
  return hn::And(hn::And(isOdd, isOneSided), hn::Or(ones, cells));
}

#endif

// Goes down one column of vectors at a time, so that each row's sum is worked out once and stays
// in a register. With `kLeavesTrail`, the new cells are added to the rows that start at `trail`.
template <typename Tag, WordEnds kEnds, bool kLeavesTrail = false>
HWY_INLINE void lifeRows(const Rows& from, const Rows& to, Coord first, Coord end,
                         Word* trail = nullptr) {
  using Vector = hn::Vec<Tag>;
  const auto west = [](const Word* row) HWY_ATTR { return westOf<kEnds>(Tag(), row); };
  const auto east = [](const Word* row) HWY_ATTR { return eastOf<kEnds>(Tag(), row); };
  const Coord stride = kEnds == WordEnds::Cut ? kLanes : from.stride;
  for (Coord column = 0; column < stride; column += static_cast<Coord>(hn::Lanes(Tag()))) {
    const Word* source = from.at(0, first) + column;
    Word* target = to.at(0, first) + column;
    Vector aboveLow;
    Vector aboveHigh;
    Vector hereLow;
    Vector hereHigh;
    Vector belowLow;
    Vector belowHigh;
    Vector cells = hn::Load(Tag(), source);
    Vector hereWest = west(source);
    Vector hereEast = east(source);
    addThree(west(source - stride), east(source - stride), hn::Load(Tag(), source - stride),
             aboveLow, aboveHigh);
    addThree(hereWest, hereEast, cells, hereLow, hereHigh);
    HWY_UNROLL(3)
    for (Coord row = first; row < end; ++row, target += stride) {
      source += stride;
      const Vector below = hn::Load(Tag(), source);
      const Vector belowWest = west(source);
      const Vector belowEast = east(source);
      addThree(belowWest, belowEast, below, belowLow, belowHigh);
      const Vector next =
          lifeOf(cells, hereWest, hereEast, aboveLow, aboveHigh, belowLow, belowHigh);
      hn::Store(next, Tag(), target);
      if constexpr (kLeavesTrail) {
        Word* visited = trail + row * stride + column;
        hn::Store(hn::Or(hn::Load(Tag(), visited), next), Tag(), visited);
      }
      cells = below;
      hereWest = belowWest;
      hereEast = belowEast;
      aboveLow = hereLow;
      aboveHigh = hereHigh;
      hereLow = belowLow;
      hereHigh = belowHigh;
    }
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
// `lifeRows` on lanes, with two rows of them in each vector. A pair begins at an even row, so one
// row more may be written at either end.
HWY_INLINE void lifeRowPairs(const Rows& from, const Rows& to, Coord first, Coord end) {
  using Vector = hn::Vec<WideTag>;
  const WideTag tag;
  const auto sumOf = [](Vector cells, Vector& low, Vector& high) HWY_ATTR {
    addThree(hn::ShiftLeft<1>(cells), hn::ShiftRight<1>(cells), cells, low, high);
  };
  first &= ~Coord{1};
  const Word* source = from.at(0, first);
  Word* target = to.at(0, first);
  Vector cells = hn::Load(tag, source);
  Vector aboveLow;
  Vector aboveHigh;
  Vector hereLow;
  Vector hereHigh;
  sumOf(hn::Load(tag, source - 2 * kLanes), aboveLow, aboveHigh);
  sumOf(cells, hereLow, hereHigh);
  aboveLow = hn::ConcatLowerUpper(tag, hereLow, aboveLow);
  aboveHigh = hn::ConcatLowerUpper(tag, hereHigh, aboveHigh);
  HWY_UNROLL(2)
  for (Coord row = first; row < end; row += 2, target += 2 * kLanes) {
    source += 2 * kLanes;
    const Vector nextCells = hn::Load(tag, source);
    Vector nextLow;
    Vector nextHigh;
    sumOf(nextCells, nextLow, nextHigh);
    const Vector belowLow = hn::ConcatLowerUpper(tag, nextLow, hereLow);
    const Vector belowHigh = hn::ConcatLowerUpper(tag, nextHigh, hereHigh);
    hn::Store(lifeOf(cells, hn::ShiftLeft<1>(cells), hn::ShiftRight<1>(cells), aboveLow, aboveHigh,
                     belowLow, belowHigh),
              tag, target);
    cells = nextCells;
    aboveLow = belowLow;
    aboveHigh = belowHigh;
    hereLow = nextLow;
    hereHigh = nextHigh;
  }
}
#endif

HWY_INLINE void lifeLanes(const Rows& from, const Rows& to, Coord first, Coord end) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  // In fewer rows, the wide loads would mostly wait for the narrow stores before them.
  constexpr Coord kLeastPairedRows = 24;
  if (end - first >= kLeastPairedRows) return lifeRowPairs(from, to, first, end);
#endif
  lifeRows<NarrowTag, WordEnds::Cut>(from, to, first, end);
}

// `addMarks` of life/rules/marked/marked_rule.cpp, on the rows whose lowest plane `lifeRows` has
// just written.
template <typename Tag>
HWY_INLINE void historyRows(const Rows& from, const Rows& to, Coord first, Coord end) {
  const Tag tag;
  const Coord stride = from.stride;
  const Word* const twosOf = from.at(1, 0);
  const Word* const foursOf = from.at(2, 0);
  const auto wallsAt = [&](Coord at) HWY_ATTR {
    return hn::And(hn::LoadU(tag, twosOf + at), hn::LoadU(tag, foursOf + at));
  };
  const auto besideWalls = [&](Coord at) HWY_ATTR {
    const auto walls = wallsAt(at);
    return hn::Or(hn::Or(walls, hn::Or(hn::ShiftLeft<1>(walls), hn::ShiftRight<1>(walls))),
                  hn::Or(hn::ShiftRight<63>(wallsAt(at - 1)), hn::ShiftLeft<63>(wallsAt(at + 1))));
  };
  const Word* const onesOf = from.at(0, 0);
  const std::array next{to.at(0, 0), to.at(1, 0), to.at(2, 0)};
  for (Coord column = 0; column < stride; column += static_cast<Coord>(hn::Lanes(tag))) {
    auto above = besideWalls((first - 1) * stride + column);
    auto here = besideWalls(first * stride + column);
    for (Coord at = first * stride + column; at < end * stride; at += stride) {
      const auto below = besideWalls(at + stride);
      const auto ones = hn::Load(tag, onesOf + at);
      const auto twos = hn::Load(tag, twosOf + at);
      const auto fours = hn::Load(tag, foursOf + at);
      const auto wall = hn::And(twos, fours);
      const auto killed = hn::OrAnd(wall, ones, hn::Or(hn::Or(above, here), below));
      const auto alive = hn::AndNot(killed, hn::Load(tag, next[0] + at));
      const auto marked = hn::OrAnd(fours, ones, twos);
      const auto three = hn::AndNot(hn::And(ones, fours), hn::And(marked, alive));
      const auto two = hn::AndNot(hn::Or(marked, alive), hn::Or(ones, twos));
      hn::Store(alive, tag, next[0] + at);
      hn::Store(hn::Or(hn::Or(two, three), wall), tag, next[1] + at);
      hn::Store(hn::AndNot(three, marked), tag, next[2] + at);
      above = here;
      here = below;
    }
  }
}

// A head is 01, a tail 10 and a wire 11, so a cell's next low bit is its present high bit. A wire
// fires if its 3 x 3 cells hold one head or two: that is, if of the four bits of weight two none is
// set and the bit of weight one is, or just one is set and that bit is not.
template <typename Tag, WordEnds kEnds>
HWY_INLINE void wireWorldRows(const Rows& from, const Rows& to, Coord first, Coord end) {
  using Vector = hn::Vec<Tag>;
  const Tag tag;
  const Coord stride = kEnds == WordEnds::Cut ? kLanes : from.stride;
  const std::array<const Word*, 2> planes{from.at(0, 0), from.at(1, 0)};
  const std::array next{to.at(0, 0), to.at(1, 0)};
  const auto headsAt = [&](Coord at) HWY_ATTR {
    return hn::AndNot(hn::LoadU(tag, planes[1] + at), hn::LoadU(tag, planes[0] + at));
  };
  const auto sumHeads = [&](Coord at, Vector& low, Vector& high) HWY_ATTR {
    const Vector heads = headsAt(at);
    const Vector west = hn::ShiftLeft<1>(heads);
    const Vector east = hn::ShiftRight<1>(heads);
    if constexpr (kEnds == WordEnds::Cut) {
      addThree(west, east, heads, low, high);
    } else {
      addThree(hn::Or(west, hn::ShiftRight<63>(headsAt(at - 1))),
               hn::Or(east, hn::ShiftLeft<63>(headsAt(at + 1))), heads, low, high);
    }
  };
  for (Coord column = 0; column < stride; column += static_cast<Coord>(hn::Lanes(tag))) {
    Vector aboveLow;
    Vector aboveHigh;
    Vector hereLow;
    Vector hereHigh;
    sumHeads((first - 1) * stride + column, aboveLow, aboveHigh);
    sumHeads(first * stride + column, hereLow, hereHigh);
    for (Coord at = first * stride + column; at < end * stride; at += stride) {
      Vector belowLow;
      Vector belowHigh;
      Vector odd;
      Vector carry;
      sumHeads(at + stride, belowLow, belowHigh);
      addThree(aboveLow, belowLow, hereLow, odd, carry);
      const Vector outer = hn::Or(aboveHigh, belowHigh);
      const Vector inner = hn::Or(hereHigh, carry);
      const Vector many =
          hn::OrAnd(hn::OrAnd(hn::And(outer, inner), aboveHigh, belowHigh), hereHigh, carry);
      const Vector fires = hn::AndNot(many, hn::Xor(odd, hn::Or(outer, inner)));
      const Vector ones = hn::Load(tag, planes[0] + at);
      const Vector twos = hn::Load(tag, planes[1] + at);
      hn::Store(twos, tag, next[0] + at);
      hn::Store(hn::AndNot(hn::And(hn::And(ones, twos), fires), hn::Or(ones, twos)), tag,
                next[1] + at);
      aboveLow = hereLow;
      aboveHigh = hereHigh;
      hereLow = belowLow;
      hereHigh = belowHigh;
    }
  }
}

template <typename Tag, Gate::Op kOp>
void runGate(const Word* a, const Word* b, Word* result, Coord words) {
  for (Coord i = 0; i < words; i += static_cast<Coord>(hn::Lanes(Tag()))) {
    const auto x = hn::Load(Tag(), a + i);
    const auto y = hn::Load(Tag(), b + i);
    if constexpr (kOp == Gate::Op::And) hn::Store(hn::And(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::Or) hn::Store(hn::Or(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::Xor) hn::Store(hn::Xor(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::AndNot) hn::Store(hn::AndNot(y, x), Tag(), result + i);
  }
}

/// In the order of `Gate::Op`.
template <typename Tag>
constexpr std::array kGateLoops{runGate<Tag, Gate::Op::And>, runGate<Tag, Gate::Op::Or>,
                                runGate<Tag, Gate::Op::Xor>, runGate<Tag, Gate::Op::AndNot>};

/// An interpreted circuit takes the rows in *chunks* of up to this many words.
constexpr Coord kChunkWords = 128;
/// A chunk, a row above and below it, and a vector to spare on either side.
constexpr Coord kSlotWords = kChunkWords + 2 * kWidestRows + 16;
/// The places of a chunk's signals in the working memory. Each takes `kSlotWords`.
enum SignalSlot {
  West,
  Alive,
  East,
  SumLow,
  SumHigh,
  WestWall,
  Wall,
  EastWall,
  Zeros,
  Ones,
  FirstGate
};

/// Fills the first five slots for `words` words from the row above `row` on.
template <typename Tag, WordEnds kEnds>
HWY_INLINE void readChunk(const Rows& from, int planes, Coord row, Coord words, Word* slots) {
  using Vector = hn::Vec<Tag>;
  const Tag tag;
  Word* alive = slots + Alive * kSlotWords;
  for (Coord i = 0; i < words; i += static_cast<Coord>(hn::Lanes(Tag()))) {
    Vector cells = hn::Load(tag, from.at(0, row - 1) + i);
    for (int plane = 1; plane < planes; ++plane) {
      cells = hn::AndNot(hn::Load(tag, from.at(plane, row - 1) + i), cells);
    }
    hn::Store(cells, tag, alive + i);
  }
  for (Coord i = 0; i < words; i += static_cast<Coord>(hn::Lanes(Tag()))) {
    Vector low;
    Vector high;
    const Vector west = westOf<kEnds>(tag, alive + i);
    const Vector east = eastOf<kEnds>(tag, alive + i);
    addThree(west, east, hn::Load(tag, alive + i), low, high);
    hn::Store(west, tag, slots + West * kSlotWords + i);
    hn::Store(east, tag, slots + East * kSlotWords + i);
    hn::Store(low, tag, slots + SumLow * kSlotWords + i);
    hn::Store(high, tag, slots + SumHigh * kSlotWords + i);
  }
}

/// `readChunk` for the three slots of walls, which are the cells in state 6.
template <typename Tag, WordEnds kEnds>
HWY_INLINE void readWalls(const Rows& from, Coord row, Coord words, Word* slots) {
  const Tag tag;
  Word* walls = slots + Wall * kSlotWords;
  for (Coord i = 0; i < words; i += static_cast<Coord>(hn::Lanes(Tag()))) {
    hn::Store(
        hn::And(hn::Load(tag, from.at(1, row - 1) + i), hn::Load(tag, from.at(2, row - 1) + i)),
        tag, walls + i);
  }
  for (Coord i = 0; i < words; i += static_cast<Coord>(hn::Lanes(Tag()))) {
    hn::Store(westOf<kEnds>(tag, walls + i), tag, slots + WestWall * kSlotWords + i);
    hn::Store(eastOf<kEnds>(tag, walls + i), tag, slots + EastWall * kSlotWords + i);
  }
}

// Each gate runs over a chunk of 8,192 cells before the next is looked at, so reading the circuit
// costs little, and nothing branches on a cell.
template <typename Tag, WordEnds kEnds>
void circuitRows(const Circuit& circuit, bool oddGeneration, const Rows& from, const Rows& to,
                 Coord first, Coord end) {
  thread_local WordBuffer buffer;
  thread_local std::vector<const Word*> signals;
  Word* const slots = buffer.reserve((FirstGate + std::ssize(circuit.gates)) * kSlotWords);
  const auto slot = [slots](Coord index) { return slots + index * kSlotWords; };
  std::fill_n(slot(Zeros), kChunkWords, Word{0});
  std::fill_n(slot(Ones), kChunkWords, ~Word{0});

  signals.resize(kCircuitInputs + circuit.gates.size());
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 3; ++i) signals[cellInput(row, i)] = slot(West + i) + row * from.stride;
    for (int i = 0; i < 3; ++i) signals[wallInput(row, i)] = slot(WestWall + i) + row * from.stride;
    for (int i = 0; i < 2; ++i) signals[rowSumInput(row, i)] = slot(SumLow + i) + row * from.stride;
  }
  signals[kZeroInput] = slot(Zeros);
  signals[kOneInput] = slot(Ones);
  signals[kOddGenerationInput] = slot(oddGeneration ? Ones : Zeros);

  const auto planes = static_cast<int>(circuit.outputs.size());
  const Coord chunkRows = kChunkWords / from.stride;
  for (Coord row = first; row < end; row += chunkRows) {
    const Coord words = std::min(chunkRows, end - row) * from.stride;
    readChunk<Tag, kEnds>(from, circuit.hasMarks ? 1 : planes, row, words + 2 * from.stride, slots);
    if (circuit.hasMarks) readWalls<Tag, kEnds>(from, row, words + 2 * from.stride, slots);
    for (int plane = 0; plane < planes; ++plane) signals[planeInput(plane)] = from.at(plane, row);
    for (Coord i = 0; i < std::ssize(circuit.gates); ++i) {
      const Gate& gate = circuit.gates[i];
      kGateLoops<Tag>[static_cast<int>(gate.op)](signals[gate.a], signals[gate.b],
                                                 slot(FirstGate + i), words);
      signals[kCircuitInputs + i] = slot(FirstGate + i);
    }
    for (int plane = 0; plane < planes; ++plane) {
      std::copy_n(signals[circuit.outputs[plane]], words, to.at(plane, row));
    }
  }
}

template <typename Tag>
HWY_INLINE void joinedRows(const CpuRule& rule, bool oddGeneration, const Rows& from,
                           const Rows& to, Coord first, Coord end) {
  if (rule.native == NativeRule::None) {
    circuitRows<Tag, WordEnds::Joined>(*rule.compiled->circuit(), oddGeneration, from, to, first,
                                       end);
  } else if (rule.native == NativeRule::WireWorld) {
    wireWorldRows<Tag, WordEnds::Joined>(from, to, first, end);
  } else {
    lifeRows<Tag, WordEnds::Joined>(from, to, first, end);
    if (rule.native == NativeRule::LifeHistory) historyRows<Tag>(from, to, first, end);
  }
}

void advanceJoinedRows(const CpuRule& rule, bool oddGeneration, const Rows& from, const Rows& to,
                       Coord first, Coord end) {
  if (hn::Lanes(WideTag()) > hn::Lanes(NarrowTag()) && from.stride % 8 == 0) {
    joinedRows<WideTag>(rule, oddGeneration, from, to, first, end);
  } else {
    joinedRows<NarrowTag>(rule, oddGeneration, from, to, first, end);
  }
}

void advanceTrailRows(const Rows& from, const Rows& to, const Rows& trail, Coord first, Coord end) {
  if (hn::Lanes(WideTag()) > hn::Lanes(NarrowTag()) && from.stride % 8 == 0) {
    lifeRows<WideTag, WordEnds::Joined, true>(from, to, first, end, trail.at(1, 0));
  } else {
    lifeRows<NarrowTag, WordEnds::Joined, true>(from, to, first, end, trail.at(1, 0));
  }
}

void advanceCutRows(const CpuRule& rule, bool startsOdd, const Rows& from, const Rows& to,
                    Coord first, Coord end, int generations) {
  const NarrowTag tag;
  const Circuit& circuit = *rule.compiled->circuit();
  const auto planes = static_cast<int>(circuit.outputs.size());
  Rows now{from.words, kLanes, from.planeStride};
  Rows next{to.words, kLanes, from.planeStride};
  for (int generation = 0; generation < generations; ++generation) {
    for (int plane = 0; plane < planes; ++plane) {
      for (Coord i = 0; i < 2 * kLanes; i += static_cast<Coord>(hn::Lanes(tag))) {
        hn::Store(hn::Zero(tag), tag, now.at(plane, first - 2) + i);
        hn::Store(hn::Zero(tag), tag, now.at(plane, end) + i);
      }
    }
    --first;
    ++end;
    if (rule.native == NativeRule::Life) {
      lifeLanes(now, next, first, end);
    } else if (rule.native == NativeRule::WireWorld) {
      wireWorldRows<NarrowTag, WordEnds::Cut>(now, next, first, end);
    } else {
      circuitRows<NarrowTag, WordEnds::Cut>(circuit, startsOdd == (generation % 2 == 0), now, next,
                                            first, end);
    }
    std::swap(now.words, next.words);
  }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(compiledTarget);
HWY_EXPORT(advanceJoinedRows);
HWY_EXPORT(advanceTrailRows);
HWY_EXPORT(advanceCutRows);

Word* WordBuffer::reserve(Coord words) {
  constexpr Coord kSpare = HWY_ALIGNMENT / sizeof(Word);
  if (words > capacity_) {
    storage_ = hwy::AllocateAligned<Word>(words + 2 * kSpare);
    capacity_ = storage_ ? words : 0;
    if (!storage_) throw std::bad_alloc();
    std::fill_n(storage_.get(), words + 2 * kSpare, Word{0});
  }
  return storage_.get() + kSpare;
}

std::string_view vectorTarget() { return hwy::TargetName(HWY_DYNAMIC_DISPATCH(compiledTarget)()); }

void advanceRows(const CpuRule& rule, bool oddGeneration, const Rows& from, const Rows& to,
                 Coord first, Coord end) {
  HWY_DYNAMIC_DISPATCH(advanceJoinedRows)(rule, oddGeneration, from, to, first, end);
}

void advanceLifeWithTrail(const Rows& from, const Rows& to, const Rows& trail, Coord first,
                          Coord end) {
  HWY_DYNAMIC_DISPATCH(advanceTrailRows)(from, to, trail, first, end);
}

void advanceLanes(const CpuRule& rule, bool startsOdd, const Rows& from, const Rows& to,
                  Coord first, Coord end, int generations) {
  HWY_DYNAMIC_DISPATCH(advanceCutRows)(rule, startsOdd, from, to, first, end, generations);
}

}  // namespace lifescope
#endif
