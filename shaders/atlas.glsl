// Where cells lie in the two state textures.
//
// A texel holds 32 x 4 cells, a row in each channel, with the leftmost cell in bit 0.
// A block of 32 x BLOCK_ROWS cells is the same texel in several layers, plane after plane.
// A patch is 4 x 4 blocks, and a tile of 128 x 128 cells is one or more patches, one below another.
// Patches are numbered tile by tile and fill the texture row by row, whatever shape the grid has.

uniform usampler2DArray cells;
uniform ivec2 gridSize;   // In cells. The tiles may reach further.
uniform ivec2 tileCount;
uniform int atlasShift;   // The texture is 2^atlasShift patches wide.

const int STRIPS = BLOCK_ROWS / 4;  // Layers in each plane.
const int PATCHES_PER_TILE = 32 >> BLOCK_SHIFT;
const int PATCH_SHIFT = 5 - BLOCK_SHIFT;

ivec2 cornerOfPatch(int index, int shift) {
  return ivec2(index & ((1 << shift) - 1), index >> shift) * 4;
}

ivec2 tileAt(int index) {
  int row = int(uint(index) / uint(tileCount.x));
  return ivec2(index - row * tileCount.x, row);
}

// The block that a fragment of the given patch stands for.
ivec2 blockAt(int patchIndex) {
  ivec2 tile = tileAt(patchIndex >> PATCH_SHIFT);
  int patchRow = tile.y * PATCHES_PER_TILE + (patchIndex & (PATCHES_PER_TILE - 1));
  return ivec2(tile.x, patchRow) * 4 + (ivec2(gl_FragCoord.xy) & 3);
}

ivec2 texelOf(ivec2 block) {
  int patchRow = block.y >> 2;
  int tile = (patchRow >> PATCH_SHIFT) * tileCount.x + (block.x >> 2);
  int patchIndex = tile * PATCHES_PER_TILE + (patchRow & (PATCHES_PER_TILE - 1));
  return cornerOfPatch(patchIndex, atlasShift) + (block & 3);
}

// The texel and layer of the first plane that hold a cell.
ivec3 placeOf(ivec2 cell) {
  return ivec3(texelOf(cell >> ivec2(5, BLOCK_SHIFT)), (cell.y & (BLOCK_ROWS - 1)) >> 2);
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
  bvec4 rows = lessThan(corner.y + ivec4(0, 1, 2, 3), ivec4(gridSize.y));
  return uvec4(rows) * lowBits(gridSize.x - corner.x);
}
