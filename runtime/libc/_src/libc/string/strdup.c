#include "base.h"
#include <stdlib.h>
#include <string.h>

char *strndup(const char *text, size_t limit) {
  size_t n = strnlen(text, limit);
  char *copy = malloc(n + 1);
  if (!copy) return NULL;
  copy[n] = 0;
  return memcpy(copy, text, n);
}

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }
