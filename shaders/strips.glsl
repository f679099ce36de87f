// Advances one block by one generation, a strip of four rows at a time.
//
// The strips are gone through in a loop, so the circuit stands in the code once, and a driver
// compiles it many times sooner than window.glsl. The loop's length is a uniform, which keeps
// drivers from unrolling it, and its test is at its end, since llvmpipe runs the body once more
// after a test at the top.

#define WORDS uvec4
#include "circuit.glsl"
#if HAS_MARKS || HAS_TREE
// Every plane of the 3 x 3 cells around each, in reading order.
uvec4 around[9 * PLANES];
#endif
#if HAS_TREE
#include "tree.glsl"
#endif

uniform int strips;

struct Strip {
  Row alive;
  uvec4 state[PLANES];
#if HAS_MARKS || HAS_TREE
  uvec4 west[PLANES];
  uvec4 east[PLANES];
#endif
};

Strip upper;
Strip middle;
Strip lower;
ivec2 blockCorner;

uvec4 clipped(uvec4 words, ivec2 offset) {
#if DEAD_EDGES
  ivec2 corner = blockCorner + offset;
  return corner.x < 0 ? uvec4(0u) : words & insideMask(corner);
#else
  return words;
#endif
}

// `top` is the strip's first row, counted from the block's. The three texels lie side by side.
Strip loadStrip(int top, ivec2 leftTexel, ivec2 texel, ivec2 rightTexel) {
  int layer = (top >> 2) & (STRIPS - 1);
  Strip strip;
  uvec4 left;
  uvec4 centre;
  uvec4 right;
  for (int plane = 0; plane < PLANES; ++plane) {
    strip.state[plane] = clipped(fetchPlane(cells, ivec3(texel, layer), plane), ivec2(0, top));
    uvec4 leftPlane = fetchPlane(cells, ivec3(leftTexel, layer), plane);
    uvec4 rightPlane = fetchPlane(cells, ivec3(rightTexel, layer), plane);
#if HAS_MARKS || HAS_TREE
    strip.west[plane] = (strip.state[plane] << 1u) | (clipped(leftPlane, ivec2(-32, top)) >> 31u);
    strip.east[plane] = (strip.state[plane] >> 1u) | (clipped(rightPlane, ivec2(32, top)) << 31u);
    if (plane > 0) continue;  // With marks, the lowest plane alone says what is alive.
#endif
    left = plane == 0 ? leftPlane : left & ~leftPlane;
    centre = plane == 0 ? strip.state[0] : centre & ~strip.state[plane];
    right = plane == 0 ? rightPlane : right & ~rightPlane;
  }
  strip.alive = rowOf((centre << 1u) | (clipped(left, ivec2(-32, top)) >> 31u), centre,
                      (centre >> 1u) | (clipped(right, ivec2(32, top)) << 31u));
  return strip;
}

void beginStrips() {
  findNeighbours();
  beginGenerations();
  blockCorner = ownCorner();
  middle = loadStrip(-4, neighbours[0], neighbours[1], neighbours[2]);
  lower = loadStrip(0, neighbours[3], neighbours[4], neighbours[5]);
}

#define UP(part) uvec4(upper.part.w, middle.part.xyz)
#define DOWN(part) uvec4(middle.part.yzw, lower.part.x)
#define ABOVE(part) UP(alive.part)
#define BELOW(part) DOWN(alive.part)
#define COLUMN(x, part) around[x * PLANES + plane] = UP(part[plane]); around[(x + 3) * PLANES + plane] = middle.part[plane]; around[(x + 6) * PLANES + plane] = DOWN(part[plane])

// Call it for each strip in turn. It leaves the strip's present cells in `middle`.
void advanceStrip(int strip, out uvec4 next[PLANES]) {
  bool isLast = strip == STRIPS - 1;
  upper = middle;
  middle = lower;
  lower = loadStrip(4 * strip + 4, isLast ? neighbours[6] : neighbours[3],
                    isLast ? neighbours[7] : neighbours[4], isLast ? neighbours[8] : neighbours[5]);
#if HAS_MARKS || HAS_TREE
  for (int plane = 0; plane < PLANES; ++plane) {
    COLUMN(0, west);
    COLUMN(1, state);
    COLUMN(2, east);
  }
#endif
#if HAS_MARKS
  for (int place = 0; place < 9; ++place) walls[place] = around[place * PLANES + 1] & around[place * PLANES + 2];
#endif
#if HAS_TREE
  applyTree(next);
#else
  next = middle.state;
  applyRule(Row(ABOVE(west), ABOVE(centre), ABOVE(east), ABOVE(sumLow), ABOVE(sumHigh)), middle.alive,
            Row(BELOW(west), BELOW(centre), BELOW(east), BELOW(sumLow), BELOW(sumHigh)), next);
#endif
  for (int plane = 0; plane < PLANES; ++plane) next[plane] = clipped(next[plane], ivec2(0, 4 * strip));
}
