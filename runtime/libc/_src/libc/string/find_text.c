// Substring search by a rolling hash, which takes linear time on the
// repetitive texts that make the plain method quadratic.
#include "base.h"
#include <string.h>

// A prime modulus: a power of two would collide on Thue-Morse strings.
enum : u32 { MODULUS = 0x7fffffff, BASE = 48271 };

// x is below 2^61.
INLINE u32 reduce(u64 x) {
  u32 folded = (x & MODULUS) + (x >> 31);
  return folded >= MODULUS ? folded - MODULUS : folded;
}

// Searches size bytes, or up to a zero byte if the text is terminated.
static void *search(const u8 *text, size_t size, bool terminated, const u8 *pattern, size_t n) {
  if (!n) return (void *)text;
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

void *memmem(const void *text, size_t size, const void *pattern, size_t n) { return search(text, size, false, pattern, n); }

char *strstr(const char *text, const char *pattern) {
  if (*pattern && !(text = strchr(text, *pattern))) return NULL;
  return search((const u8 *)text, SIZE_MAX, true, (const u8 *)pattern, strlen(pattern));
}
