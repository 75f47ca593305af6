#include "stream.h"
#include "system.h"
#include <stdlib.h>

void __libc_die(const char *const *message) {
  while (*message) fputs(*message++, stderr);
  abort();
}

// Writes the line number itself, so that an assertion does not link printf.
[[noreturn]] void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  char text[sizeof "4294967295"], *digits = text + sizeof text;
  unsigned rest = line;
  *--digits = 0;
  do *--digits = '0' + rest % 10;
  while (rest /= 10);
  DIE("Assertion failed: ", condition, " (", file, ": ", function, ": ", digits, ")");
}
