// Pseudo-random numbers, and real ones from the host.
#include "system.h"
#include <stdlib.h>
#include <unistd.h>

static u64 rand_state, random_state;
DEFINE_LOCK(states);

INLINE void restart(u64 *state, unsigned seed) {
  LOCKED(states);
  *state = seed - 1;
}

// A linear congruential generator with Knuth's MMIX multiplier. Seed and output
// are such that rand's sequence is wasi-libc's: --sysroot does not change results.
INLINE int advance(u64 *state) {
  LOCKED(states);
  return (*state = *state * 6364136223846793005 + 1) >> 33;
}

void srand(unsigned seed) { restart(&rand_state, seed); }

// The one 64-bit host with a short long is Windows, whose RAND_MAX is 32767.
int rand(void) { return advance(&rand_state) >> (WIDE && LONG_BITS == 32 ? 16 : 0); }

void srandom(unsigned seed) { restart(&random_state, seed); }
long random(void) { return advance(&random_state); }

int getentropy(void *buffer, size_t size) { return posix_result(__libc_random_get(buffer, size)); }
