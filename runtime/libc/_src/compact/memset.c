#include <string.h>

void *memset(void *destination, int byte, size_t n) { return __builtin_memset(destination, byte, n); }
