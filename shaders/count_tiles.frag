#version 330 core
// The second stage of counting: a tile's 16 squares to one texel. The list is of groups of 16 slots.
#include "generated"
#include "atlas.glsl"
#include "patch.glsl"
#include "counting.glsl"

uniform usampler2D squares;
uniform int squaresShift;
uniform int squaresPerTile;

layout(location = 0) out uvec4 tile;

// The first and the last set bit of four words that lie end to end.
uvec2 spanOf(uvec4 words) {
  uvec4 has = min(words, 1u);
  uvec4 noneBefore = 1u - uvec4(0u, has.x, has.x | has.y, has.x | has.y | has.z);
  uvec4 hasLater = uvec4(has.y | has.z | has.w, has.z | has.w, has.w, 0u);
  uvec4 upToLast = words;
  for (uint shift = 1u; shift < 32u; shift *= 2u) upToLast |= upToLast >> shift;
  return uvec2(countBits(noneBefore * (~words & (words - 1u))),
               countBits(upToLast | (0u - hasLater)) - 1u) & 127u;
}

void main() {
  int slot = 16 * listedPatch() + 4 * texelInPatch().y + texelInPatch().x;
  COMPILE_ONCE(slot);
  uvec3 counts = uvec3(0u);
  uint differs = 0u;
  uvec4 columns = uvec4(0u);
  uvec4 rows = uvec4(0u);
  uvec4 hash = uvec4(0u);
  int index = 0;
  do {
    ivec2 at = ivec2(index & 3, index >> 2);
    uvec4 square = texelFetch(squares, cornerOfPatch(slot, squaresShift) + at, 0);
    counts += uvec3(square.x, square.x >> 11u, (square.x >> 22u) | (square.y << 10u)) & 0x7FFu;
    differs |= square.y & 2u;
    columns |= square.z * uvec4(equal(ivec4(0, 1, 2, 3), ivec4(at.x)));
    rows |= square.w * uvec4(equal(ivec4(0, 1, 2, 3), ivec4(at.y)));
    hash = scrambled(hash + squareHash(square));
  } while (++index < squaresPerTile);
  uvec2 box = spanOf(columns) | (spanOf(rows) << 8u);
  tile = uvec4(counts.x | (counts.y << 16u), counts.z | (differs << 15u) | (hash.y << 17u),
               box.x | (box.y << 16u), hash.x);
}
