// Advances by up to DEPTH generations: it reads one state texture and writes the other.
#include "atlas.glsl"
#include "patch.glsl"
#include "window.glsl"

uniform int generations;  // From 2 to DEPTH; unused when DEPTH is 1.

layout(location = 0) out uvec4 next[LAYERS];

#define WRITE_LAYER(layer) next[layer] = blockTexel(layer)

void main() {
  loadWindow();
#if DEPTH > 1
  int left = holdsCells == uvec2(0u) ? 0 : generations;  // Empty space stays empty.
  // llvmpipe would run the body once more after a test at the top.
  do {
    advanceWindow();
  } while (--left > 1);
#endif
  advanceBlock();
  EACH_LAYER(WRITE_LAYER)
}
