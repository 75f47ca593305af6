#include "word.h"
#include <string.h>

void *memmove(void *destination, const void *source, size_t n) {
  u8 *to = destination;
  const u8 *from = source;
  if ((uintptr_t)to - (uintptr_t)from >= n) {
    for (; n > 16; n -= 16, to += 16, from += 16) copy_16(to, from);
  } else {
    for (; n > 16; n -= 16) copy_16(to + n - 16, from + n - 16);
  }
  copy_short(to, from, n);
  return destination;
}
