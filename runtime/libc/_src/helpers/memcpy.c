#include "word.h"
#include <string.h>

void *memcpy(void *restrict destination, const void *restrict source, size_t n) {
  u8 *to = destination;
  const u8 *from = source;
  for (; n > 16; n -= 16, to += 16, from += 16) copy_16(to, from);
  copy_short(to, from, n);
  return destination;
}
