// Gives each sampled square its colour, and keeps what the colour mode needs of its past.

uniform sampler2D samples;        // Density, state and signature.
uniform sampler2DArray previous;  // Layer 0 is what this shader last wrote to results[0].
uniform int isCells;
// These three count in squares of the finer of the two levels.
uniform int level;
uniform int previousLevel;
uniform ivec2 moved;         // From the first square then to the first square now.
uniform ivec2 previousSize;  // Zero if there is no past.
uniform float elapsed;       // Generations since then.
uniform vec2 decay;          // What that leaves of a trail or a glow, as a factor and a step.
uniform int oddGeneration;
uniform int states;
uniform sampler2D exposure;  // One texel, from exposure.frag.
uniform sampler2D busy;      // What busy_squares.h finds.
uniform int busyIsFor;       // No square (0), those with no past (1), or all (2).

uniform vec3 dead;
uniform vec3 alive;
uniform vec3 heat[4];
uniform vec3 born;
uniform vec3 died;
uniform vec3 fading[2];
uniform sampler2D palette;  // A texel for each state.

// First the past: the mode's own value, the density, and the signature at the last even and the
// last odd generation, which is 0 if it is not known. Then the colour.
layout(location = 0) out vec4 results[2];

// A square as dense as the mean of those that show anything is bright. It stays short of full
// brightness only where so much of the view is covered that there is a texture to see.
float presenceOf(float density) {
  if (isCells != 0 || density == 0.0) return density;
  vec2 view = texelFetch(exposure, ivec2(0), 0).rg;
  float mean = clamp(view.r / max(view.g, 1e-6), 1.0 / 255.0, 0.25);
  float usual = mix(1.3, 0.8, smoothstep(0.02, 0.5, view.g));
  return clamp(usual * pow(density / mean, 0.4), 0.6 * usual - 0.18, 1.0);
}

vec3 heatColour(float value) {
  float at = 3.0 * value;
  vec3 from = at < 1.0 ? heat[0] : (at < 2.0 ? heat[1] : heat[2]);
  vec3 to = at < 1.0 ? heat[1] : (at < 2.0 ? heat[2] : heat[3]);
  return mix(from, to, clamp(at - min(floor(at), 2.0), 0.0, 1.0));
}

// Eight bits would round a slow decay to a halt, so each generation also takes off one step.
float decayed(float value) { return max(value * decay.x - decay.y, 0.0); }

void main() {
  ivec2 square = ivec2(gl_FragCoord.xy);
  vec3 now = texelFetch(samples, square, 0).rgb;
  float presence = presenceOf(now.r);

  float value = 0.0;
  float signature = (mod(floor(now.b * 255.0 + 0.5), 255.0) + 1.0) / 255.0;
  vec4 past = vec4(0.0, now.r, 0.0, 0.0);
#if MODE != PLAIN
  // The past is looked up by place, so it stays with its cells when the camera moves.
  ivec2 then = (moved + (square << level)) >> previousLevel;
  bool known = all(greaterThanEqual(then, ivec2(0))) && all(lessThan(then, previousSize));
  vec4 stored = texelFetch(previous, ivec3(known ? then : ivec2(0), 0), 0);
  if (known) past = level == previousLevel ? stored : vec4(stored.r, past.gba);
#endif
  float sameParity = oddGeneration != 0 ? past.a : past.b;
  // A run of even steps would leave it ever older.
  float otherParity = elapsed > 0.0 && mod(elapsed, 2.0) == 0.0 ? 0.0 : (oddGeneration != 0 ? past.b : past.a);

#if MODE == PLAIN
  vec3 colour = mix(dead, alive, presence);
#elif MODE == AGE
  value = now.r != past.g ? 0.0 : min(past.r + elapsed / 255.0, 1.0);
  vec3 colour = mix(dead, heatColour(1.0 - log2(1.0 + 255.0 * value) / 8.0), presence);
#elif MODE == TRAILS
  value = max(presence, elapsed == 0.0 && now.r != past.g ? 0.0 : decayed(past.r));
  vec3 trail = mix(dead, mix(fading[1], fading[0], value * value), 0.8 * min(3.0 * value, 1.0));
  vec3 colour = mix(trail, alive, presence * presence);
#elif MODE == CHANGES
  // 0 is no change, a half is a death and 1 a birth.
  float change = now.r == past.g ? 0.0 : (now.r > past.g ? 1.0 : 0.5);
  value = elapsed > 0.0 ? change : (change == 0.0 ? past.r : 0.0);
  vec3 colour = mix(dead, value > 0.75 ? born : alive, presence);
  if (value > 0.25 && value < 0.75) colour = mix(dead, died, max(presence, isCells != 0 ? 1.0 : 0.5));
#elif MODE == ACTIVITY
  // Comparing with a generation of the same parity lets blinkers count as settled.
  value = sameParity == 0.0 ? past.r : decayed(past.r);
  if (elapsed > 0.0 && sameParity != 0.0 && abs(signature - sameParity) > 0.5 / 255.0) {
    value = mix(value, 1.0, max(isCells != 0 ? 0.75 : 0.5, 1.0 - decay.x));
  }
  if (busyIsFor > int(known)) {
    // Only someone who has watched each generation go by is shown the afterglow.
    value = known && elapsed > 0.0 && elapsed <= 2.0 ? decayed(past.r) : 0.0;
    if (presence > 0.0) value = max(value, texelFetch(busy, square, 0).r);
  }
  float warmth = isCells != 0 ? value : value * (0.25 + 0.65 * presence);
  vec3 glow = mix(dead, heatColour(0.5 * value), 0.16 * value * value);
  vec3 colour = mix(glow, heatColour(warmth), presence == 0.0 ? 0.0 : mix(presence, 1.0, 0.5 * value));
#endif

#if STATE_COLOURS == FROM_RULE
  colour = mix(dead, texelFetch(palette, ivec2(now.g * 255.0 + 0.5, 0), 0).rgb, sqrt(presence));
#elif STATE_COLOURS == FADING
  float state = now.g * 255.0;
  if (state > 1.5) colour = mix(fading[0], fading[1], (state - 2.0) / max(float(states) - 2.5, 1.0));
#endif
  results[0] = vec4(value, now.r, oddGeneration != 0 ? vec2(otherParity, signature) : vec2(signature, otherParity));
  results[1] = vec4(colour, 1.0);
}
