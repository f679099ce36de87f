#version 330 core
// The first stage of counting: 32 x 32 cells to one texel. The list is of slots, a patch for each.
#include "generated"
#include "atlas.glsl"
#include "patch.glsl"
#include "counting.glsl"

uniform int squareSide;  // 32. As a uniform it keeps the loop rolled up, and quick to compile.

layout(location = 0) out uvec4 square;

void main() {
  int slot = listedPatch();
  COMPILE_ONCE(slot);
  ivec2 tileCorner = tileOf(slot) * 128;
  uint population = 0u;
  uint changed = 0u;
  uint births = 0u;
  uvec4 differences = uvec4(0u);
  uvec4 columns = uvec4(0u);
  uvec4 rows = uvec4(0u);
  uvec4 hash = uvec4(0u);
  int y = 0;
  do {
    ivec2 cell = texelInPatch() * 32 + ivec2(0, y);
    uvec4 inside = insideMask(tileCorner + cell);
    uvec4 occupied = uvec4(0u);
    uvec4 otherOccupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 now = fetchPlane(cells, placeOf(slot, cell, cellsShift), plane) & inside;
      uvec4 other = fetchPlane(otherCells, placeOf(slot, cell, otherCellsShift), plane) & inside;
      occupied |= now;
      otherOccupied |= other;
      differences |= now ^ other;
      hash = scrambled(hash + now);
    }
    population += countBits(occupied);
    changed += countBits(occupied ^ otherOccupied);
    births += countBits(occupied & ~otherOccupied);
    columns |= occupied;
    rows |= min(occupied, 1u) << (uint(y) + uvec4(0u, 1u, 2u, 3u));
    y += 4;
  } while (y < squareSide);
  uint deaths = changed - births;
  square = uvec4(population | (births << 11u) | (deaths << 22u),
                 (deaths >> 10u) | (min(unionOf(differences), 1u) << 1u) | (sumOf(hash) & ~3u),
                 unionOf(columns), unionOf(rows));
}
