// Formatted input from a stream.
#include "format.h"
#include "scan.h"
#include "stream.h"

static int peek_stream(FILE *stream, bool consume) {
  return consume ? *stream->next++ : __libc_peek_input(stream);
}

int vfscanf(FILE *restrict stream, const char *restrict format, va_list arguments) {
  LOCKED(stream->reading);
  return __libc_scan(&(struct source){.stream = stream, .peek_stream = peek_stream}, format, arguments);
}

int vscanf(const char *restrict format, va_list arguments) { return vfscanf(stdin, format, arguments); }

VARIADIC(scanf(const char *restrict format, ...), vfscanf(stdin, format, arguments))
VARIADIC(fscanf(FILE *restrict stream, const char *restrict format, ...), vfscanf(stream, format, arguments))

// The names in IR that was compiled against glibc's headers.
ALIAS(__isoc99_scanf, scanf);
ALIAS(__isoc99_fscanf, fscanf);
