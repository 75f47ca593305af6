#include "word.h"
#include <string.h>

int memcmp(const void *left, const void *right, size_t n) {
  const u8 *a = left, *b = right;
  for (; n >= 8 && WORD(a) == WORD(b); n -= 8) a += 8, b += 8;
  for (; n; n--, a++, b++)
    if (*a != *b) return *a - *b;
  return 0;
}
