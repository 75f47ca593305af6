// Formatted output to an array.
#include "format.h"
#include <stdio.h>
#include <string.h>

static void write_array(struct sink *sink, const char *text, size_t n) {
  n = MIN(n, sink->room);
  memcpy(sink->target, text, n);
  sink->target = (char *)sink->target + n;
  sink->room -= n;
}

static NOINLINE int print(char *array, size_t size, const char *format, va_list arguments,
                          float_formatter *format_float) {
  struct sink sink = {.write = write_array, .target = array, .room = size ? size - 1 : 0};
  int n = __libc_format(&sink, format, arguments, format_float);
  if (size) *(char *)sink.target = 0;
  return n;
}

int vsnprintf(char *restrict array, size_t size, const char *restrict format, va_list arguments) {
  return print(array, size, format, arguments, __libc_format_float);
}

int vsprintf(char *restrict array, const char *restrict format, va_list arguments) {
  return vsnprintf(array, SIZE_MAX, format, arguments);
}

VARIADIC(snprintf(char *restrict array, size_t size, const char *restrict format, ...),
         vsnprintf(array, size, format, arguments))
VARIADIC(sprintf(char *restrict array, const char *restrict format, ...), vsprintf(array, format, arguments))
VARIADIC(siprintf(char *array, const char *format, ...), print(array, SIZE_MAX, format, arguments, NULL))
ALIAS(__small_sprintf, sprintf);
