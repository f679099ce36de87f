#version 330 core
// One generation: reads one state texture and writes the other.
#include "generated"
#include "atlas.glsl"
#include "patch.glsl"
#include "strips.glsl"

layout(location = 0) out uvec4 next[LAYERS];

#if UNROLLED
// About a third faster on llvmpipe, and several times slower to compile.
#define ADVANCE(strip) advanceStrip(strip, state); KEEP_PLANES(strip)

void main() {
  beginStrips();
  uvec4 state[PLANES];
  EACH_STRIP(ADVANCE)
}
#else
// An output's index must be a constant, so every layer looks whether the strip is its own.
#define KEEP_STRIP(layer) next[layer] = strip == layer % STRIPS ? state[layer / STRIPS] : next[layer]
#define CLEAR(layer) next[layer] = uvec4(0u)

void main() {
  EACH_LAYER(CLEAR)
  beginStrips();
  int strip = 0;
  do {
    uvec4 state[PLANES];
    advanceStrip(strip, state);
    EACH_LAYER(KEEP_STRIP)
  } while (++strip < strips);
}
#endif
