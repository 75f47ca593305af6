// Formatted output to a new allocation.
#include "format.h"
#include <stdio.h>
#include <stdlib.h>

int vasprintf(char **text, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int n = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  if (n < 0 || !(*text = malloc(n + 1u))) return -1;
  return vsnprintf(*text, n + 1u, format, arguments);
}

VARIADIC(asprintf(char **text, const char *format, ...), vasprintf(text, format, arguments))
