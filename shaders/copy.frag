// Copies patches between textures that are laid out like the state textures.
#include "atlas.glsl"
#include "patch.glsl"

uniform int sourceIsInListOrder;

layout(location = 0) out uvec4 copy[LAYERS];

#define COPY_LAYER(layer) copy[layer] = texelFetch(cells, ivec3(texel, layer), 0)

void main() {
  int source = sourceIsInListOrder != 0 ? positionInList() : listedPatch();
  ivec2 texel = cornerOfPatch(source, cellsShift) + texelInPatch();
  EACH_LAYER(COPY_LAYER)
}
