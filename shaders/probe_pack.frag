// Packs what probe.frag found into one TileFinding for each tile, four to a texel.
#include "atlas.glsl"

uniform sampler2D findings;  // In the order of the list.
uniform int findingsShift;
uniform int tiles;
uniform int targetWidth;

layout(location = 0) out vec4 bytes;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int first = 4 * (texel.y * targetWidth + texel.x);
  ivec4 listed = min(first + ivec4(0, 1, 2, 3), tiles - 1);
  ivec4 masks = ivec4(0);
  vec4 most = vec4(0.0);
  int index = 0;
  do {
    ivec2 block = ivec2(index & 3, index >> 2);
    vec4 found = vec4(texelFetch(findings, texelOf(listed.x, block, findingsShift), 0).r,
                      texelFetch(findings, texelOf(listed.y, block, findingsShift), 0).r,
                      texelFetch(findings, texelOf(listed.z, block, findingsShift), 0).r,
                      texelFetch(findings, texelOf(listed.w, block, findingsShift), 0).r);
    int quarter = (block.x >> 1) + (block.y >> PATCH_SHIFT & 2);
    masks |= ivec4(greaterThan(found, vec4(0.75))) * (FIRST_RESTLESS_BIT << quarter);
    most = max(most, found);
    // `tiles` is never 0. The test of a uniform keeps drivers from unrolling the loop.
  } while (++index < 4 * BLOCKS_PER_TILE.y && tiles > 0);
  bytes = vec4(masks | ivec4(greaterThan(most, vec4(0.25))) * HAS_CELLS_BIT) / 255.0;
}
