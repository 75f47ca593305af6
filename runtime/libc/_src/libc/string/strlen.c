#include "word.h"
#include <string.h>

// An aligned word never straddles the end of memory, so it may be read whole.
size_t strlen(const char *text) {
  size_t skipped = (uintptr_t)text % 8;
  const char *p = text - skipped;
  u64 word = WORD(p) | ((1ull << 8 * skipped) - 1), mark;
  while (!(mark = mark_zero_byte(word))) word = WORD(p += 8);
  return p - text + __builtin_ctzll(mark) / 8;
}
