// Substring search. The plain method is fastest on ordinary text but quadratic
// on repetitive text, so a rolling hash takes over when it has wasted too much.
#include "base.h"
#include <string.h>

// A prime modulus: a power of two would collide on Thue-Morse strings.
enum : u32 { MODULUS = 0x7fffffff, BASE = 48271 };

// x is below 2^61.
INLINE u32 reduce(u64 x) {
  u32 folded = (x & MODULUS) + (x >> 31);
  return folded >= MODULUS ? folded - MODULUS : folded;
}

static void *search_by_hash(const u8 *text, size_t size, bool terminated, const u8 *pattern, size_t n) {
  u32 wanted = 0, hash = 0, leaving_weight = 1;
  for (size_t i = 0; i < n; i++) {
    wanted = reduce((u64)wanted * BASE + pattern[i]);
    leaving_weight = reduce((u64)leaving_weight * BASE);
  }
  for (size_t i = 0; i < size && (text[i] || !terminated); i++) {
    u8 leaving = i >= n ? text[i - n] : 0;
    hash = reduce((u64)hash * BASE + text[i] + (u64)leaving * (MODULUS - leaving_weight));
    if (hash == wanted && i + 1 >= n && !memcmp(text + i + 1 - n, pattern, n)) return (void *)(text + i + 1 - n);
  }
  return NULL;
}

// Searches size bytes, or up to a zero byte if the text is terminated.
static void *search(const u8 *text, size_t size, bool terminated, const u8 *pattern, size_t n) {
  enum { HASH_COST = 4 }; // of a byte, in plain comparisons
  if (!n) return (void *)text;
  u64 wasted = 0;
  for (size_t i = 0; size - i >= n && (text[i] || !terminated); i++) {
    if (text[i] != pattern[0]) continue;
    size_t matched = 1;
    while (matched < n && text[i + matched] == pattern[matched]) matched++;
    if (matched == n) return (void *)(text + i);
    if ((wasted += matched) > HASH_COST * ((u64)i + n))
      return search_by_hash(text + i, size - i, terminated, pattern, n);
  }
  return NULL;
}

void *memmem(const void *text, size_t size, const void *pattern, size_t n) {
  return search(text, size, false, pattern, n);
}

char *strstr(const char *text, const char *pattern) {
  return search((const u8 *)text, SIZE_MAX, true, (const u8 *)pattern, strlen(pattern));
}
