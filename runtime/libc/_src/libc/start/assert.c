#include "stream.h"
#include <stdlib.h>

// Writes the line number itself, so that an assertion does not link printf.
[[noreturn]] void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  char text[sizeof "4294967295"], *digits = text + sizeof text;
  unsigned rest = line;
  *--digits = 0;
  do *--digits = '0' + rest % 10;
  while (rest /= 10);
  const char *parts[] = {"Assertion failed: ", condition, " (", file, ": ", function, ": ", digits, ")\n"};
  LOCKED(__libc_writing);
  for (size_t i = 0; i < COUNT(parts); i++) fputs(parts[i], stderr);
  abort();
}
