// What a fragment stands for when patches.vert has drawn it.

uniform int targetShift;
flat in ivec2 fromPlace;

int placeInTarget() {
  ivec2 place = ivec2(gl_FragCoord.xy) >> 2;
  return (place.y << targetShift) + place.x;
}

int listedPatch() { return placeInTarget() + fromPlace.x; }
int positionInList() { return placeInTarget() + fromPlace.y; }
ivec2 texelInPatch() { return ivec2(gl_FragCoord.xy) & 3; }

// For lists of the state textures' own patches.
int ownSlot() { return listedPatch() >> PATCH_SHIFT; }
ivec2 ownBlock() { return texelInPatch() + ivec2(0, 4 * (listedPatch() & ((1 << PATCH_SHIFT) - 1))); }
ivec2 ownCorner() { return tileOf(ownSlot()) * TILE_SIDE + ownBlock() * ivec2(32, BLOCK_ROWS); }

// The texels of the 3 x 3 blocks around the fragment's own, in reading order.
ivec2 neighbours[9];

ivec2 texelBeside(ivec2 offset, ivec3 outer) {
  ivec2 block = ownBlock() + offset;
  bvec2 leaves = greaterThanEqual(uvec2(block), uvec2(BLOCKS_PER_TILE));
  int slot = leaves.x ? (leaves.y ? outer.z : outer.x) : (leaves.y ? outer.y : ownSlot());
  return texelOf(slot, block & (BLOCKS_PER_TILE - 1), cellsShift);
}

// A block touches at most three other tiles: those toward the nearest corner of its own.
void findNeighbours() {
  ivec3 outer = slotsToward(ownSlot(), 2 * ivec2(greaterThan(ownBlock(), ivec2(1))) - 1);
  neighbours[0] = texelBeside(ivec2(-1, -1), outer);
  neighbours[1] = texelBeside(ivec2(0, -1), outer);
  neighbours[2] = texelBeside(ivec2(1, -1), outer);
  neighbours[3] = texelBeside(ivec2(-1, 0), outer);
  neighbours[4] = texelOf(ownSlot(), ownBlock(), cellsShift);
  neighbours[5] = texelBeside(ivec2(1, 0), outer);
  neighbours[6] = texelBeside(ivec2(-1, 1), outer);
  neighbours[7] = texelBeside(ivec2(0, 1), outer);
  neighbours[8] = texelBeside(ivec2(1, 1), outer);
}
