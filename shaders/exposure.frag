// Adds up an even spread of the view's samples, for colour.frag to set the exposure by. The first
// pass makes 16 x 16 sums, and the second adds those up.

uniform sampler2D source;
uniform ivec2 sourceSize;
uniform int isFirstPass;

// The density of the squares that hold any cell, and their number, both as shares of all.
layout(location = 0) out vec4 sums;

void main() {
  int taps = isFirstPass != 0 ? 8 : 16;
  vec2 stride = vec2(sourceSize) / (isFirstPass != 0 ? 128.0 : 16.0);
  vec2 sum = vec2(0.0);
  for (int i = 0; i < taps * taps; ++i) {
    vec2 tap = floor(gl_FragCoord.xy) * float(taps) + vec2(i % taps, i / taps) + 0.5;
    vec2 texel = texelFetch(source, ivec2(tap * stride), 0).rg;
    sum += isFirstPass != 0 ? vec2(texel.r, sign(texel.r)) : texel;
  }
  sums = vec4(sum / float(taps * taps), 0.0, 0.0);
}
