// What standard C says of a system with one locale, no command processor, and no signals.
#include "system.h"
#include <limits.h>
#include <locale.h>
#include <string.h>

char *setlocale(int, const char *name) {
  return !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") ? "C" : NULL;
}

struct lconv *localeconv(void) {
  enum { NONE = CHAR_MAX };
  static const struct lconv conventions = {".", "", "", "", "", "", "", "", "", "", NONE, NONE, NONE, NONE, NONE, NONE,
                                           NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
  return (struct lconv *)&conventions;
}

int system(const char *command) { return command ? posix_result(ENOSYS) : 0; }

typedef void handler(int);

// Nothing sends a signal, so a handler is only remembered.
handler *signal(int number, handler *next) {
  static handler *handlers[65];
  DEFINE_LOCK(swapping);
  LOCKED(swapping);
  if (number <= 0 || number >= (int)COUNT(handlers)) return posix_result(EINVAL), (handler *)-1;
  handler *old = handlers[number];
  handlers[number] = next;
  return old;
}

#ifdef __LP64__
ALIAS(__sysv_signal, signal); // glibc's name in strict standard C
#endif
