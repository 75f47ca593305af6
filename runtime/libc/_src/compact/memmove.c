#include "base.h"
#include <string.h>

void *memmove(void *destination, const void *source, size_t n) { return __builtin_memmove(destination, source, n); }
ALIAS(memcpy, memmove);
ALIAS(__irwasm_memmove, memmove);
