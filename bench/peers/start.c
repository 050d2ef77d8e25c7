// Runs one program of the mix for ever on a peer, reporting each round: see peer_memory.sv.
#include "../mix/mix.h"

__asm__(
    ".section .start, \"ax\"\n"
    "li sp, 0x4000\n"
    "j main\n"
    ".previous");

int main(void) {
  volatile uint32_t* const host = (volatile uint32_t*)0x80000000;
  uint32_t seed = *host << 8;
  for (;;) *host = mix_round(mix_random(&seed));
}
