#include "word.h"
#include <string.h>

// Up to here, stores beat memory.fill in wazero and match it in V8.
enum { LONGEST_BY_HAND = 256 };

void *memset(void *destination, int byte, size_t n) {
  if (n > LONGEST_BY_HAND) return __builtin_memset(destination, byte, n);
  fill(destination, byte, n);
  return destination;
}
ALIAS(__irwasm_memset, memset);
