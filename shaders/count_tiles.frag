// The second stage of counting: a tile's 16 squares to one texel. The list is of groups of 16 slots.
#include "atlas.glsl"
#include "patch.glsl"
#include "counting.glsl"

uniform usampler2D squares;
uniform int squaresShift;
uniform int squaresPerTile;  // 16. As a uniform it keeps drivers from unrolling the loop.

layout(location = 0) out uvec4 tile;

void main() {
  int slot = 16 * listedPatch() + 4 * texelInPatch().y + texelInPatch().x;
  uvec3 counts = uvec3(0u);
  uint differs = 0u;
  uint marks = 0u;
  uvec2 first = uvec2(127u);
  uvec2 last = uvec2(0u);
  uvec4 hash = uvec4(0u);
  int index = 0;
  do {
    ivec2 at = ivec2(index & 3, index >> 2);
    uvec4 square = texelFetch(squares, cornerOfPatch(slot, squaresShift) + at, 0);
    uint population = squarePopulation(square);
    counts += uvec3(population, square.z & 0x7FFu, (square.z >> 11u) & 0x7FFu);
    marks += (square.w >> 11u) & 0x7FFu;
    differs |= square.w & 0x400u;
    uvec2 spans = uvec2(square.w, square.z >> 22u);
    if (population > 0u) {
      first = min(first, 32u * uvec2(at) + (spans & 31u));
      last = max(last, 32u * uvec2(at) + ((spans >> 5u) & 31u));
    }
    // The hash takes in all that follows from these cells, and nothing from the other state texture.
    hash = scrambled(hash.yzwx + uvec4(square.xy, square.z >> 22u, square.w & ~0x400u));
  } while (++index < squaresPerTile);
  hash = scrambled(hash + hash.yzwx * 3u + hash.zwxy * 5u + hash.wxyz * 7u);
  tile = uvec4(counts.x | (counts.y << 16u), counts.z | (differs << 6u) | ((COUNTS_MARKS != 0 ? marks : hash.y) << 17u),
               first.x | (first.y << 8u) | (last.x << 16u) | (last.y << 24u), hash.x);
}
