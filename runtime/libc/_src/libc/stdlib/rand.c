// Pseudo-random numbers, and real ones from the host.
#include "system.h"
#include <stdlib.h>
#include <unistd.h>

static u64 state;

// A linear congruential generator with Knuth's MMIX multiplier. Seed and output
// are such that the sequence is wasi-libc's: --sysroot does not change results.
void srand(unsigned seed) { state = seed - 1; }

int rand(void) {
  state = state * 6364136223846793005 + 1;
  return state >> 33;
}

ALIAS(srandom, srand);
long random(void) { return rand(); }

int getentropy(void *buffer, size_t size) { return posix_result(__libc_random_get(buffer, size)); }
