// Searches for one byte, or for any of a set.
#include "word.h"
#include <string.h>

void *memchr(const void *bytes, int c, size_t n) {
  const u8 *p = bytes;
  u64 pattern = repeat_byte(c);
  while (n) {
    // Aligned words only: n may reach past the memory if the byte is sure to come first.
    if ((uintptr_t)p % 8 == 0)
      while (n > 8 && !mark_zero_byte(WORD(p) ^ pattern)) p += 8, n -= 8;
    if (*p == (u8)c) return (void *)p;
    p++, n--;
  }
  return NULL;
}

void *memrchr(const void *bytes, int c, size_t n) {
  const u8 *p = bytes;
  while (n--)
    if (p[n] == (u8)c) return (void *)(p + n);
  return NULL;
}

size_t strnlen(const char *text, size_t limit) {
  const char *end = memchr(text, 0, limit);
  return end ? (size_t)(end - text) : limit;
}

char *strchrnul(const char *text, int c) {
  while (*text && *text != (char)c) text++;
  return (char *)text;
}

char *strchr(const char *text, int c) {
  char *found = strchrnul(text, c);
  return *found == (char)c ? found : NULL;
}
ALIAS(index, strchr);

char *strrchr(const char *text, int c) { return memrchr(text, c, strlen(text) + 1); }
ALIAS(rindex, strrchr);

// Measures the prefix whose bytes are all in the set, or all outside it.
static size_t span(const char *text, const char *members, bool inside) {
  u64 set[4] = {!inside}; // the terminator always ends the span
  for (const u8 *p = (const u8 *)members; *p; p++) set[*p / 64] |= 1ull << *p % 64;
  const u8 *p = (const u8 *)text;
  while ((set[*p / 64] >> *p % 64 & 1) == inside) p++;
  return (const char *)p - text;
}

size_t strspn(const char *text, const char *members) { return span(text, members, true); }
size_t strcspn(const char *text, const char *members) { return span(text, members, false); }

char *strpbrk(const char *text, const char *members) {
  text += strcspn(text, members);
  return *text ? (char *)text : NULL;
}
