#version 330 core
// Turns each square of 2^LEVEL cells, 1 to 16 a side, into one Sample for the renderer.
#include "generated"
#include "atlas.glsl"
#include "counting.glsl"

const int SIDE = 1 << LEVEL;

uniform ivec2 firstSquare;
layout(location = 0) out vec4 result;

void main() {
  ivec2 corner = (firstSquare + ivec2(gl_FragCoord.xy)) * SIDE;
  uint shift = uint(corner.x & 31);
  uint count = 0u;
  uint state = 0u;
  uint hash = 0u;
  for (int y = 0; y < SIDE; y += 4) {
    ivec2 first = ivec2(corner.x & ~31, (corner.y + y) & ~3);
    uvec4 wanted = (insideMask(first) >> shift) & lowBits(SIDE);
#if LEVEL < 2
    wanted *= uvec4(equal(ivec4(0, 1, 2, 3) >> LEVEL, ivec4((corner.y & 3) >> LEVEL)));
#endif
    ivec3 place = placeOf(first);
    uvec4 occupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 bits = (fetchPlane(cells, place, plane) >> shift) & wanted;
      occupied |= bits;
      state |= (bits.x | bits.y | bits.z | bits.w) << uint(plane);
      hash = hashIn(hash, bits);
    }
    count += countBits(occupied);
  }
  uint density = (count * 255u + uint(SIDE * SIDE - 1)) >> uint(2 * LEVEL);
#if LEVEL == 0
  result = vec4(density, state, state, 0.0) / 255.0;
#else
  result = vec4(density, min(count, 1u), hash >> 24u, 0.0) / 255.0;
#endif
}
