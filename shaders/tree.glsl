// A rule that is a decision tree, looked up cell by cell: the four rows of `around` at once, column by
// column. Columns with nothing near them stay empty.

uniform usampler2D table;
uniform int treeRoot;

uint treeEntry(uint at) { return texelFetch(table, ivec2(at % uint(TABLE_WIDTH), at / uint(TABLE_WIDTH)), 0).x; }

uvec4 treeStep(uvec4 at, int place, uint column) {
  for (int plane = 0; plane < PLANES; ++plane) at += ((around[place * PLANES + plane] >> column) & 1u) << uint(plane);
  return uvec4(treeEntry(at.x), treeEntry(at.y), treeEntry(at.z), treeEntry(at.w));
}

#define TREE_STEP(place) at = treeStep(at, place, column)

void applyTree(out uvec4 next[PLANES]) {
  uvec4 near = uvec4(0u);
  for (int i = 0; i < 9 * PLANES; ++i) near |= around[i];
  for (int plane = 0; plane < PLANES; ++plane) next[plane] = uvec4(0u);
  for (uint left = near.x | near.y | near.z | near.w; left != 0u; left &= left - 1u) {
    // The lowest bit's number. A float holds any power of two exactly.
    uint column = (floatBitsToUint(float(left & ~(left - 1u))) >> 23u) - 127u;
    uvec4 at = uvec4(treeRoot);
    EACH_TREE_INPUT(TREE_STEP)
    for (int plane = 0; plane < PLANES; ++plane) next[plane] |= ((at >> uint(plane)) & 1u) << column;
  }
}
