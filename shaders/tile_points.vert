// Draws each slot as one pixel, at the square of 2^level cells in which its tile lies. Tiles outside
// the view are dropped here, so the host never goes through them.
#include "atlas.glsl"
#include "counting.glsl"

uniform usampler2D tiles;
uniform int tilesShift;
uniform int givesSlot;    // Otherwise the tile's population and a byte of its hash.
uniform uvec4 firstCell;  // As cornerOfTile gives it.
uniform int level;        // 7 to 62.
uniform ivec2 squares;
uniform ivec2 targetSize;

flat out vec2 value;

void main() {
  uvec4 corner = cornerOfTile(gl_VertexID);
  uvec2 low = corner.xy - firstCell.xy;
  uvec2 high = corner.zw - firstCell.zw - uvec2(lessThan(corner.xy, firstCell.xy));
  uint shift = uint(level & 31);
  uvec2 square = level < 32 ? (low >> shift) | (high << (31u - shift) << 1u) : high >> shift;
  // A tile before the first cell has a negative distance, whose top bit is set.
  uvec2 overflow = high >> (level < 32 ? shift : 31u);
  uvec4 tile = texelFetch(tiles, texelOfSlot(gl_VertexID, tilesShift), 0);
  value = givesSlot != 0 ? vec2(gl_VertexID, 0.0) : vec2(tilePopulation(tile), tile.w >> 24u);
  bool shows = value.x > 0.0 && overflow == uvec2(0u) && all(lessThan(square, uvec2(squares)));
  vec2 position = (vec2(square) + 0.5) / vec2(targetSize) * 2.0 - 1.0;
  gl_Position = shows ? vec4(position, 0.0, 1.0) : vec4(-9.0, -9.0, 9.0, 1.0);
  gl_PointSize = 1.0;
}
