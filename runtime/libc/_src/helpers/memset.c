#include "word.h"
#include <string.h>

void *memset(void *destination, int byte, size_t n) {
  u8 *to = destination;
  u64 word = repeat_byte(byte);
  if (n < 8) {
    while (n) to[--n] = byte;
    return destination;
  }
  WORD(to + n - 8) = word; // whatever the loops leave over
  for (; n >= 32; n -= 32, to += 32) {
    loose64 *words = (loose64 *)to;
    words[3] = word, words[2] = word, words[1] = word, words[0] = word;
  }
  for (; n >= 8; n -= 8, to += 8) WORD(to) = word;
  return destination;
}
