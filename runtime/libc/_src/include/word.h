// Memory eight bytes at a time. Wasm allows any alignment.
#pragma once

#include "base.h"

typedef u64 __attribute__((aligned(1))) loose64;
typedef u32 __attribute__((aligned(1))) loose32;

#define WORD(p) (*(loose64 *)(p))
#define HALF_WORD(p) (*(loose32 *)(p))

INLINE u64 repeat_byte(u8 byte) { return byte * 0x0101010101010101ull; }

// Sets the top bit of the lowest zero byte, and of no byte below it.
INLINE u64 mark_zero_byte(u64 word) { return (word - repeat_byte(1)) & ~word & repeat_byte(0x80); }

// Copies up to 16 bytes, which may overlap: it loads them all before it stores.
INLINE void copy_short(u8 *to, const u8 *from, size_t n) {
  if (n >= 8) {
    u64 head = WORD(from), tail = WORD(from + n - 8);
    WORD(to) = head, WORD(to + n - 8) = tail;
  } else if (n >= 4) {
    u32 head = HALF_WORD(from), tail = HALF_WORD(from + n - 4);
    HALF_WORD(to) = head, HALF_WORD(to + n - 4) = tail;
  } else if (n) {
    u8 head = from[0], middle = from[n / 2], tail = from[n - 1];
    to[0] = head, to[n / 2] = middle, to[n - 1] = tail;
  }
}

// Copies 16 bytes likewise. The higher word goes first, so that an engine with
// explicit bounds checks needs one for both.
INLINE void copy_16(u8 *to, const u8 *from) {
  u64 high = ((const loose64 *)from)[1], low = WORD(from);
  ((loose64 *)to)[1] = high, WORD(to) = low;
}

// Sets n bytes, four words at a time.
INLINE void fill(u8 *to, u8 byte, size_t n) {
  u64 word = repeat_byte(byte);
  if (n < 8) {
    while (n) to[--n] = byte;
    return;
  }
  WORD(to + n - 8) = word; // whatever the loops leave over
  for (; n >= 32; n -= 32, to += 32) {
    loose64 *words = (loose64 *)to;
    words[3] = word, words[2] = word, words[1] = word, words[0] = word;
  }
  for (; n >= 8; n -= 8, to += 8) WORD(to) = word;
}
