// Advances by one generation. step.frag runs about a third faster, but this compiles many times sooner.
#include "atlas.glsl"
#include "patch.glsl"
#if HAS_RANGE
#include "range.glsl"
#else
#include "strips.glsl"
#endif

layout(location = 0) out uvec4 next[LAYERS];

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
