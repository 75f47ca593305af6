#include "word.h"
#include <string.h>

void *memset(void *destination, int byte, size_t n) {
  fill(destination, byte, n);
  return destination;
}
