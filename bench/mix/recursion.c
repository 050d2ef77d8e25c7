// The queens problem and the towers of Hanoi.
#include "mix.h"

enum { kBoard = 6, kSolutions = 4, kDiscs = 8 };

static int queens(uint32_t free_columns, uint32_t left, uint32_t right) {
  if (free_columns == 0) return 1;
  int solutions = 0;
  for (uint32_t choices = free_columns & ~(left | right); choices != 0; choices &= choices - 1) {
    const uint32_t column = choices & -choices;
    solutions += queens(free_columns ^ column, (left | column) << 1, (right | column) >> 1);
  }
  return solutions;
}

// A peg has a bit for each of its discs. Returns how many moves were legal.
static int hanoi(int discs, uint32_t* from, uint32_t* to, uint32_t* spare) {
  if (discs == 0) return 0;
  const int before = hanoi(discs - 1, from, spare, to);
  const uint32_t disc = *from & -*from;
  const bool legal = (*to & (disc - 1)) == 0;
  *from ^= disc;
  *to |= disc;
  return before + legal + hanoi(discs - 1, spare, to, from);
}

bool mix_round(uint32_t seed) {
  const uint32_t tower = (1 << kDiscs) - 1;
  uint32_t pegs[3] = {0};
  uint32_t* from = &pegs[seed % 3];
  uint32_t* to = &pegs[(seed % 3 + 1) % 3];
  *from = tower;
  return hanoi(kDiscs, from, to, &pegs[(seed % 3 + 2) % 3]) == (int)tower && *to == tower &&
         queens(((1 << kBoard) - 1) << seed % 8, 0, 0) == kSolutions;
}
