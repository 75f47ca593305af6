// Formatted output to a stream. LLVM renames calls that pass no float to
// iprintf, and those that pass no long double to __small_printf.
#include "format.h"
#include "stream.h"

static void write_stream(struct sink *sink, const char *text, size_t n) { __libc_output(sink->target, text, n); }

static NOINLINE int print(FILE *stream, const char *format, va_list arguments, float_formatter *format_float) {
  LOCKED(__libc_writing);
  int n = __libc_format(&(struct sink){.write = write_stream, .target = stream}, format, arguments, format_float);
  return __libc_end_output(stream) ? EOF : n;
}

int vfprintf(FILE *restrict stream, const char *restrict format, va_list arguments) {
  return print(stream, format, arguments, __libc_format_float);
}

int vprintf(const char *restrict format, va_list arguments) { return vfprintf(stdout, format, arguments); }

VARIADIC(printf(const char *restrict format, ...), vfprintf(stdout, format, arguments))
VARIADIC(fprintf(FILE *restrict stream, const char *restrict format, ...), vfprintf(stream, format, arguments))
VARIADIC(iprintf(const char *format, ...), print(stdout, format, arguments, NULL))
VARIADIC(fiprintf(FILE *stream, const char *format, ...), print(stream, format, arguments, NULL))
ALIAS(__small_printf, printf);
ALIAS(__small_fprintf, fprintf);
