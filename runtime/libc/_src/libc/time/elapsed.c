// The time since the program started. It stands apart because of its constructor.
#include "system.h"
#include <time.h>

// Nanoseconds, by the host's CLOCKS_PER_SEC. The one 64-bit host with a short long is Windows.
#define TICK (!WIDE ? 1 : LONG_BITS == 32 ? 1000000 : 1000)

static clock_t origin;

static clock_t now(void) {
  u64 nanoseconds;
  return __libc_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1, &nanoseconds) ? -1 : (clock_t)nanoseconds;
}

// It runs before the program's own constructors, whose priorities start at 101.
__attribute__((constructor(10))) static void start_clock(void) { origin = now(); }

clock_t clock(void) { return origin < 0 ? -1 : (now() - origin) / TICK; }
