#version 330 core
// Tells whether a block will differ from its present self in two generations. DEPTH is 2.
#include "generated"
#include "atlas.glsl"
#include "kernel.glsl"

flat in int patchIndex;
layout(location = 0) out uvec4 changes;

void compareLayer(int layer, ivec2 corner) {
  uvec4 now = texelFetch(cells, ivec3(neighbours[4], layer), 0);
  changes |= (now ^ blockTexel(layer)) & insideMask(corner + ivec2(0, layer % STRIPS * 4));
}

#define COMPARE_LAYER(layer) compareLayer(layer, block * ivec2(32, BLOCK_ROWS))

void main() {
  ivec2 block = blockAt(patchIndex);
  loadWindow(block);
  advanceWindow();
  advanceBlock();
  changes = uvec4(0u);
  EACH_LAYER(COMPARE_LAYER)
}
