// Counting and hashing cells. GLSL has bitCount only from 4.00 on.

// The number of set bits in each byte, summed over the four words.
uint countPerByte(uvec4 words) {
  words -= (words >> 1u) & 0x55555555u;
  words = (words & 0x33333333u) + ((words >> 2u) & 0x33333333u);
  words = (words + (words >> 4u)) & 0x0F0F0F0Fu;
  return words.x + words.y + words.z + words.w;
}

uint countBits(uvec4 words) { return (countPerByte(words) * 0x01010101u) >> 24u; }

// Folds a texel into a running hash. A hash of 0 stays 0 over empty space.
uint hashIn(uint hash, uvec4 words) {
  words *= uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu);
  words ^= words >> uvec4(15u, 13u, 16u, 14u);
  words *= uvec4(0x2C1B3C6Du, 0x297A2D39u, 0x7FEB352Du, 0x846CA68Bu);
  hash = hash * 0x165667B1u + words.x + words.y + words.z + words.w;
  return hash ^ (hash >> 15u);
}
