// Draws part of a list of patches, each as one point of 4 x 4 fragments. A patch lands at its own
// number in the target, or at its position in the list.
#include "fullscreen.glsl"

const int LISTED = 0;       // The attribute gives each patch.
const int CONSECUTIVE = 1;  // A patch's number is its position plus `skipped`.
const int FULLSCREEN = 2;   // The same, but one triangle covers whole rows of the target.

layout(location = 0) in int listed;
uniform int source;
uniform int skipped;
uniform int inListOrder;
uniform ivec2 targetSize;
uniform int targetShift;  // The target is 2^targetShift patches wide.

// Added to a fragment's place in the target, it gives the patch's number and its position.
flat out ivec2 fromPlace;

void main() {
  int number = source == LISTED ? listed : gl_VertexID + skipped;
  int place = inListOrder != 0 ? gl_VertexID : number;
  fromPlace = ivec2(number, gl_VertexID) - place;
  vec2 centre = vec2(place & ((1 << targetShift) - 1), place >> targetShift) * 4.0 + 2.0;
  gl_Position = vec4(centre / vec2(targetSize) * 2.0 - 1.0, 0.0, 1.0);
  if (source == FULLSCREEN) coverViewport();
  gl_PointSize = 4.0;
}
