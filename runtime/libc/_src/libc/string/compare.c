#include "base.h"
#include <ctype.h>
#include <string.h>

int strcmp(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return (u8)*a - (u8)*b;
}
ALIAS(strcoll, strcmp);

int strncmp(const char *a, const char *b, size_t n) {
  for (; n; n--, a++, b++)
    if (!*a || *a != *b) return (u8)*a - (u8)*b;
  return 0;
}

int strncasecmp(const char *a, const char *b, size_t n) {
  for (; n; n--, a++, b++) {
    int difference = tolower((u8)*a) - tolower((u8)*b);
    if (difference || !*a) return difference;
  }
  return 0;
}

int strcasecmp(const char *a, const char *b) { return strncasecmp(a, b, SIZE_MAX); }
int bcmp(const void *a, const void *b, size_t n) { return memcmp(a, b, n); }
