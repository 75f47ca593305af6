#include "word.h"
#include <string.h>

// Engines leave compiled code for memory.copy, which takes twice as long as a short copy.
void *memmove(void *destination, const void *source, size_t n) {
  if (n > 16) return __builtin_memmove(destination, source, n);
  copy_short(destination, source, n);
  return destination;
}
ALIAS(memcpy, memmove);
ALIAS(__irwasm_memmove, memmove);
