// Turns each square of side 2^LEVEL into one Sample for the renderer. Up to level 3 it reads the
// cells, from 4 to 6 the counted squares, and from 7 on the tiles that tile_points.vert added up.
#include "atlas.glsl"
#include "counting.glsl"

uniform sampler2D view;  // What tile_points.vert drew.
layout(location = 0) out vec4 result;

#if LEVEL == 7
uniform float cellsPerSquare;

void main() {
  vec2 sum = texelFetch(view, ivec2(gl_FragCoord.xy), 0).xy;
  result = vec4(ceil(255.0 * sum.x / cellsPerSquare), min(sum.x, 1.0), mod(sum.y, 256.0), 0.0) / 255.0;
}
#else
const int SIDE = 1 << LEVEL;

uniform ivec2 firstCell;  // With SPARSE, counted from the first tile of `view`.
uniform usampler2D squares;
uniform int squaresShift;
uniform int wantsStates;

// The lowest state above 0 in the square, or 256.
uint lowestState(int slot, ivec2 tileCorner, ivec2 corner) {
  uint lowest = 256u;
  for (int i = 0; i < max(SIDE / 32, 1) * max(SIDE / 4, 1); ++i) {
    ivec2 first = (corner + ivec2(32 * (i / max(SIDE / 4, 1)), 4 * (i % max(SIDE / 4, 1)))) & ivec2(~31, ~3);
    uvec4 wanted = insideMask(tileCorner + first) & (lowBits(SIDE) << uint(corner.x & 31));
    wanted *= uvec4(equal(ivec4(0, 1, 2, 3) >> LEVEL, ivec4((corner.y & 3) >> LEVEL)));
    uvec4 planes[PLANES];
    uvec4 occupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; ++plane) {
      planes[plane] = fetchPlane(cells, placeOf(slot, first, cellsShift), plane);
      occupied |= planes[plane] & wanted;
    }
    uint state = 0u;
    for (int plane = PLANES - 1; plane >= 0; --plane) {
      uvec4 without = occupied & ~planes[plane];
      state = 2u * state + uint(without == uvec4(0u));
      if (without != uvec4(0u)) occupied = without;
    }
    if (occupied != uvec4(0u)) lowest = min(lowest, state);
  }
  return lowest;
}

void main() {
  ivec2 inView = firstCell + ivec2(gl_FragCoord.xy) * SIDE;
  ivec2 corner = inView & (TILE_SIDE - 1);
#if SPARSE
  int slot = int(texelFetch(view, inView >> TILE_SHIFT, 0).x);
  ivec2 tileCorner = tileOf(slot) * TILE_SIDE;
#else
  int slot = (inView.y >> TILE_SHIFT) * tileCount.x + (inView.x >> TILE_SHIFT);
  ivec2 tileCorner = inView & -TILE_SIDE;
#endif
  uint count = 0u;
  uint state = 0u;
  uint signature = 0u;
#if LEVEL == 4
  // A counted square has 16 bits for each quarter: 9 of population, and above them 7 of its hash.
  // Only the top byte of a signature is kept.
  uvec4 square = texelFetch(squares, cornerOfPatch(slot, squaresShift) + (corner >> 5), 0);
  uint quarter = ((corner.y & 16) == 0 ? square.x : square.y) >> uint(corner.x & 16);
  count = quarter & 0x1FFu;
  signature = ((quarter >> 9u << 1u) + count) << 24u;
#elif LEVEL > 4
  for (int i = 0; i < SIDE * SIDE / 1024; ++i) {
    ivec2 at = (corner >> 5) + ivec2(i & 1, i >> 1);
    uvec4 square = texelFetch(squares, cornerOfPatch(slot, squaresShift) + at, 0);
    count += squarePopulation(square);
    signature = signature * 5u + (square.w >> 11u << 11u);
  }
#else
  uint shift = uint(corner.x & 31);
  for (int y = 0; y < SIDE; y += 4) {
    ivec2 first = ivec2(corner.x & ~31, (corner.y + y) & ~3);
    uvec4 wanted = (insideMask(tileCorner + first) >> shift) & lowBits(SIDE);
#if LEVEL < 2
    // A texel has four rows, and such a square only one or two of them.
    wanted *= uvec4(equal(ivec4(0, 1, 2, 3) >> LEVEL, ivec4((corner.y & 3) >> LEVEL)));
#endif
    ivec3 place = placeOf(slot, first, cellsShift);
    uvec4 occupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 bits = (fetchPlane(cells, place, plane) >> shift) & wanted;
      occupied |= bits;
      state |= unionOf(bits) << uint(plane);
      signature = (signature + sumOf(bits << uvec4(0u, 8u, 16u, 24u))) * 0x9E3779B1u;
      signature ^= signature >> 16u;
    }
    count += countBits(occupied);
  }
#endif
  uint density = (count * 255u + uint(SIDE * SIDE - 1)) >> uint(2 * LEVEL);
#if LEVEL == 0
  result = vec4(density, state, state, 0.0) / 255.0;
#else
  state = min(count, 1u);
#if PLANES > 1
  if (wantsStates != 0 && count > 0u) state = lowestState(slot, tileCorner, corner);
#endif
  result = vec4(density, state, signature >> 24u, 0.0) / 255.0;
#endif
}
#endif
