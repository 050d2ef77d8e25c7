// Random use of the heap, with every block's contents and alignment checked.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kSlots = 24 };

static uint32_t state = 7;

static uint32_t below(uint32_t limit) {
  state = state * 1664525 + 1013904223;
  return (state >> 8) % limit;
}

static void check(const unsigned char* block, size_t bytes, int fill) {
  for (size_t i = 0; i < bytes; ++i) assert(block[i] == fill);
}

static void moves(void) {
  for (int trial = 0; trial < 60; ++trial) {
    unsigned char bytes[40];
    for (int i = 0; i < 40; ++i) bytes[i] = (unsigned char)i;
    const uint32_t step = trial % 2 == 0 ? 4 : 1;
    const uint32_t to = below(4) * step;
    const uint32_t from = below(4) * step;
    const uint32_t count = below(28);
    memmove(bytes + to, bytes + from, count);
    for (uint32_t i = 0; i < 40; ++i) assert(bytes[i] == (i - to < count ? i - to + from : i));
  }
}

int main(void) {
  unsigned char* blocks[kSlots] = {0};
  size_t sizes[kSlots] = {0};
  size_t total = 0;
  for (int step = 0; step < 600; ++step) {
    const int slot = (int)below(kSlots);
    const size_t size = 1 + below(70);
    const uint32_t kind = below(4);
    check(blocks[slot], sizes[slot], slot);
    if (kind == 0) {
      unsigned char* moved = realloc(blocks[slot], size);
      check(moved, size < sizes[slot] ? size : sizes[slot], slot);
      blocks[slot] = moved;
    } else {
      free(blocks[slot]);
      blocks[slot] = kind == 1   ? malloc(size)
                     : kind == 2 ? calloc(size, 1)
                                 : aligned_alloc(64, 128);
      if (kind == 2) check(blocks[slot], size, 0);
    }
    assert((uintptr_t)blocks[slot] % (kind == 3 ? 64 : 8) == 0);
    memset(blocks[slot], slot, size);
    total += sizes[slot] = size;
  }
  for (int slot = 0; slot < kSlots; ++slot) free(blocks[slot]);
  moves();

  volatile size_t huge = SIZE_MAX - 2;
  void* volatile refused[] = {malloc(huge), calloc(huge / 2, 4)};
  printf("%zu %d %d\n", total, refused[0] == NULL, refused[1] == NULL);
}
