// Tells of a block whether its next generation differs from its last, which the other state texture
// holds, and whether it has a cell in either texture.
#include "atlas.glsl"
#include "patch.glsl"
#if HAS_RANGE
#include "range.glsl"
#else
#include "strips.glsl"
#endif

layout(location = 0) out vec4 finding;  // 0 is empty, a half quiet and 1 restless.

void main() {
  beginStrips();
  ivec2 lastTexel = texelOf(ownSlot(), ownBlock(), otherCellsShift);
  uvec4 changes = uvec4(0u);
  uvec4 occupied = uvec4(0u);
  int strip = 0;
  do {
    uvec4 next[PLANES];
    advanceStrip(strip, next);
    uvec4 inside = insideMask(blockCorner + ivec2(0, 4 * strip));
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 last = fetchPlane(otherCells, ivec3(lastTexel, strip), plane);
      changes |= (next[plane] ^ last) & inside;
      occupied |= (middle.state[plane] | last) & inside;
    }
  } while (++strip < strips);
  finding = vec4(changes != uvec4(0u) ? 1.0 : (occupied != uvec4(0u) ? 0.5 : 0.0));
}
