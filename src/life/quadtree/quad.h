// The squares of a quadtree, and where they lie.
#pragma once

#include <array>

#include "life/quadtree/tree_view.h"

namespace lifescope {

/// The number of a square in a `QuadStore`. Leaves and nodes are numbered apart, so it means
/// something only with its level. At every level, 0 is empty space.
using QuadId = std::uint32_t;
/// North-west, north-east, south-west, south-east.
using Quarters = std::array<QuadId, 4>;

/// A square of level L is 2^L cells a side. A leaf holds cells; any larger square is a node.
inline constexpr int kLeafLevel = 4;
inline constexpr Coord kLeafSide = 1 << kLeafLevel;
inline constexpr int kLeastRootLevel = kLeafLevel + 1;
/// A root of this level holds the whole plane.
inline constexpr int kMostRootLevel = 62;
inline constexpr int kQuadTileLevel = 7;
static_assert(Coord{1} << kQuadTileLevel == kTileSide);

/// The top-left cell of every root's south-east quarter. Golly's macrocell files have it there.
inline constexpr Point kTreeCentre{0, 1};

struct Quad {
  QuadId id = 0;
  int level = kLeastRootLevel;

  friend bool operator==(Quad, Quad) = default;
};

/// From the corner of a square of `level` to that of one of its quarters.
constexpr Point quarterOffset(int level, std::size_t quarter) {
  return Point{static_cast<Coord>(quarter % 2), static_cast<Coord>(quarter / 2)} *
         (Coord{1} << (level - 1));
}

constexpr Rect squareAt(Point corner, int level) {
  return Rect::at(corner, {Coord{1} << level, Coord{1} << level});
}

constexpr Point cornerOfRoot(int level) { return kTreeCentre - quarterOffset(level, 3); }

/// A leaf's cells, as up to eight bit planes of four words. A row is 16 bits, with the leftmost
/// cell lowest. Word w holds the rows w, w + 4, w + 8 and w + 12, which is how the leaf kernel
/// wants them.
inline constexpr int kLeafPlaneWords = 4;
using LeafWords = std::array<Word, 8 * kLeafPlaneWords>;

inline bool areSameLeaves(const Word* a, const Word* b, int planes) {
  Word differences = 0;
  for (int i = 0; i < planes * kLeafPlaneWords; i += kLeafPlaneWords) {
#pragma GCC unroll 4
    for (int j = 0; j < kLeafPlaneWords; ++j) differences |= a[i + j] ^ b[i + j];
  }
  return differences == 0;
}

inline Word leafRow(const Word* leaf, int plane, Coord y) {
  return leaf[plane * kLeafPlaneWords + y % 4] >> (y / 4 * kLeafSide) & lowBits(kLeafSide);
}

/// Sets the lowest 16 of `bits` in a row.
inline void addToLeafRow(LeafWords& leaf, int plane, Coord y, Word bits) {
  leaf[plane * kLeafPlaneWords + y % 4] |= (bits & lowBits(kLeafSide)) << (y / 4 * kLeafSide);
}

/// The cells that are not dead, as one plane.
inline std::array<Word, kLeafPlaneWords> occupiedIn(const Word* leaf, int planes) {
  std::array<Word, kLeafPlaneWords> occupied{};
  for (int i = 0; i < planes * kLeafPlaneWords; ++i) occupied[i % kLeafPlaneWords] |= leaf[i];
  return occupied;
}

}  // namespace lifescope
