// Unformatted output.
#include "stream.h"
#include <string.h>

int fputc(int c, FILE *stream) {
  LOCKED(__libc_writing);
  char byte = c;
  __libc_output(stream, &byte, 1);
  return __libc_end_output(stream) ? EOF : (u8)c;
}
ALIAS(putc, fputc);
ALIAS(putc_unlocked, fputc);
ALIAS(fputc_unlocked, fputc);

int putchar(int c) { return fputc(c, stdout); }
ALIAS(putchar_unlocked, putchar);

int fputs(const char *restrict text, FILE *restrict stream) {
  LOCKED(__libc_writing);
  __libc_output(stream, text, strlen(text));
  return __libc_end_output(stream);
}
ALIAS(fputs_unlocked, fputs);

int puts(const char *text) {
  LOCKED(__libc_writing);
  __libc_output(stdout, text, strlen(text));
  __libc_output(stdout, "\n", 1);
  return __libc_end_output(stdout);
}

size_t fwrite(const void *restrict items, size_t size, size_t count, FILE *restrict stream) {
  LOCKED(__libc_writing);
  __libc_output(stream, items, size * count);
  return __libc_end_output(stream) || !size ? 0 : count;
}
ALIAS(fwrite_unlocked, fwrite);
