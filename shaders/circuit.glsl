// The rule, run on WORDS: a vector of unsigned integers with one cell in each bit.

uniform int firstGenerationIsOdd;

WORDS oddGeneration;  // All ones or all zeros.

// Live cells as the circuit takes them.
struct Row {
  WORDS west;
  WORDS centre;
  WORDS east;
  WORDS sumLow;
  WORDS sumHigh;
};

Row rowOf(WORDS west, WORDS centre, WORDS east) {
  WORDS odd = west ^ east;
  return Row(west, centre, east, odd ^ centre, (west & east) | (odd & centre));
}

// With marks: which of the 3 x 3 cells around each are walls, in reading order.
WORDS walls[9];

void applyRule(Row above, Row here, Row below, inout WORDS state[PLANES]) {
  RULE_CIRCUIT
}

void beginGenerations() { oddGeneration = WORDS(firstGenerationIsOdd != 0 ? 0xFFFFFFFFu : 0u); }
