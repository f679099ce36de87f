#version 330 core
// Copies patches from the staging texture of ghosts_gather.frag back to a state texture.
#include "generated"
#include "atlas.glsl"

uniform usampler2D staging;
uniform int stagingShift;

flat in int slot;
layout(location = 0) out uvec4 next[STRIPS * PLANES];

uvec4 staged(int layer) {
  ivec2 corner = cornerOfPatch(slot + layer, stagingShift);
  return texelFetch(staging, corner + (ivec2(gl_FragCoord.xy) & 3), 0);
}

#define COPY_LAYER(layer) next[layer] = staged(layer)

void main() { EACH_LAYER(COPY_LAYER) }
