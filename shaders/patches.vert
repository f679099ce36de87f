#version 330 core
// Draws a list of patches, each as one point of 4 x 4 fragments.

const int IN_ATLAS = 0;  // Each lands on its own place in a state texture.
const int IN_SLOTS = 1;  // They are packed side by side, in the order of the list.
const int COVER = 2;     // No list: one triangle covers the viewport.

layout(location = 0) in int listed;
uniform int placement;
uniform ivec2 targetSize;
uniform int targetShift;    // The target is 2^targetShift patches wide.
uniform int slotsPerPatch;  // Instances, when each layer needs a slot of its own.

flat out int patchIndex;
flat out int slot;

void main() {
  patchIndex = listed;
  slot = gl_VertexID * slotsPerPatch + gl_InstanceID;
  int index = placement == IN_ATLAS ? listed : slot;
  vec2 centre = vec2(index & ((1 << targetShift) - 1), index >> targetShift) * 4.0 + 2.0;
  vec2 position = centre / vec2(targetSize) * 2.0 - 1.0;
  if (placement == COVER) {
    position = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  }
  gl_Position = vec4(position, 0.0, 1.0);
}
