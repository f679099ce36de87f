// Advances one block by one generation, a strip of four rows at a time.
//
// The strips are gone through in a loop, so the circuit stands in the code once, and a driver
// compiles it many times sooner than window.glsl. The loop's length is a uniform, which keeps
// drivers from unrolling it, and its test is at its end, since llvmpipe runs the body once more
// after a test at the top.

#define WORDS uvec4
#include "circuit.glsl"

uniform int strips;

struct Strip {
  Row alive;
  uvec4 state[PLANES];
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

#define ABOVE(part) uvec4(upper.alive.part.w, middle.alive.part.xyz)
#define BELOW(part) uvec4(middle.alive.part.yzw, lower.alive.part.x)

// Call it for each strip in turn. It leaves the strip's present cells in `middle`.
void advanceStrip(int strip, out uvec4 next[PLANES]) {
  bool isLast = strip == STRIPS - 1;
  upper = middle;
  middle = lower;
  lower = loadStrip(4 * strip + 4, isLast ? neighbours[6] : neighbours[3],
                    isLast ? neighbours[7] : neighbours[4], isLast ? neighbours[8] : neighbours[5]);
  next = middle.state;
  applyRule(Row(ABOVE(west), ABOVE(centre), ABOVE(east), ABOVE(sumLow), ABOVE(sumHigh)), middle.alive,
            Row(BELOW(west), BELOW(centre), BELOW(east), BELOW(sumLow), BELOW(sumHigh)), next);
  for (int plane = 0; plane < PLANES; ++plane) next[plane] = clipped(next[plane], ivec2(0, 4 * strip));
}
