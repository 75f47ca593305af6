#include "word.h"
#include <string.h>

// Subtracts the lowest bytes in which two words differ, and gives 0 if they are equal.
INLINE int first_difference(u64 x, u64 y) {
  u64 shift = __builtin_ctzg(x ^ y, 64) & 56;
  return (u8)(x >> shift) - (u8)(y >> shift);
}

int memcmp(const void *left, const void *right, size_t n) {
  const u8 *a = left, *b = right;
  if (n >= 8) {
    // The last word may overlap bytes that are known to be equal.
    const u8 *last_a = a + n - 8, *last_b = b + n - 8;
    u64 x, y;
    for (;; a += 8, b += 8) {
      if (a >= last_a) {
        x = WORD(last_a), y = WORD(last_b);
        break;
      }
      if ((x = WORD(a)) != (y = WORD(b))) break;
    }
    return first_difference(x, y);
  }
  for (; n; n--, a++, b++) {
    int difference = *a - *b;
    if (difference) return difference;
  }
  return 0;
}
