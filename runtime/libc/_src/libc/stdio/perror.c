#include "stream.h"
#include <errno.h>
#include <string.h>

void perror(const char *context) {
  const char *message = strerror(errno);
  LOCKED(__libc_writing);
  if (context && *context) fputs(context, stderr), fputs(": ", stderr);
  fputs(message, stderr);
  fputs("\n", stderr);
}
