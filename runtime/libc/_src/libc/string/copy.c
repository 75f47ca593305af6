#include "base.h"
#include <string.h>

void *mempcpy(void *to, const void *from, size_t n) { return (char *)memcpy(to, from, n) + n; }
void bcopy(const void *from, void *to, size_t n) { memmove(to, from, n); }
void bzero(void *to, size_t n) { memset(to, 0, n); }
ALIAS(explicit_bzero, bzero);

void *memccpy(void *restrict to, const void *restrict from, int c, size_t n) {
  const char *found = memchr(from, c, n);
  void *end = mempcpy(to, from, found ? (size_t)(found + 1 - (const char *)from) : n);
  return found ? end : NULL;
}

char *stpcpy(char *restrict to, const char *restrict from) { return (char *)mempcpy(to, from, strlen(from) + 1) - 1; }

char *strcpy(char *restrict to, const char *restrict from) { return memcpy(to, from, strlen(from) + 1); }

char *stpncpy(char *restrict to, const char *restrict from, size_t size) {
  size_t n = strnlen(from, size);
  return memset(mempcpy(to, from, n), 0, size - n);
}

char *strncpy(char *restrict to, const char *restrict from, size_t size) {
  stpncpy(to, from, size);
  return to;
}

char *strcat(char *restrict to, const char *restrict from) {
  strcpy(to + strlen(to), from);
  return to;
}

char *strncat(char *restrict to, const char *restrict from, size_t limit) {
  *(char *)mempcpy(to + strlen(to), from, strnlen(from, limit)) = 0;
  return to;
}

size_t strlcpy(char *to, const char *from, size_t size) {
  size_t n = strlen(from);
  if (size) *(char *)mempcpy(to, from, MIN(n, size - 1)) = 0;
  return n;
}

size_t strlcat(char *to, const char *from, size_t size) {
  size_t n = strnlen(to, size);
  return n + strlcpy(to + n, from, size - n);
}

size_t strxfrm(char *restrict to, const char *restrict from, size_t size) { return strlcpy(to, from, size); }
