// Advances one block by one generation of a range rule, with the same two functions as strips.glsl.
//
// It goes down the block row by row. For each it keeps the total of the column left of the block, and
// how each column's total differs from the one before. A span of equal weights changes those
// differences only at its two ends, so its width costs nothing but a count of bits.

#define WORDS uvec4

uniform int strips;
uniform int range;
uniform int emptyTotal;
uniform ivec2 birthLimits;  // The least total, and how many more there are.
uniform ivec2 survivalLimits;

#if !IS_SQUARE || HAS_LISTS
// Two texels for each span of the counting plan's first list, and then of its second. From `fatesAt`,
// for even and for odd generations, two bits for each total: birth, and survival.
uniform usampler2D table;
uint tableEntry(int at) { return texelFetch(table, ivec2(uint(at) % uint(TABLE_WIDTH), uint(at) / uint(TABLE_WIDTH)), 0).x; }
#endif
#if !IS_SQUARE
uniform ivec2 spanCounts;
uniform int isIncremental;
#endif
#if HAS_LISTS
uniform ivec2 fatesAt;
uniform int firstGenerationIsOdd;
uniform int totalCount;
#endif

// Word k holds the differences of columns k, k + LANE_BITS and so on, each plus HALF.
const uint LANE = 0xFFFFFFFFu >> uint(32 - LANE_BITS);
const uint ONES = 0xFFFFFFFFu / LANE;
const uint HALF = 1u << uint(LANE_BITS - 1);
uint differences[LANE_BITS];
uint totalBefore;

struct Strip {
  uvec4 state[PLANES];
};

Strip middle;
ivec2 blockCorner;
ivec2 cornerInTile;
ivec3 northSlots;
ivec3 levelSlots;
ivec3 southSlots;

// The slot of the tile that holds a cell, which is counted from the corner of the block's own tile.
int slotOf(ivec2 cell) {
#if REACHES_FAR && SPARSE
  // Every tile within reach of a live cell has a slot, so the way there is unbroken.
  ivec2 left = cell >> TILE_SHIFT;
  int slot = ownSlot();
#define HOP { ivec3 near = slotsToward(slot, ivec2(left.x < 0 ? -1 : 1, left.y < 0 ? -1 : 1)); slot = left.y == 0 ? (left.x == 0 ? slot : near.x) : (left.x == 0 ? near.y : near.z); left -= sign(left); }
  HOP HOP HOP HOP
  return left == ivec2(0) ? slot : 0;
#elif REACHES_FAR
  uvec2 tile = uvec2(blockCorner / TILE_SIDE + (cell >> TILE_SHIFT) + 8 * tileCount) % uvec2(tileCount);
  return int(tile.y) * tileCount.x + int(tile.x);
#else
  ivec3 slots = cell.y < 0 ? northSlots : (cell.y >= TILE_SIDE ? southSlots : levelSlots);
  return cell.x < 0 ? slots.x : (cell.x >= TILE_SIDE ? slots.z : slots.y);
#endif
}

// Which output of the rule's COUNTED_CIRCUIT is being read: a term of the total, or last the walls.
int mask = 0;

// The cells of a word that `mask` selects. The word is counted from the block's own, as is its row.
uint liveWord(int word, int row) {
  ivec2 offset = ivec2(32 * word, row);
  ivec2 cell = cornerInTile + offset;
  ivec3 place = placeOf(slotOf(cell), cell & (TILE_SIDE - 1), cellsShift);
  uvec4 state[PLANES];
  for (int plane = 0; plane < PLANES; ++plane) state[plane] = fetchPlane(cells, place, plane);
  uvec4 masks[MASKS];
  COUNTED_CIRCUIT
  uvec4 rows = masks[0];
  for (int i = 1; i < MASKS; ++i) rows = mask == i ? masks[i] : rows;
  uvec2 pair = (row & 2) == 0 ? rows.xy : rows.zw;
  uint bits = (row & 1) == 0 ? pair.x : pair.y;
#if DEAD_EDGES
  ivec2 inGrid = blockCorner + offset;
  bits &= inGrid.x >= 0 && uint(inGrid.y) < uint(gridSize.y) ? lowBits(gridSize.x - inGrid.x) : 0u;
#endif
  return bits;
}

// The 32 bits from `shift` on, which is 0 to 31.
uint bitsFrom(uint low, uint high, int shift) { return (low >> uint(shift)) | (high << 1u << uint(31 - shift)); }

uint bitsIn(uint word) {
  word -= (word >> 1u) & 0x55555555u;
  word = (word & 0x33333333u) + ((word >> 2u) & 0x33333333u);
  return (((word + (word >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u;
}

#define CHANGE_DIFFERENCE(k) differences[k] += weight * (((entering >> uint(k)) & ONES) - ((leaving >> uint(k)) & ONES))
#define CLEAR_DIFFERENCE(k) differences[k] = HALF * ONES

// Only a square's spans are wider than 32. A negative weight wraps round, as all these sums may.
void addSpan(int row, int x, int width, uint weight) {
  int word = (x - 1) >> 5;
  int shift = (x - 1) & 31;
  uint high = liveWord(word + 1, row);
  uint leaving = bitsFrom(liveWord(word, row), high, shift);
  uint window = leaving;
#if IS_SQUARE && IS_WIDE
  do {
    totalBefore += weight * bitsIn(window);
    uint low = high;
    high = liveWord(++word + 1, row);
    window = bitsFrom(low, high, shift);
    width -= 32;
  } while (width > 32);
#endif
  totalBefore += weight * bitsIn(window & lowBits(width));
  uint beyond = bitsFrom(high, liveWord(word + 2, row), shift);
  uint entering = width == 32 ? beyond : bitsFrom(window, beyond, width & 31);
  EACH_LANE_WORD(CHANGE_DIFFERENCE)
}

void clearTotals() {
  EACH_LANE_WORD(CLEAR_DIFFERENCE)
  totalBefore = uint(emptyTotal);
}

// Brings the totals to a row of the block. On a triangular grid they are right only for the cells
// whose x + y is odd if `isOdd` is, and even if not.
void countRow(int row, bool isOdd) {
  int span = 0;
#if IS_SQUARE
  int end = row == 0 ? 2 * range + 1 : 2;
  mask = 0;
  do {
    bool isLeaving = row > 0 && span == 1;
    addSpan(isLeaving ? row - range - 1 : row + range - span, -range, 2 * range + 1, isLeaving ? 0xFFFFFFFFu : 1u);
  } while (++span < end);
#else
  if (isIncremental == 0) clearTotals();
  bool takesSecond = isIncremental != 0 ? row > 0 : isOdd;
  if (takesSecond) span = spanCounts.x;
  int end = takesSecond ? spanCounts.x + spanCounts.y : spanCounts.x;
  do {
    int place = int(tableEntry(2 * span));
    mask = place >> 26;
    addSpan(row + (place & 1023) - 512, ((place >> 10) & 1023) - 512, (place >> 20) & 63, tableEntry(2 * span + 1));
  } while (++span < end);
#endif
}

// Whether a dead cell and a live one live next, as 0 or 1.
uvec2 fatesOf(uint total) {
#if HAS_LISTS
  uint known = min(total, uint(totalCount));
  uint bits = tableEntry((firstGenerationIsOdd != 0 ? fatesAt.y : fatesAt.x) + int(known >> 4u)) >> (2u * (known & 15u));
  return uvec2(bits, bits >> 1u) & 1u;
#else
  return uvec2(lessThanEqual(uvec2(total) - uvec2(birthLimits.x, survivalLimits.x), uvec2(birthLimits.y, survivalLimits.y)));
#endif
}

#define JUDGE(column) total += ((differences[column % LANE_BITS] >> uint(column - column % LANE_BITS)) & LANE) - HALF; fates |= fatesOf(total) << uint(column)

void beginStrips() {
  blockCorner = ownCorner();
  cornerInTile = ownBlock() * ivec2(32, BLOCK_ROWS);
  ivec3 northWest = slotsToward(ownSlot(), ivec2(-1, -1));
  ivec3 southEast = slotsToward(ownSlot(), ivec2(1, 1));
  northSlots = ivec3(northWest.z, northWest.y, slotsToward(ownSlot(), ivec2(1, -1)).z);
  levelSlots = ivec3(northWest.x, ownSlot(), southEast.x);
  southSlots = ivec3(slotsToward(ownSlot(), ivec2(-1, 1)).z, southEast.y, southEast.z);
  clearTotals();
}

// RULE_CIRCUIT reads from `here.centre` whether a cell's total lets it live.
struct Verdict {
  uvec4 centre;
};

// With marks: which of the 3 x 3 cells around each are walls, in reading order.
uvec4 walls[9];

void applyRule(Verdict here, inout uvec4 state[PLANES]) {
  RULE_CIRCUIT
}

// Moves the rows of `walls` up by one, and reads a new lowest row.
void readWalls(int row) {
  mask = MASKS - 1;
  uint own = liveWord(0, row);
  uvec3 beside = uvec3((own << 1u) | (liveWord(-1, row) >> 31u), own, (own >> 1u) | (liveWord(1, row) << 31u));
  for (int i = 0; i < 3; ++i) {
    walls[i] = uvec4(walls[i].yzw, walls[3 + i].w);
    walls[3 + i] = uvec4(walls[3 + i].yzw, walls[6 + i].w);
    walls[6 + i] = uvec4(walls[6 + i].yzw, beside[i]);
  }
}

void advanceStrip(int strip, out uvec4 next[PLANES]) {
  uvec4 born = uvec4(0u);
  uvec4 survives = uvec4(0u);
  // A triangular grid takes two turns for each row, one for each kind of cell.
  int turn = 0;
  do {
    int row = turn >> IS_TRIANGULAR;
    bool isOdd = (turn & IS_TRIANGULAR) != 0;
    countRow(4 * strip + row, isOdd);
    uint total = totalBefore;
    uvec2 fates = uvec2(0u);
    EACH_COLUMN(JUDGE)
    if (isOdd) {
      uint even = 0x55555555u << uint(row & 1);
      born.w = (born.w & even) | (fates.x & ~even);
      survives.w = (survives.w & even) | (fates.y & ~even);
    } else {
      born = uvec4(born.yzw, fates.x);
      survives = uvec4(survives.yzw, fates.y);
    }
    // `strips` is never 0. The test of a uniform keeps drivers from unrolling a loop, here and below.
  } while (++turn < 4 << IS_TRIANGULAR && strips > 0);
#if HAS_MARKS
  for (int i = 0; i < 9; ++i) walls[i] = uvec4(0u);
  for (int row = -1; row < 5 && strips > 0; ++row) readWalls(4 * strip + row);
#endif

  ivec3 place = placeOf(ownSlot(), cornerInTile + ivec2(0, 4 * strip), cellsShift);
  for (int plane = 0; plane < PLANES; ++plane) next[plane] = middle.state[plane] = fetchPlane(cells, place, plane);
  applyRule(Verdict((next[0] & survives) | (~next[0] & born)), next);
#if DEAD_EDGES
  for (int plane = 0; plane < PLANES; ++plane) next[plane] &= insideMask(blockCorner + ivec2(0, 4 * strip));
#endif
}
