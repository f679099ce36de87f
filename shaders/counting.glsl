// Counting and hashing cells. GLSL has bitCount and findLSB only from 4.00 on.

// The number of set bits in each byte, summed over the four words.
uint countPerByte(uvec4 words) {
  // Three words are first added bit by bit, which leaves two to count: the ones and the twos.
  uint odd = words.x ^ words.y;
  uvec3 parts = uvec3(odd ^ words.z, words.w, (words.x & words.y) | (odd & words.z));
  parts -= (parts >> 1u) & 0x55555555u;
  parts = (parts & 0x33333333u) + ((parts >> 2u) & 0x33333333u);
  uvec2 nibbles = uvec2(parts.x + parts.y, parts.z << 1u);
  nibbles = (nibbles & 0x0F0F0F0Fu) + ((nibbles >> 4u) & 0x0F0F0F0Fu);
  return nibbles.x + nibbles.y;
}

uint countBits(uvec4 words) { return (countPerByte(words) * 0x01010101u) >> 24u; }

// The number of the lowest set bit, and the number of bits up to the highest.
uint lowestBit(uint word) { return countBits(uvec4(~word & (word - 1u), 0u, 0u, 0u)); }

uint bitWidth(uint word) {
  for (uint shift = 1u; shift < 32u; shift *= 2u) word |= word >> shift;
  return countBits(uvec4(word, 0u, 0u, 0u));
}

// Maps each word one to one, and 0 to 0. With fewer rounds a change in a high bit would have the
// same effect whatever the other bits are, and cells in two places could cancel out.
uvec4 scrambled(uvec4 words) {
  words = (words ^ (words >> 16u)) * uvec4(0x7FEB352Du, 0x9E3779B1u, 0x85EBCA6Bu, 0x2C1B3C6Du);
  words = (words ^ (words >> 15u)) * uvec4(0x846CA68Bu, 0x297A2D39u, 0xC2B2AE35u, 0x27D4EB2Fu);
  return words ^ (words >> 16u);
}

uint sumOf(uvec4 words) { return words.x + words.y + words.z + words.w; }
uint unionOf(uvec4 words) { return words.x | words.y | words.z | words.w; }

// What count_squares.frag tells of 32 x 32 cells, in one texel:
//   x, y: the upper and the lower quarters, left then right: 9 bits of population, 7 of signature
//   z: births and deaths in 11 bits each; the first and last row that hold a cell, in 5 each
//   w: the first and last column; whether the two state textures differ; 21 bits of hash, of which
//      under a rule with marks the first 11 count the dead cells that have one
uvec4 quartersOf(uvec4 square) { return (square.xxyy >> uvec4(0u, 16u, 0u, 16u)) & 0xFFFFu; }
uint squarePopulation(uvec4 square) { return sumOf(quartersOf(square) & 0x1FFu); }

// What count_tiles.frag tells of a tile, in one texel:
//   x: the population, then births, in 16 bits each
//   y: 16 bits of deaths; whether the state textures differ; 15 bits of hash, or the count of marks
//   z: a byte each for the first column, first row, last column and last row that hold a cell
//   w: 32 more bits of hash
uint tilePopulation(uvec4 tile) { return tile.x & 0xFFFFu; }
