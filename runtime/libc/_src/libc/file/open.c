#include "path.h"
#include <fcntl.h>

// WASI has no permissions, so the mode goes unused.
int open(const char *path, int flags, ...) { return __libc_open(path, flags); }
int creat(const char *path, mode_t) { return __libc_open(path, O_WRONLY | O_CREAT | O_TRUNC); }
