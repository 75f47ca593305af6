#include "lock.h"
#include <string.h>

char *strsep(char **rest, const char *separators) {
  char *token = *rest;
  if (token && (*rest = strpbrk(token, separators))) *(*rest)++ = 0;
  return token;
}

char *strtok_r(char *restrict text, const char *restrict separators, char **restrict rest) {
  if (!text && !(text = *rest)) return NULL;
  text += strspn(text, separators);
  *rest = *text ? text : NULL;
  return strsep(rest, separators);
}

char *strtok(char *restrict text, const char *restrict separators) {
  static PER_THREAD char *rest;
  return strtok_r(text, separators, &rest);
}
