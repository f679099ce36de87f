// The last pass of a round, with one fragment for each slot. It writes the slot's SlotReport.
#include "counting.glsl"
#include "search.glsl"

uniform usampler2DArray cells;

layout(location = 0) out uvec4 report[4];

ivec2 slot;
ivec4 drawn;

// The cells of a texel that are not dead.
uvec4 occupiedIn(ivec2 texel) {
  uvec4 bits = uvec4(0u);
  if (!isInBox(texel, drawn)) return bits;
  for (int plane = 0; plane < PLANES; ++plane) {
    bits |= texelFetch(cells, ivec3(slot * kSlotTexels + texel, plane), 0);
  }
  return bits;
}

// 32 cells of a row, from `first` on, which lies less than 32 cells outside the slot.
uint rowFrom(ivec2 first) {
  ivec2 shifted = first + 32;
  ivec2 texel = shifted / kTexelCells - ivec2(1, 8);
  uint shift = uint(shifted.x % 32);
  uint bits = occupiedIn(texel)[shifted.y % 4] >> shift;
  return shift == 0u ? bits : bits | occupiedIn(texel + ivec2(1, 0))[shifted.y % 4] << (32u - shift);
}

// The cells of a texel that lie in the rim.
uint rimOf(ivec2 texel) {
  if (texel.y < SLOT_RIM / 4 || texel.y >= (SLOT_SIDE - SLOT_RIM) / 4) return 0xFFFFFFFFu;
  if (texel.x == 0) return 0xFFFFFFFFu >> uint(32 - SLOT_RIM);
  return texel.x == kSlotTexels.x - 1 ? 0xFFFFFFFFu << uint(32 - SLOT_RIM) : 0u;
}

// Reports the cells near one in the rim. Gives false unless they have empty space all round them.
bool reportLeaver(ivec2 cell) {
  uvec4 upper = uvec4(0u);
  uvec4 lower = uvec4(0u);
  const uint kRun = (2u << uint(2 * LEAVER_REACH)) - 1u;
  const uint kGap = uint(15 - LEAVER_REACH);
  uint strays = 0u;
  for (int down = -15; down <= 15; ++down) {
    uint bits = rowFrom(cell + ivec2(-15, down));
    uint near = abs(down) <= LEAVER_REACH ? bits >> kGap & kRun : 0u;
    strays |= bits ^ near << kGap;
    int row = down + LEAVER_REACH;
    near <<= uint(row & 1) * 16u;
    upper |= uvec4(equal(ivec4(row >> 1), ivec4(0, 1, 2, 3))) * near;
    lower |= uvec4(equal(ivec4(row >> 1), ivec4(4, 5, 6, 7))) * near;
  }
  report[1] = uvec4(cell, 0u, 0u);
  report[2] = upper;
  report[3] = lower;
  return strays == 0u;
}

void main() {
  slot = ivec2(gl_FragCoord.xy);
  Plan plan = planOf(slot);
  drawn = plan.drawn;
  int population = 0;
  ivec4 box = ivec4(SLOT_SIDE, SLOT_SIDE, 0, 0);
  ivec2 inRim = ivec2(-1);
  for (int x = drawn.x; x < drawn.z; ++x) {
    uint columns = 0u;
    for (int y = drawn.y; y < drawn.w; ++y) {
      uvec4 bits = occupiedIn(ivec2(x, y));
      uint across = unionOf(bits);
      if (across == 0u) continue;
      population += int(countBits(bits));
      columns |= across;
      box.yw = ivec2(min(box.y, 4 * y), max(box.w, 4 * y + 4));
      if ((across & rimOf(ivec2(x, y))) != 0u) inRim = ivec2(x, y);
    }
    if (columns == 0u) continue;
    box.xz = ivec2(min(box.x, 32 * x + int(lowestBit(columns))), 32 * x + int(bitWidth(columns)));
  }

  uint status = plan.status == uint(IDLE) ? uint(IDLE) : uint(RUNNING);
  report[1] = uvec4(0u);
  report[2] = uvec4(0u);
  report[3] = uvec4(0u);
  if (inRim.x >= 0) {
    uvec4 bits = occupiedIn(inRim) & rimOf(inRim);
    int row = bits.x != 0u ? 0 : bits.y != 0u ? 1 : bits.z != 0u ? 2 : 3;
    bool isAlone = reportLeaver(inRim * kTexelCells + ivec2(lowestBit(bits[row]), row));
    // A report has no room for the states of a leaver's cells.
    status = isAlone && PLANES == 1 ? uint(LEAVING) : uint(OVERFLOWED);
  }
  uint generation = plan.generation + uint(plan.status == uint(RUNNING) ? ROUND_GENERATIONS : 0);
  report[0] = uvec4(generation << 2 | status, population, box.x | box.z << 16, box.y | box.w << 16);
}
