// The memory functions, with a size of 64 bits.
#include "base.h"
#include <string.h>

void *memmove(void *to, const void *from, size_t n) { return __builtin_memmove(to, from, n); }
void *memcpy(void *restrict to, const void *restrict from, size_t n) { return __builtin_memmove(to, from, n); }
void *memset(void *to, int c, size_t n) { return __builtin_memset(to, c, n); }

#include "../helpers/memcmp.c"
