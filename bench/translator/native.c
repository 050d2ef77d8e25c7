// Runs one round of a program of the mix, natively, on one thread.
#include "../mix/mix.h"

int main(void) { return mix_round(1) ? 0 : 1; }
