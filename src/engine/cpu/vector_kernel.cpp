#include "engine/cpu/vector_kernel.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/vector_kernel.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

#include <array>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<Word, 8>;
using Vector = hn::Vec<Tag>;

Coord wordsInVector() { return static_cast<Coord>(hn::Lanes(Tag())); }
std::int64_t compiledTarget() { return HWY_TARGET; }

HWY_INLINE Vector westOf(const Word* row) {
  return hn::Or(hn::ShiftLeft<1>(hn::Load(Tag(), row)),
                hn::ShiftRight<63>(hn::LoadU(Tag(), row - 1)));
}

HWY_INLINE Vector eastOf(const Word* row) {
  return hn::Or(hn::ShiftRight<1>(hn::Load(Tag(), row)),
                hn::ShiftLeft<63>(hn::LoadU(Tag(), row + 1)));
}

// Vectors are passed by reference, since on some processors they cannot be members of a struct.
HWY_INLINE void addThree(Vector a, Vector b, Vector c, Vector& low, Vector& high) {
  const Vector odd = hn::Xor(a, b);
  low = hn::Xor(odd, c);
  high = hn::OrAnd(hn::And(a, b), odd, c);
}

HWY_INLINE void sumRow(const Word* row, Vector& low, Vector& high) {
  addThree(westOf(row), eastOf(row), hn::Load(Tag(), row), low, high);
}

// Goes down one column of vectors at a time, so that each row's sum is worked out once and stays
// in a register. The gates are those of `lifeGates` in core/circuit.cpp.
void advanceLifeRows(const Rows& from, const Rows& to, Coord first, Coord end) {
  const Coord stride = from.stride;
  for (Coord column = 0; column < stride; column += wordsInVector()) {
    const Word* source = from.at(0, first) + column;
    Word* target = to.at(0, first) + column;
    Vector aboveLow;
    Vector aboveHigh;
    Vector hereLow;
    Vector hereHigh;
    Vector belowLow;
    Vector belowHigh;
    sumRow(source - stride, aboveLow, aboveHigh);
    sumRow(source, hereLow, hereHigh);
    HWY_UNROLL(3)
    for (Coord row = first; row < end; ++row, source += stride, target += stride) {
      sumRow(source + stride, belowLow, belowHigh);
      Vector ones;
      Vector carry;
      Vector twos;
      Vector fours;
      addThree(aboveLow, hereLow, belowLow, ones, carry);
      addThree(aboveHigh, hereHigh, belowHigh, twos, fours);
      const Vector pairs = hn::Xor(hn::AndNot(hn::And(carry, fours), twos), carry);
      const Vector candidate =
          hn::AndNot(hn::Xor(ones, pairs), hn::Or(ones, hn::Load(Tag(), source)));
      hn::Store(hn::AndNot(hn::And(ones, fours), candidate), Tag(), target);
      aboveLow = hereLow;
      aboveHigh = hereHigh;
      hereLow = belowLow;
      hereHigh = belowHigh;
    }
  }
}

template <Gate::Op kOp>
void runGate(const Word* a, const Word* b, Word* result, Coord words) {
  for (Coord i = 0; i < words; i += wordsInVector()) {
    const Vector x = hn::Load(Tag(), a + i);
    const Vector y = hn::Load(Tag(), b + i);
    if constexpr (kOp == Gate::Op::And) hn::Store(hn::And(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::Or) hn::Store(hn::Or(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::Xor) hn::Store(hn::Xor(x, y), Tag(), result + i);
    if constexpr (kOp == Gate::Op::AndNot) hn::Store(hn::AndNot(y, x), Tag(), result + i);
  }
}

/// In the order of `Gate::Op`.
constexpr std::array kGateLoops{runGate<Gate::Op::And>, runGate<Gate::Op::Or>,
                                runGate<Gate::Op::Xor>, runGate<Gate::Op::AndNot>};

constexpr Coord kChunkWords = 128;
/// A chunk, a row above and below it, and a vector to spare on either side.
constexpr Coord kSlotWords = kChunkWords + 2 * kWidestRows + 16;
enum Slot { West, Alive, East, SumLow, SumHigh, Zeros, Ones, FirstGate };

/// Fills the first five slots for `words` words from the row above `row` on.
HWY_INLINE void readChunk(const Rows& from, int planes, Coord row, Coord words, Word* slots) {
  const Tag tag;
  Word* alive = slots + Alive * kSlotWords;
  for (Coord i = 0; i < words; i += wordsInVector()) {
    Vector cells = hn::Load(tag, from.at(0, row - 1) + i);
    for (int plane = 1; plane < planes; ++plane) {
      cells = hn::AndNot(hn::Load(tag, from.at(plane, row - 1) + i), cells);
    }
    hn::Store(cells, tag, alive + i);
  }
  for (Coord i = 0; i < words; i += wordsInVector()) {
    Vector low;
    Vector high;
    sumRow(alive + i, low, high);
    hn::Store(westOf(alive + i), tag, slots + West * kSlotWords + i);
    hn::Store(eastOf(alive + i), tag, slots + East * kSlotWords + i);
    hn::Store(low, tag, slots + SumLow * kSlotWords + i);
    hn::Store(high, tag, slots + SumHigh * kSlotWords + i);
  }
}

// Each gate runs over a chunk of 8,192 cells before the next is looked at, so reading the circuit
// costs little, and nothing branches on a cell.
void advanceCircuitRows(const Circuit& circuit, bool oddGeneration, const Rows& from,
                        const Rows& to, Coord first, Coord end) {
  thread_local WordBuffer buffer;
  thread_local std::vector<const Word*> signals;
  Word* const slots = buffer.reserve((FirstGate + std::ssize(circuit.gates)) * kSlotWords);
  const auto slot = [slots](Coord index) { return slots + index * kSlotWords; };
  std::fill_n(slot(Zeros), kChunkWords, Word{0});
  std::fill_n(slot(Ones), kChunkWords, ~Word{0});

  signals.resize(kCircuitInputs + circuit.gates.size());
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 3; ++i) signals[cellInput(row, i)] = slot(West + i) + row * from.stride;
    for (int i = 0; i < 2; ++i) signals[rowSumInput(row, i)] = slot(SumLow + i) + row * from.stride;
  }
  signals[kZeroInput] = slot(Zeros);
  signals[kOneInput] = slot(Ones);
  signals[kOddGenerationInput] = slot(oddGeneration ? Ones : Zeros);

  const auto planes = static_cast<int>(circuit.outputs.size());
  const Coord chunkRows = kChunkWords / from.stride;
  for (Coord row = first; row < end; row += chunkRows) {
    const Coord words = std::min(chunkRows, end - row) * from.stride;
    readChunk(from, planes, row, words + 2 * from.stride, slots);
    for (int plane = 0; plane < planes; ++plane) signals[planeInput(plane)] = from.at(plane, row);
    for (Coord i = 0; i < std::ssize(circuit.gates); ++i) {
      const Gate& gate = circuit.gates[i];
      kGateLoops[static_cast<int>(gate.op)](signals[gate.a], signals[gate.b], slot(FirstGate + i),
                                            words);
      signals[kCircuitInputs + i] = slot(FirstGate + i);
    }
    for (int plane = 0; plane < planes; ++plane) {
      std::copy_n(signals[circuit.outputs[plane]], words, to.at(plane, row));
    }
  }
}

// Not vectorised, but compiled here for the processor's own bit count.
void summariseSquares(const Word* tile, const Word* other, int planes, Size inside,
                      SquareReport* reports) {
  for (Coord square = 0; square < kSquaresPerTile; ++square) {
    const Point corner = Point{square % 4, square / 4} * kSquareSide;
    const Word columns = lowBits(std::clamp<Coord>(inside.width - corner.x, 0, kSquareSide));
    SquareReport report;
    Word differences = 0;
    Word hash = 0;
    for (Coord y = 0; y < std::min(kSquareSide, inside.height - corner.y); ++y) {
      Word occupied = 0;
      Word otherOccupied = 0;
      for (Coord plane = 0; plane < planes; ++plane) {
        const Coord index = 2 * (plane * kTileSide + corner.y + y) + corner.x / kWordBits;
        const Word now = tile[index] >> (corner.x & 63) & columns;
        const Word before = other[index] >> (corner.x & 63) & columns;
        occupied |= now;
        otherOccupied |= before;
        differences |= now ^ before;
        hash += mixBits(now * ((y * 8 + plane) << 33 | 1));
      }
      report.fields +=
          hwy::PopCount(occupied) +
          (Word{1} << SquareReport::kBirthsShift) * hwy::PopCount(occupied & ~otherOccupied) +
          (Word{1} << SquareReport::kDeathsShift) * hwy::PopCount(otherOccupied & ~occupied);
      report.columns |= static_cast<std::uint32_t>(occupied);
      report.rows |= static_cast<std::uint32_t>(occupied != 0) << y;
    }
    report.fields |= static_cast<Word>(differences != 0) << SquareReport::kDiffersShift |
                     hash << SquareReport::kHashShift;
    reports[square] = report;
  }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(wordsInVector);
HWY_EXPORT(compiledTarget);
HWY_EXPORT(advanceLifeRows);
HWY_EXPORT(advanceCircuitRows);
HWY_EXPORT(summariseSquares);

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

Coord vectorWords() { return HWY_DYNAMIC_DISPATCH(wordsInVector)(); }

void advanceLife(const Rows& from, const Rows& to, Coord first, Coord end) {
  HWY_DYNAMIC_DISPATCH(advanceLifeRows)(from, to, first, end);
}

void advanceByCircuit(const Circuit& circuit, bool oddGeneration, const Rows& from, const Rows& to,
                      Coord first, Coord end) {
  HWY_DYNAMIC_DISPATCH(advanceCircuitRows)(circuit, oddGeneration, from, to, first, end);
}

void summariseTile(const Word* tile, const Word* other, int planes, Size inside,
                   SquareReport* reports) {
  HWY_DYNAMIC_DISPATCH(summariseSquares)(tile, other, planes, inside, reports);
}

}  // namespace lifescope
#endif
