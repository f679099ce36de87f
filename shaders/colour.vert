// Works out what is the same for every square of colour.frag, and hands it the uniforms that it
// reads most. display.vert says why.
#include "fullscreen.glsl"

uniform sampler2D exposure;  // One texel, from exposure.frag.
uniform int isCells;
// `Recolouring` in life/picture/paint/view.h explains the uniforms from here to `busyIsFor`.
uniform int level;
uniform int previousLevel;
uniform ivec2 moved;         // From the first square then to the first square now.
uniform ivec2 previousSize;  // Zero if there is no past.
uniform int comparesSamples;
uniform float elapsed;       // Generations since then.
uniform vec2 decay;          // What that leaves of a trail or a glow, as a factor and a step.
uniform int busyIsFor;       // No square (0), those with no past (1), or all (2).
uniform int oddGeneration;
uniform int stateColours;    // As StateColours numbers them.
uniform vec3 dead;
uniform vec3 heat[4];

flat out vec2 brightness;
flat out ivec4 levels;
flat out ivec4 before;
flat out vec4 time;
flat out ivec2 choices;
flat out vec3 deadColour;
flat out vec3 heat0;
flat out vec3 heat1;
flat out vec3 heat2;
flat out vec3 heat3;

void main() {
  coverViewport();
  // A square as dense as the mean of those that show anything is bright. It stays short of full
  // brightness only where so much of the view is covered that there is a texture to see.
  vec2 view = texelFetch(exposure, ivec2(0), 0).rg;
  brightness = vec2(clamp(view.r / max(view.g, 1e-6), 1.0 / 255.0, 0.25),
                    mix(1.3, 0.8, smoothstep(0.02, 0.5, view.g)));
  levels = ivec4(level, previousLevel, isCells, busyIsFor);
  before = ivec4(moved, previousSize);
  time = vec4(elapsed, oddGeneration, decay);
  choices = ivec2(stateColours, comparesSamples);
  deadColour = dead;
  heat0 = heat[0];
  heat1 = heat[1];
  heat2 = heat[2];
  heat3 = heat[3];
}
