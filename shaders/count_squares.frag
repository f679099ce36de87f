// The first stage of counting: 32 x 32 cells to one texel. The list is of slots, a patch for each.
#include "atlas.glsl"
#include "patch.glsl"
#include "counting.glsl"

uniform int squareSide;  // 32. As a uniform it keeps a long loop rolled up, and quick to compile.

layout(location = 0) out uvec4 square;

// The number of set bits in the low and the high half of the words, as two 16-bit fields.
uint countPerHalf(uvec4 words) {
  uint bytes = countPerByte(words);
  return (bytes + (bytes >> 8u)) & 0x00FF00FFu;
}

// The first and the last set bit, in five bits each.
uint spanOf(uint word) {
  return word == 0u ? 0u : lowestBit(word) | (bitWidth(word >> 1u) << 5u);
}

void main() {
  int slot = listedPatch();
  ivec2 corner = texelInPatch() * 32;
  // No uniform is read inside the loop, where llvmpipe would gather it anew in each turn.
  ivec2 room = gridSize - tileOf(slot) * TILE_SIDE - corner;
  uint columnsInside = lowBits(room.x);
  ivec2 shifts = ivec2(cellsShift, otherCellsShift);
  int side = PLANES == 1 ? 32 : squareSide;
  uint deaths = 0u;  // Until the loop ends, these two are kept for the left and the right half.
  uint births = 0u;
  uint marks = 0u;
  uint differences = 0u;
  uint columns = 0u;
  uint rows = 0u;
  // These two are kept for the upper and the lower half, and within each for left and right.
  uvec2 populations = uvec2(0u);
  uvec4 hashes[2] = uvec4[2](uvec4(0u), uvec4(0u));
  int y = 0;
  do {
    // The loop has no branch, since one would make llvmpipe take twice as long.
    uint isUpper = uint((y - 16) >> 31);
    ivec2 cell = corner + ivec2(0, y);
    uvec4 inside = uvec4((y + ivec4(0, 1, 2, 3) - room.y) >> 31) & columnsInside;
    uvec4 occupied = uvec4(0u);
    uvec4 otherOccupied = uvec4(0u);
    uvec4 live;
    uvec4 otherLive;
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 now = fetchPlane(cells, placeOf(slot, cell, shifts.x), plane) & inside;
      uvec4 other = fetchPlane(otherCells, placeOf(slot, cell, shifts.y), plane) & inside;
      occupied |= now;
      otherOccupied |= other;
      if (plane == 0 || COUNTS_MARKS == 0) {
        live = occupied;
        otherLive = otherOccupied;
      }
      differences |= unionOf(now ^ other);
      uvec4 halves = uvec4((now.xy & 0xFFFFu) | (now.zw << 16u), (now.xy >> 16u) | (now.zw & 0xFFFF0000u));
      hashes[1] = scrambled(hashes[1] + halves);
    }
    hashes[0] = (hashes[1] & isUpper) | (hashes[0] & ~isUpper);
    hashes[1] &= y == 12 ? 0u : 0xFFFFFFFFu;
    populations += countPerHalf(occupied) & uvec2(isUpper, ~isUpper);
    deaths += countPerHalf(otherLive & ~live);
    births += countPerHalf(live & ~otherLive);
    if (COUNTS_MARKS != 0) marks += countBits(occupied & ~live);
    columns |= unionOf(occupied);
    rows |= unionOf(min(occupied, 1u) << uvec4(0u, 1u, 2u, 3u)) << uint(y);
    y += 4;
  } while (y < side);
  births = (births + (births >> 16u)) & 0xFFFFu;
  deaths = (deaths + (deaths >> 16u)) & 0xFFFFu;
  uvec4 signatures = uvec4(hashes[0].xz + hashes[0].yw, hashes[1].xz + hashes[1].yw) >> 25u;
  uint hash = sumOf(3u * hashes[0] + hashes[1]);
  if (COUNTS_MARKS != 0) hash = marks | (hash << 11u);
  square = uvec4(populations | (signatures.xz << 9u) | (signatures.yw << 25u),
                 births | (deaths << 11u) | (spanOf(rows) << 22u),
                 spanOf(columns) | (min(differences, 1u) << 10u) | (hash << 11u));
}
