#version 330 core
// Reduces 32 x 32 cells to a SquareReport. One patch reports on one tile.
#include "generated"
#include "atlas.glsl"
#include "counting.glsl"

uniform usampler2DArray otherCells;

flat in int patchIndex;  // Here, the tile's number.
layout(location = 0) out uvec4 report;

void main() {
  ivec2 corner = tileAt(patchIndex) * 128 + (ivec2(gl_FragCoord.xy) & 3) * 32;
  uint population = 0u;
  uint births = 0u;
  uint deaths = 0u;
  uvec4 differences = uvec4(0u);
  uvec4 columns = uvec4(0u);
  uvec4 rows = uvec4(0u);
  uint hash = 0u;
  for (int y = 0; y < 32; y += 4) {
    ivec3 place = placeOf(corner + ivec2(0, y));
    uvec4 inside = insideMask(corner + ivec2(0, y));
    uvec4 occupied = uvec4(0u);
    uvec4 otherOccupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; ++plane) {
      uvec4 now = fetchPlane(cells, place, plane) & inside;
      uvec4 other = fetchPlane(otherCells, place, plane) & inside;
      occupied |= now;
      otherOccupied |= other;
      differences |= now ^ other;
      hash = hashIn(hash, now);
    }
    population += countBits(occupied);
    births += countBits(occupied & ~otherOccupied);
    deaths += countBits(otherOccupied & ~occupied);
    columns |= occupied;
    rows |= min(occupied, 1u) << (uint(y) + uvec4(0u, 1u, 2u, 3u));
  }
  uint differs = differences == uvec4(0u) ? 0u : 1u;
  report = uvec4(population | (births << 11u) | (deaths << 22u),
                 (deaths >> 10u) | (differs << 1u) | (hash & ~3u),
                 columns.x | columns.y | columns.z | columns.w, rows.x | rows.y | rows.z | rows.w);
}
