#include "word.h"
#include <string.h>

// An aligned word never straddles the end of memory, so it may be read whole.
size_t strlen(const char *text) {
  const char *p = text;
  for (; (uintptr_t)p % 8; p++)
    if (!*p) return p - text;
  u64 mark;
  while (!(mark = mark_zero_byte(WORD(p)))) p += 8;
  return p - text + __builtin_ctzll(mark) / 8;
}
