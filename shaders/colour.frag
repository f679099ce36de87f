// Gives each sampled square its colour, and keeps what the colour mode needs of its past.

flat in vec2 brightness;  // The mean density of the squares that show anything, and its presence.
flat in ivec4 levels;     // From here on, the uniforms of colour.vert, which packs them.
flat in ivec4 before;
flat in vec4 time;
flat in ivec2 choices;
flat in vec3 deadColour;
flat in vec3 heat0;
flat in vec3 heat1;
flat in vec3 heat2;
flat in vec3 heat3;

uniform sampler2D samples;        // Density, state and signature.
uniform sampler2DArray previous;  // Layer 0 is what this shader last wrote to results[0].
uniform sampler2D busy;           // What busy_squares.h finds.

uniform vec3 alive;
uniform vec3 born;
uniform vec3 died;
uniform vec3 fading[2];
uniform sampler2D palette;  // A texel for each state.

// First the past: the mode's own value, the density, and the signature at the last even and the
// last odd generation, which is 0 if it is not known. Then the colour.
layout(location = 0) out vec4 results[2];

float presenceOf(float density) {
  float usual = brightness.y;
  return clamp(usual * pow(density / brightness.x, 0.4), 0.6 * usual - 0.18, 1.0);
}

vec3 heatColour(float value) {
  float at = 3.0 * value;
  vec3 from = at < 1.0 ? heat0 : (at < 2.0 ? heat1 : heat2);
  vec3 to = at < 1.0 ? heat1 : (at < 2.0 ? heat2 : heat3);
  return mix(from, to, clamp(at - min(floor(at), 2.0), 0.0, 1.0));
}

// Eight bits would round a slow decay to a halt, so each generation also takes off one step.
float decayed(float value) { return max(value * time.z - time.w, 0.0); }

void main() {
  int level = levels.x;
  int previousLevel = levels.y;
  bool isCells = levels.z != 0;
  int busyIsFor = levels.w;
  int paletteUse = choices.x;
  bool comparesSamples = choices.y != 0;
  float elapsed = time.x;
  bool isOdd = time.y != 0.0;

  ivec2 square = ivec2(gl_FragCoord.xy);
  vec3 now = texelFetch(samples, square, 0).rgb;
  float presence = isCells || now.r == 0.0 ? now.r : presenceOf(max(now.r, 1e-6));

  float value = 0.0;
  // From 1 to 255, since 0 stands for unknown. A GPU's mod(255.0, 255.0) need not be 0.
  float signature = float(int(now.b * 255.0 + 0.5) % 255 + 1) / 255.0;
  vec4 past = vec4(0.0, now.r, 0.0, 0.0);
#if MODE != PLAIN
  // The past is looked up by place, so it stays with its cells when the camera moves.
  ivec2 then = (before.xy + (square << level)) >> previousLevel;
  bool known = all(greaterThanEqual(then, ivec2(0))) && all(lessThan(then, before.zw));
  vec4 stored = texelFetch(previous, ivec3(known ? then : ivec2(0), 0), 0);
  if (known) past = comparesSamples ? stored : vec4(stored.r, past.gba);
#endif
  float sameParity = isOdd ? past.a : past.b;
  // The other parity's signature is dropped after an even step, or it would grow ever older.
  float otherParity = elapsed > 0.0 && mod(elapsed, 2.0) == 0.0 ? 0.0 : (isOdd ? past.b : past.a);

#if MODE == PLAIN
  vec3 colour = mix(deadColour, alive, presence);
#elif MODE == AGE
  value = now.r != past.g ? 0.0 : min(past.r + elapsed / 255.0, 1.0);
  vec3 colour = mix(deadColour, heatColour(1.0 - log2(1.0 + 255.0 * value) / 8.0), presence);
#elif MODE == TRAILS
  value = max(presence, elapsed == 0.0 && now.r != past.g ? 0.0 : decayed(past.r));
  vec3 trail = mix(deadColour, mix(fading[1], fading[0], value * value), 0.8 * min(3.0 * value, 1.0));
  vec3 colour = mix(trail, alive, presence * presence);
#elif MODE == CHANGES
  // 0 is no change, a half is a death and 1 a birth.
  float change = now.r == past.g ? 0.0 : (now.r > past.g ? 1.0 : 0.5);
  value = elapsed > 0.0 ? change : (change == 0.0 ? past.r : 0.0);
  vec3 colour = mix(deadColour, value > 0.75 ? born : alive, presence);
  if (value > 0.25 && value < 0.75) colour = mix(deadColour, died, max(presence, isCells ? 1.0 : 0.5));
#elif MODE == ACTIVITY
  // Comparing with a generation of the same parity lets blinkers count as settled.
  value = sameParity == 0.0 ? past.r : decayed(past.r);
  if (elapsed > 0.0 && sameParity != 0.0 && abs(signature - sameParity) > 0.5 / 255.0) {
    value = mix(value, 1.0, max(isCells ? 0.75 : 0.5, 1.0 - time.z));
  }
  // Only someone who has watched each generation go by is shown the afterglow.
  float afterglow = known && elapsed > 0.0 && elapsed <= 2.0 ? decayed(past.r) : 0.0;
  float foreseen = texelFetch(busy, square, 0).r;
  if (busyIsFor > int(known)) value = max(afterglow, presence > 0.0 ? foreseen : 0.0);
  float warmth = isCells ? value : value * (0.25 + 0.65 * presence);
  vec3 glow = mix(deadColour, heatColour(0.5 * value), 0.16 * value * value);
  vec3 colour = mix(glow, heatColour(warmth), presence == 0.0 ? 0.0 : mix(presence, 1.0, 0.5 * value));
#endif

  vec3 ofState = texelFetch(palette, ivec2(now.g * 255.0 + 0.5, 0), 0).rgb;
  if (paletteUse == FROM_RULE) colour = mix(deadColour, ofState, sqrt(presence));
  if (paletteUse == FADING && now.g * 255.0 > 1.5) colour = ofState;
  results[0] = vec4(value, now.r, isOdd ? vec2(otherParity, signature) : vec2(signature, otherParity));
  results[1] = vec4(colour, 1.0);
}
