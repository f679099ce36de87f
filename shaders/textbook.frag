// Life on a torus as tutorials write it: a texel for each cell and nine taps. Only `bench` runs it,
// as the baseline for the real kernel.

uniform sampler2D cells;
uniform ivec2 gridSize;
layout(location = 0) out float next;

float cellAt(int dx, int dy) {
  return texture(cells, fract((gl_FragCoord.xy + vec2(dx, dy)) / vec2(gridSize))).r;
}

void main() {
  float neighbours = cellAt(-1, -1) + cellAt(0, -1) + cellAt(1, -1) + cellAt(-1, 0) + cellAt(1, 0) +
                     cellAt(-1, 1) + cellAt(0, 1) + cellAt(1, 1);
  next = neighbours == 3.0 || (neighbours == 2.0 && cellAt(0, 0) == 1.0) ? 1.0 : 0.0;
}
