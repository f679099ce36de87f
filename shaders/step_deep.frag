#version 330 core
// Several generations in one pass: reads one state texture and writes the other.
#include "generated"
#include "atlas.glsl"
#include "patch.glsl"
#include "window.glsl"

uniform int generations;  // 2 to DEPTH.

layout(location = 0) out uvec4 next[LAYERS];

#define WRITE_LAYER(layer) next[layer] = blockTexel(layer)

void main() {
  loadWindow();
  int left = holdsCells == uvec2(0u) ? 0 : generations;  // Empty space stays empty.
  // llvmpipe would run the body once more after a test at the top.
  do {
    advanceWindow();
  } while (--left > 1);
  advanceBlock();
  EACH_LAYER(WRITE_LAYER)
}
