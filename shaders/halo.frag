// Works out the texels of the patches that hold halo cells: copies, just beyond the grid's edge,
// of the cells that the topology puts there. A texture cannot be read while it is drawn to, so they
// go to a staging texture, and copy.frag takes them home.
#include "atlas.glsl"
#include "patch.glsl"

// Three vectors for each HaloCopy: the target rectangle as (left, top, right, bottom), the source
// of its top-left cell, and how the source moves for a step right and a step down.
uniform ivec4 copies[3 * MAX_HALO_COPIES];
uniform int copyCount;
uniform int layers;  // LAYERS. As a uniform it keeps drivers from unrolling the loop.

layout(location = 0) out uvec4 filled[LAYERS];

#if SPARSE
// On a tube, halo cells lie in the last two tiles across it, and their sources in those or the first.
int slotAt(ivec2 tile) {
  ivec2 way = (tile - tileOf(ownSlot()) + tileCount) % tileCount;
  int ahead = way.x + way.y;
  int around = isBounded.x != 0 ? tileCount.x : tileCount.y;
  ivec3 next = slotsToward(ownSlot(), ivec2(ahead == around - 1 ? -1 : 1));
  int first = isBounded.x != 0 ? next.x : next.y;
  next = slotsToward(first, ivec2(1));
  int second = isBounded.x != 0 ? next.x : next.y;
  return ahead == 0 ? ownSlot() : (ahead == 1 || ahead == around - 1 ? first : second);
}
#else
int slotAt(ivec2 tile) { return tile.y * tileCount.x + tile.x; }
#endif

// Up to `count` cells from `first` on, ending early at the end of a word. Gives their number.
int takeRun(ivec2 first, int count, int plane, out uint bits) {
  uvec4 rows = fetchPlane(cells, placeOf(slotAt(first >> TILE_SHIFT), first & (TILE_SIDE - 1), cellsShift), plane);
  uvec2 pair = (first.y & 2) == 0 ? rows.xy : rows.zw;
  int taken = min(count, 32 - (first.x & 31));
  bits = (((first.y & 1) == 0 ? pair.x : pair.y) >> uint(first.x & 31)) & lowBits(taken);
  return taken;
}

uvec4 withHalo(int layer) {
  ivec2 corner = ownCorner() + ivec2(0, layer % STRIPS * 4);
  uvec4 texel = texelFetch(cells, ivec3(texelOf(ownSlot(), ownBlock(), cellsShift), layer), 0);
  for (int i = 0; i < copyCount; ++i) {
    ivec4 target = copies[3 * i];
    ivec4 steps = copies[3 * i + 2];
    ivec2 from = max(target.xy, corner);
    ivec2 to = min(target.zw, corner + ivec2(32, 4));
    ivec2 at = from;
    while (from.x < to.x && at.y < to.y) {
      ivec2 offset = at - target.xy;
      ivec2 source = copies[3 * i + 1].xy + offset.x * steps.xy + offset.y * steps.zw;
      uint bits;
      int count = takeRun(source, steps.xy == ivec2(1, 0) ? to.x - at.x : 1, layer / STRIPS, bits);
      uvec4 inRow = uvec4(equal(ivec4(0, 1, 2, 3), ivec4(at.y & 3)));
      uint shift = uint(at.x & 31);
      texel = (texel & ~(inRow * (lowBits(count) << shift))) | (inRow * (bits << shift));
      at = at.x + count < to.x ? ivec2(at.x + count, at.y) : ivec2(from.x, at.y + 1);
    }
  }
  return texel;
}

#define CLEAR(each) filled[each] = uvec4(0u)
#define KEEP(each) filled[each] = layer == each ? texel : filled[each]

void main() {
  EACH_LAYER(CLEAR)
  int layer = 0;
  do {
    uvec4 texel = withHalo(layer);
    EACH_LAYER(KEEP)
  } while (++layer < layers);
}
