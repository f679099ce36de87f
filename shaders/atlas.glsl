// Where cells lie in the two state textures.
//
// A texel holds 32 x 4 cells, a row in each channel, with the leftmost cell in bit 0.
// A block of 32 x BLOCK_ROWS cells is the same texel in several layers, plane after plane.
// A patch is 4 x 4 blocks, and a tile of 128 x 128 cells is one or more patches, one below another.
// Each tile has a numbered slot, and the slots' patches fill the texture row by row.
//
// A bounded grid has a slot for every tile, in reading order. With SPARSE, a directory tells where
// each slot's tile lies and which slots are around it, and slot 0 stands for all of empty space.

uniform usampler2DArray cells;
uniform int cellsShift;  // The texture is 2^cellsShift patches wide.
uniform usampler2DArray otherCells;
uniform int otherCellsShift;
uniform ivec2 gridSize;  // In cells. The tiles may reach further.
uniform ivec2 tileCount;

const int STRIPS = BLOCK_ROWS / 4;  // Layers in each plane.
const int LAYERS = STRIPS * PLANES;
const int PATCH_SHIFT = 5 - BLOCK_SHIFT;
const ivec2 BLOCKS_PER_TILE = ivec2(4, 4 << PATCH_SHIFT);

ivec2 cornerOfPatch(int index, int shift) {
  return ivec2(index & ((1 << shift) - 1), index >> shift) * 4;
}

// A texture with one texel for each slot keeps 16 slots in a patch.
ivec2 texelOfSlot(int slot, int shift) {
  return cornerOfPatch(slot >> 4, shift) + (ivec2(slot, slot >> 2) & 3);
}

#if SPARSE
// Layer 0: the slots to the west, east, north and south. Layer 1: north-west, north-east,
// south-west and south-east. Layer 2: what cornerOfTile gives.
uniform usampler2DArray directory;
uniform int directoryShift;
uniform ivec2 isBounded;

uvec4 entryOf(int slot, int layer) {
  return texelFetch(directory, ivec3(slot & ((1 << directoryShift) - 1), slot >> directoryShift, layer), 0);
}

// The low words of x and y, then their high words. 2^62 is added to both, so neither is negative.
uvec4 cornerOfTile(int slot) { return entryOf(slot, 2); }

// No edge is ever near on an unbounded axis, so there every tile poses as the middle one of three.
ivec2 tileOf(int slot) { return (ivec2(cornerOfTile(slot).xy >> uint(TILE_SHIFT)) - 1) * isBounded + 1; }

// The slots beside, above or below, and diagonally across. `toward` is -1 or 1 on both axes.
ivec3 slotsToward(int slot, ivec2 toward) {
  uvec4 sides = entryOf(slot, 0);
  uvec4 corners = entryOf(slot, 1);
  uvec2 row = toward.y < 0 ? corners.xy : corners.zw;
  return ivec3(toward.x < 0 ? sides.x : sides.y, toward.y < 0 ? sides.z : sides.w,
               toward.x < 0 ? row.x : row.y);
}
#else
ivec2 tileOf(int slot) {
  int row = int(uint(slot) / uint(tileCount.x));
  return ivec2(slot - row * tileCount.x, row);
}

uvec4 cornerOfTile(int slot) { return uvec4(tileOf(slot) * TILE_SIDE, 0x40000000u, 0x40000000u); }

ivec3 slotsToward(int slot, ivec2 toward) {
  ivec2 tile = tileOf(slot);
  ivec2 next = tile + toward;
  next += tileCount * (ivec2(lessThan(next, ivec2(0))) - ivec2(equal(next, tileCount)));
  return ivec3(tile.y, next.y, next.y) * tileCount.x + ivec3(next.x, tile.x, next.x);
}
#endif

// `block` and `cell` count from the corner of the slot's tile.
ivec2 texelOf(int slot, ivec2 block, int shift) {
  return cornerOfPatch((slot << PATCH_SHIFT) + (block.y >> 2), shift) + (block & 3);
}

// The texel and layer of the first plane that hold a cell.
ivec3 placeOf(int slot, ivec2 cell, int shift) {
  return ivec3(texelOf(slot, cell >> ivec2(5, BLOCK_SHIFT), shift), (cell.y & (BLOCK_ROWS - 1)) >> 2);
}

uvec4 fetchPlane(usampler2DArray source, ivec3 place, int plane) {
  return texelFetch(source, place + ivec3(0, 0, plane * STRIPS), 0);
}

// The lowest `count` bits. A shift by 32 is undefined, so the full word is a case of its own.
uint lowBits(int count) {
  return count >= 32 ? 0xFFFFFFFFu : (1u << uint(clamp(count, 0, 31))) - 1u;
}

// Which cells of the texel whose top-left cell is `corner` are inside the grid.
uvec4 insideMask(ivec2 corner) {
  bvec4 rows = lessThan(uvec4(corner.y + ivec4(0, 1, 2, 3)), uvec4(gridSize.y));
  return uvec4(rows) * lowBits(gridSize.x - corner.x);
}
