// Passes on what tile_points.vert gives. Blending adds up the tiles that share a pixel.

flat in vec2 value;
layout(location = 0) out vec4 sum;

void main() { sum = vec4(value, 0.0, 0.0); }
