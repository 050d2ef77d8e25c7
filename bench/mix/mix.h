// What each program of the mix provides. It keeps its data on the stack, so that every thread of a
// tile can run it at once.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { kMixStackBytes = 768 };

// One round, of roughly 20,000 instructions, on data made from `seed`. False if its check fails.
#ifdef __cplusplus
extern "C"
#endif
    bool
    mix_round(uint32_t seed);

// A pseudo-random number below 65,536.
static inline uint32_t mix_random(uint32_t* state) {
  *state = *state * 1664525 + 1013904223;
  return *state >> 16;
}
