// Advances a texel by four generations, for which the 3 x 3 texels around it are just enough. Its
// left and right halves are worked on side by side, each with eight cells on either side.
#define WORDS uvec2
#include "circuit.glsl"
#include "search.glsl"

uniform usampler2DArray cells;

flat in ivec2 slot;
flat in ivec4 drawn;
flat in int status;

layout(location = 0) out uvec4 next[PLANES];

WORDS window[12 * PLANES];

uvec4 fetchBeside(ivec2 offset, int plane) {
  ivec2 place = ivec2(gl_FragCoord.xy) + offset;
  return isInBox(place - slot * kSlotTexels, drawn) ? texelFetch(cells, ivec3(place, plane), 0)
                                                    : uvec4(0u);
}

// Reads four rows of the window. Gives 0 if they are blank.
uint readRows(int first, int plane) {
  int down = first / 4 - 1;
  uvec4 middle = fetchBeside(ivec2(0, down), plane);
  uvec4 left = middle << 8 | fetchBeside(ivec2(-1, down), plane) >> 24;
  uvec4 right = middle >> 8 | fetchBeside(ivec2(1, down), plane) << 24;
  for (int i = 0; i < 4; ++i) window[12 * plane + first + i] = WORDS(left[i], right[i]);
  uvec4 both = left | right;
  return both.x | both.y | both.z | both.w;
}

Row liveRow(int row) {
  WORDS alive = window[row];
  for (int plane = 1; plane < PLANES; ++plane) alive &= ~window[12 * plane + row];
  return rowOf(alive << 1, alive, alive >> 1);
}

// The window shrinks by a row at each end in each generation. Its rows are named one by one,
// so that every index is a constant.
#define ADVANCE_ROW(row) above = here; here = below; below = liveRow(row + 1); for (int p = 0; p < PLANES; ++p) state[p] = window[12 * p + row]; applyRule(above, here, below, state); for (int p = 0; p < PLANES; ++p) window[12 * p + row] = state[p];
#define BEGIN_AT(row) here = liveRow(row - 1); below = liveRow(row);
#define MIDDLE_ROWS ADVANCE_ROW(4) ADVANCE_ROW(5) ADVANCE_ROW(6) ADVANCE_ROW(7)

void advanceWindow() {
  Row above;
  Row here;
  Row below;
  WORDS state[PLANES];
  oddGeneration = WORDS(0u);
  BEGIN_AT(1) ADVANCE_ROW(1) ADVANCE_ROW(2) ADVANCE_ROW(3) MIDDLE_ROWS ADVANCE_ROW(8) ADVANCE_ROW(9) ADVANCE_ROW(10)
  BEGIN_AT(2) ADVANCE_ROW(2) ADVANCE_ROW(3) MIDDLE_ROWS ADVANCE_ROW(8) ADVANCE_ROW(9)
  BEGIN_AT(3) ADVANCE_ROW(3) MIDDLE_ROWS ADVANCE_ROW(8)
  BEGIN_AT(4) MIDDLE_ROWS
}

uint joined(WORDS halves) { return (halves.x >> 8 & 0xFFFFu) | halves.y >> 8 << 16; }

#define READ_PLANE(plane) occupied |= readRows(0, plane) | readRows(4, plane) | readRows(8, plane)
#define WRITE_PLANE(plane) next[plane] = uvec4(joined(window[12 * plane + 4]), joined(window[12 * plane + 5]), joined(window[12 * plane + 6]), joined(window[12 * plane + 7]))

void main() {
  uint occupied = 0u;
  EACH_LAYER(READ_PLANE)
  // A slot waits for a round while a ship is taken away, since there may be another.
  if (occupied != 0u && status == RUNNING) advanceWindow();
  EACH_LAYER(WRITE_PLANE)
}
