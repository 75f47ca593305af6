#include "base.h"
#include <string.h>

void *memset(void *destination, int byte, size_t n) { return __builtin_memset(destination, byte, n); }
ALIAS(__irwasm_memset, memset);
