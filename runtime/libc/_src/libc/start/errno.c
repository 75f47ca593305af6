#include <errno.h>

// Without atomics, clang lowers this to plain data.
_Thread_local int errno;

int *__errno_location(void) { return &errno; }
