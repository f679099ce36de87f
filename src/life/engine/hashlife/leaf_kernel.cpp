// In the leaf kernel, the 32 rows of 32 cells are four vectors of eight lanes. Row 4 * L + V is in
// lane L of vector V. The rows above and below a vector's are then simply the vectors before and
// after it. Only the first and the last need a neighbour turned by one lane. Wrong cells come in
// from all four sides, one a generation, and stop short of the middle.
#include "life/engine/hashlife/leaf_kernel.h"

#include <cstring>
#include <memory>

#include "life/engine/native_rule.h"

// Highway compiles the rest of this file once for each instruction set. The vectors are the
// compiler's own, since their size is fixed by the cells and not by the processor.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "life/engine/hashlife/leaf_kernel.cpp"
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

using Lanes [[gnu::vector_size(32)]] = std::uint32_t;
using HalfLanes [[gnu::vector_size(16)]] = std::uint16_t;
using WordPair [[gnu::vector_size(16)]] = Word;
using Rows = std::array<Lanes, 4>;

HWY_INLINE void loadRows(const FourLeaves& leaves, int plane, Rows& rows) {
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    const int word = plane * kLeafPlaneWords + i;
    const auto west = reinterpret_cast<HalfLanes>(WordPair{leaves[0][word], leaves[2][word]});
    const auto east = reinterpret_cast<HalfLanes>(WordPair{leaves[1][word], leaves[3][word]});
    rows[i] = reinterpret_cast<Lanes>(
        __builtin_shufflevector(west, east, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
  }
}

HWY_INLINE void storeMiddle(const Rows& rows, int plane, Word* middle) {
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    // Rows 8 to 23 are lanes 2 to 5.
    const auto inner =
        reinterpret_cast<HalfLanes>(__builtin_shufflevector(rows[i], rows[i], 2, 3, 4, 5) >> 8);
    const HalfLanes packed = __builtin_shufflevector(inner, inner, 0, 2, 4, 6, 0, 2, 4, 6);
    middle[plane * kLeafPlaneWords + i] = reinterpret_cast<WordPair>(packed)[0];
  }
}

/// Gives each row the one above it, and the one below it.
HWY_INLINE void shiftRows(const Rows& rows, Rows& north, Rows& south) {
  north = {__builtin_shufflevector(rows[3], rows[3], 7, 0, 1, 2, 3, 4, 5, 6), rows[0], rows[1],
           rows[2]};
  south = {rows[1], rows[2], rows[3],
           __builtin_shufflevector(rows[0], rows[0], 1, 2, 3, 4, 5, 6, 7, 0)};
}

// Life's gates here are those of the `lifeOf` without AVX-512 in life/engine/cpu/vector_kernel.cpp.
HWY_INLINE void advanceLifeOnce(Rows& cells) {
  Rows one;  // Of the two cells beside each.
  Rows both;
  Rows low;  // The sum of those two and the cell itself.
  Rows high;
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    one[i] = cells[i] << 1 ^ cells[i] >> 1;
    both[i] = cells[i] << 1 & cells[i] >> 1;
    low[i] = one[i] ^ cells[i];
    high[i] = both[i] | (one[i] & cells[i]);
  }
  Rows aboveLow;
  Rows belowLow;
  Rows aboveHigh;
  Rows belowHigh;
  shiftRows(low, aboveLow, belowLow);
  shiftRows(high, aboveHigh, belowHigh);
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    const Lanes odd = aboveLow[i] ^ belowLow[i];
    const Lanes carry = (aboveLow[i] & belowLow[i]) | (odd & one[i]);
    const Lanes isOdd = aboveHigh[i] ^ belowHigh[i] ^ carry ^ both[i];
    const Lanes isOneSided = (aboveHigh[i] | belowHigh[i]) ^ (carry | both[i]);
    cells[i] = isOdd & isOneSided & ((odd ^ one[i]) | cells[i]);
  }
}

void advanceLifeLeaves(LeafKernel::Plan& /*plan*/, const FourLeaves& leaves, int generations,
                       bool /*startsOdd*/, Word* middle) {
  Rows cells;
  loadRows(leaves, 0, cells);
  for (int generation = 0; generation < generations; ++generation) advanceLifeOnce(cells);
  storeMiddle(cells, 0, middle);
}

// Walls and marked places never move, so only the live cells go from generation to generation,
// with where they have been and which start cells have lived throughout.
void advanceLifeHistoryLeaves(LeafKernel::Plan& /*plan*/, const FourLeaves& leaves, int generations,
                              bool /*startsOdd*/, Word* middle) {
  Rows cells;
  Rows twos;
  Rows fours;
  loadRows(leaves, 0, cells);
  loadRows(leaves, 1, twos);
  loadRows(leaves, 2, fours);
  Rows walls;
  Rows beside;
  Rows marked;
  Rows trail;
  Rows starts;
  for (int i = 0; i < 4; ++i) {
    walls[i] = twos[i] & fours[i];
    beside[i] = walls[i] | walls[i] << 1 | walls[i] >> 1;
    marked[i] = fours[i] | (cells[i] & twos[i]);
    trail[i] = cells[i] | twos[i];
    starts[i] = cells[i] & fours[i];
  }
  Rows above;
  Rows below;
  shiftRows(beside, above, below);
  for (int generation = 0; generation < generations; ++generation) {
    const Rows before = cells;
    advanceLifeOnce(cells);
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      cells[i] &= ~(walls[i] | (before[i] & (above[i] | beside[i] | below[i])));
      trail[i] |= cells[i];
      starts[i] &= cells[i];
    }
  }
  for (int i = 0; i < 4; ++i) {
    const Lanes three = marked[i] & cells[i] & ~starts[i];
    twos[i] = three | walls[i] | (trail[i] & ~(marked[i] | cells[i]));
    fours[i] = marked[i] & ~three;
  }
  storeMiddle(cells, 0, middle);
  storeMiddle(twos, 1, middle);
  storeMiddle(fours, 2, middle);
}

// The gates are those of `wireWorldRows` in life/engine/cpu/vector_kernel.cpp.
void advanceWireWorldLeaves(LeafKernel::Plan& /*plan*/, const FourLeaves& leaves, int generations,
                            bool /*startsOdd*/, Word* middle) {
  Rows ones;
  Rows twos;
  loadRows(leaves, 0, ones);
  loadRows(leaves, 1, twos);
  for (int generation = 0; generation < generations; ++generation) {
    Rows low;  // The number of heads in each three cells of a row.
    Rows high;
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      const Lanes heads = ones[i] & ~twos[i];
      const Lanes one = heads << 1 ^ heads >> 1;
      low[i] = one ^ heads;
      high[i] = (heads << 1 & heads >> 1) | (one & heads);
    }
    Rows aboveLow;
    Rows belowLow;
    Rows aboveHigh;
    Rows belowHigh;
    shiftRows(low, aboveLow, belowLow);
    shiftRows(high, aboveHigh, belowHigh);
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      const Lanes odd = aboveLow[i] ^ belowLow[i];
      const Lanes carry = (aboveLow[i] & belowLow[i]) | (odd & low[i]);
      const Lanes outer = aboveHigh[i] | belowHigh[i];
      const Lanes inner = high[i] | carry;
      const Lanes many = (aboveHigh[i] & belowHigh[i]) | (high[i] & carry) | (outer & inner);
      const Lanes fires = (odd ^ low[i] ^ (outer | inner)) & ~many;
      const Lanes next = (ones[i] | twos[i]) & ~(ones[i] & twos[i] & fires);
      ones[i] = twos[i];
      twos[i] = next;
    }
  }
  storeMiddle(ones, 0, middle);
  storeMiddle(twos, 1, middle);
}

/// Fills a circuit's inputs for the cells around each, from its inputs for the planes.
HWY_INLINE void spreadInputs(Rows* signals, int planes) {
  Rows& west = signals[cellInput(1, 0)];
  Rows& alive = signals[cellInput(1, 1)];
  Rows& east = signals[cellInput(1, 2)];
  for (int i = 0; i < 4; ++i) {
    alive[i] = signals[planeInput(0)][i];
    for (int plane = 1; plane < planes; ++plane) alive[i] &= ~signals[planeInput(plane)][i];
    west[i] = alive[i] << 1;
    east[i] = alive[i] >> 1;
    signals[rowSumInput(1, 0)][i] = west[i] ^ east[i] ^ alive[i];
    signals[rowSumInput(1, 1)][i] = (west[i] & east[i]) | ((west[i] ^ east[i]) & alive[i]);
  }
  for (int i = 0; i < 3; ++i) {
    shiftRows(signals[cellInput(1, i)], signals[cellInput(0, i)], signals[cellInput(2, i)]);
  }
  for (int i = 0; i < 2; ++i) {
    shiftRows(signals[rowSumInput(1, i)], signals[rowSumInput(0, i)], signals[rowSumInput(2, i)]);
  }
}

HWY_INLINE void spreadWalls(Rows* signals) {
  for (int i = 0; i < 4; ++i) {
    const Lanes walls = signals[planeInput(1)][i] & signals[planeInput(2)][i];
    signals[wallInput(1, 0)][i] = walls << 1;
    signals[wallInput(1, 1)][i] = walls;
    signals[wallInput(1, 2)][i] = walls >> 1;
  }
  for (int i = 0; i < 3; ++i) {
    shiftRows(signals[wallInput(1, i)], signals[wallInput(0, i)], signals[wallInput(2, i)]);
  }
}

HWY_INLINE void applyGate(Gate::Op op, const Rows& a, const Rows& b, Rows& out) {
  switch (op) {
    case Gate::Op::And:
      out = {a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]};
      break;
    case Gate::Op::Or:
      out = {a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]};
      break;
    case Gate::Op::Xor:
      out = {a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]};
      break;
    case Gate::Op::AndNot:
      out = {a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2], a[3] & ~b[3]};
      break;
  }
}

void advanceCircuitLeaves(LeafKernel::Plan& plan, const FourLeaves& leaves, int generations,
                          bool startsOdd, Word* middle) {
  void* memory = plan.signals.data();
  std::size_t room = plan.signals.size() * sizeof(Word);
  auto* signals = static_cast<Rows*>(std::align(sizeof(Lanes), sizeof(Rows), memory, room));
  const Circuit& circuit = *plan.rule->circuit();
  const auto planes = static_cast<int>(circuit.outputs.size());
  for (int plane = 0; plane < planes; ++plane) loadRows(leaves, plane, signals[planeInput(plane)]);
  std::memset(&signals[kOneInput], 0xFF, sizeof(Rows));

  for (int generation = 0; generation < generations; ++generation) {
    signals[kOddGenerationInput] =
        signals[startsOdd == (generation % 2 == 0) ? kOneInput : kZeroInput];
    spreadInputs(signals, circuit.hasMarks ? 1 : planes);
    if (circuit.hasMarks) spreadWalls(signals);
    Rows* out = signals + kCircuitInputs;
    for (const Gate& gate : circuit.gates) {
      applyGate(gate.op, signals[gate.a], signals[gate.b], *out++);
    }
    // An output may be one of the inputs, so all are set aside before any input is replaced.
    for (int plane = 0; plane < planes; ++plane) out[plane] = signals[circuit.outputs[plane]];
    for (int plane = 0; plane < planes; ++plane) signals[planeInput(plane)] = out[plane];
  }
  for (int plane = 0; plane < planes; ++plane) {
    storeMiddle(signals[planeInput(plane)], plane, middle);
  }
}

LeafKernel::Function leafFunction(NativeRule rule) {
  switch (rule) {
    case NativeRule::Life:
      return advanceLifeLeaves;
    case NativeRule::LifeHistory:
      return advanceLifeHistoryLeaves;
    case NativeRule::WireWorld:
      return advanceWireWorldLeaves;
    case NativeRule::None:
      break;
  }
  return advanceCircuitLeaves;
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(leafFunction);

bool LeafKernel::remembers(const Rule& rule) {
  // From so many gates on, as under most of Hensel's rules, remembering is quicker than computing.
  constexpr std::size_t kLeastRememberedGates = 64;
  if (nativeRuleOf(rule) != NativeRule::None) return false;
  const std::shared_ptr<const CompiledRule> compiled = rule.compiled();
  return compiled->tree() != nullptr ||
         (rule.states() == 2 && !rule.alternates() &&
          compiled->circuit()->gates.size() >= kLeastRememberedGates);
}

LeafKernel::LeafKernel(const Rule& rule)
    : function_(HWY_DYNAMIC_DISPATCH(leafFunction)(nativeRuleOf(rule))) {
  if (nativeRuleOf(rule) != NativeRule::None) return;
  constexpr std::size_t kSignalWords = 16;
  plan_.rule = rule.compiled();
  if (remembers(rule)) {
    if (plan_.rule->tree() == nullptr) {
      treeOfCircuit_ = std::make_unique<RuleTree>(treeOfLaw(
          2, Neighbourhood::Moore,
          [&](const Surroundings& cells) { return rule.nextState(cells, false).value(); },
          [](State /*own*/, std::size_t /*place*/, State state) { return state; }));
    }
    memo_ = BlockMemo::make(treeOfCircuit_ ? *treeOfCircuit_ : *plan_.rule->tree());
    return;
  }
  // After the gates come the outputs, and one more to spare for aligning them all.
  plan_.signals.resize((kCircuitInputs + plan_.rule->circuit()->gates.size() + rule.planes() + 1) *
                       kSignalWords);
}

}  // namespace lifescope
#endif
