#version 330 core
// The generations themselves: reads one state texture and writes the other.
#include "generated"
#include "atlas.glsl"
#include "kernel.glsl"

uniform int generations;  // 1 to DEPTH.

layout(location = 0) out uvec4 next[STRIPS * PLANES];

#define WRITE_LAYER(layer) next[layer] = blockTexel(layer)

void main() {
  ivec2 inAtlas = ivec2(gl_FragCoord.xy) >> 2;
  loadWindow(blockAt((inAtlas.y << atlasShift) + inAtlas.x));
#if DEPTH > 1
  for (int generation = 1; generation < generations; ++generation) advanceWindow();
#endif
  advanceBlock();
  EACH_LAYER(WRITE_LAYER)
}
