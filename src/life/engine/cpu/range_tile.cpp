#include "life/engine/cpu/range_tile.h"

#include <cstring>

namespace lifescope {
namespace {

using PlaneWords = std::array<Word, TilePool::kPlaneWords>;

/// The cells of a word that dead edges allow.
Word insideEdges(const TileLayout& layout, Point first) {
  if (!layout.deadEdges) return ~Word{0};
  if (first.x < 0 || first.y < 0 || first.y >= layout.size.height) return 0;
  return lowBits(std::clamp<Coord>(layout.size.width - first.x, 0, kWordBits));
}

/// A box around the cells of a tile that are within `range` of those of the tile at `offset` from
/// it.
Rect reachedFrom(const Occupancy& occupied, Point offset, Coord range) {
  Rect box;
  for (Coord band = 0; band < kBands && !occupied.rows.empty(); ++band) {
    const RowSpan rows{occupied.firsts[band], occupied.ends[band]};
    if (rows.empty()) continue;
    const Rect cells{band * kHaloColumns, rows.first, kHaloColumns, rows.size()};
    box = box | (cells.moved(offset * kTileSide).grown(range) & cellsOfTile({}));
  }
  return box;
}

/// Runs a circuit on some rows of a tile, a gate at a time.
class TileCircuit {
 public:
  TileCircuit() { ones_.fill(~Word{0}); }

  /// An input that is no plane of the tile and no constant.
  void setInput(Signal input, const Word* words) { inputs_.at(input) = words; }

  void run(const Circuit& circuit, const Word* tile, int planes, RowSpan rows) {
    for (int plane = 0; plane < planes; ++plane) {
      setInput(planeInput(plane), tile + plane * TilePool::kPlaneWords);
    }
    setInput(kZeroInput, zeros_.data());
    setInput(kOneInput, ones_.data());
    if (gates_.size() < circuit.gates.size()) gates_.resize(circuit.gates.size());
    for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
      const Gate gate = circuit.gates[i];
      const Word* a = wordsOf(gate.a);
      const Word* b = wordsOf(gate.b);
      for (Coord at = 2 * Coord{rows.first}; at < 2 * Coord{rows.end}; ++at) {
        gates_[i][at] = gate.apply(a[at], b[at]);
      }
    }
  }

  const Word* wordsOf(Signal signal) const {
    return signal >= kCircuitInputs ? gates_[signal - kCircuitInputs].data() : inputs_.at(signal);
  }

 private:
  PlaneWords zeros_{};
  PlaneWords ones_{};
  std::array<const Word*, kCircuitInputs> inputs_{};
  std::vector<PlaneWords> gates_;
};

/// Copies rows of one plane of the tile at `corner` to rows `pitch` words apart, within any dead
/// edges.
void copyInside(const TileLayout& layout, Point corner, const Word* from, RowSpan rows, Word* to,
                Coord pitch) {
  for (Coord y = rows.first; y < rows.end; ++y) {
    std::memcpy(to + y * pitch, from + 2 * y, 2 * sizeof(Word));
  }
  for (Coord y = rows.first; layout.deadEdges && y < rows.end; ++y) {
    for (Coord x = 0; x < 2; ++x) {
      to[y * pitch + x] &= insideEdges(layout, corner + Point{x * kWordBits, y});
    }
  }
}

/// Gives a circuit the walls around each cell, which are the last output of `counted`.
void setWallInputs(TileCircuit& circuit, const CountedCells& counted, Coord output, RowSpan rows) {
  thread_local std::array<std::array<Word, TilePool::kPlaneWords + 4>, 3> columns;
  for (Coord at = 2 * (rows.first - Coord{1}); at < 2 * (rows.end + Coord{1}); ++at) {
    const Word* walls = counted.at(output, at >> 1) + (at & 1);
    columns[0][at + 2] = walls[0] << 1 | walls[-1] >> 63;
    columns[1][at + 2] = walls[0];
    columns[2][at + 2] = walls[0] >> 1 | walls[1] << 63;
  }
  for (int i = 0; i < 9; ++i) {
    circuit.setInput(wallInput(i / 3, i % 3), &columns.at(i % 3).at(i / 3 * 2));
  }
}

}  // namespace

CpuRange::CpuRange(const RangeKernel& compiled)
    : kernel(&compiled),
      plan(compiled.rule.plan(2 * RangeSpec::kMostRange + 1)),
      terms(std::ssize(compiled.rule.terms())),
      fitsIn16Bits(!compiled.rule.hasNegativeWeights() && compiled.rule.mostTotal() < 0xFFFE) {
  // On a triangular grid, the second kind of cell has the same weights upside down.
  for (const WeightSpan& span : plan.first) heaviestWeight = std::max(heaviestWeight, span.weight);
}

RowSpan advanceRangeTile(const CpuRange& range, TilePool& pool, const TileDirectory& directory,
                         int buffer, Slot slot, const Rows& next) {
  const TileLayout& layout = directory.layout();
  const RangeKernel& kernel = *range.kernel;
  const Point tile = directory.tileOf(slot);
  const Rect near = Rect::cell({}).grown(ceilDiv(layout.range, kTileSide));
  const TileDirectory::Around around = directory.around(slot);
  const auto slotAt = [&](Point offset) {
    if (kAround.contains(offset)) return around[3 * offset.y + offset.x + 4];
    const Slot far = directory.find(layout.wrapped(tile + offset));
    return far == kNoSlot ? TileDirectory::kEmptySlot : far;
  };
  Rect part;
  forEachPoint(near, [&](Point offset) {
    part = part | reachedFrom(pool.occupied(buffer, slotAt(offset)), offset, layout.range);
  });
  if (part.empty()) return {};
  const RowSpan rows = RowSpan::of(part.y, part.bottom());
  const Rect strips = part.snapped(kStripColumns);
  part = {strips.x, part.y, strips.width, part.height};

  thread_local TileCircuit circuit;
  thread_local std::vector<Word> block;
  const Coord pitch = 2 * near.width;
  const Coord outputStride = pitch * near.height * kTileSide;
  block.resize(kernel.counted.outputs.size() * outputStride);
  Word* const middle = &block[-near.y * kTileSide * pitch - 2 * near.x];
  forEachPoint(near, [&](Point offset) {
    const Rect cells = part.grown(layout.range).moved(-offset * kTileSide) & cellsOfTile({});
    if (cells.empty()) return;
    const RowSpan needed = RowSpan::of(cells.y, cells.bottom());
    circuit.run(kernel.counted, pool.words(buffer, slotAt(offset)), layout.planes, needed);
    Coord to = offset.y * kTileSide * pitch + 2 * offset.x;
    for (const Signal output : kernel.counted.outputs) {
      copyInside(layout, (tile + offset) * kTileSide, circuit.wordsOf(output), needed, middle + to,
                 pitch);
      to += outputStride;
    }
  });
  const CountedCells counted{middle, pitch, outputStride};
  const Word* own = pool.words(buffer, slot);
  PlaneWords living{};
  findLiving(range, counted, own, buffer == 1, part, living.data());

  circuit.setInput(kLivesInput, living.data());
  if (kernel.next.hasMarks) setWallInputs(circuit, counted, range.terms, rows);
  circuit.run(kernel.next, own, layout.planes, rows);
  for (int plane = 0; plane < layout.planes; ++plane) {
    copyInside(layout, tile * kTileSide, circuit.wordsOf(kernel.next.outputs[plane]), rows,
               next.at(plane, 0), 2);
  }
  return rows;
}

}  // namespace lifescope
