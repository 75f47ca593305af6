// Reading from a string or a stream.
#include "scan.h"
#include <ctype.h>

int __libc_peek(struct source *source) {
  if (source->taken == source->limit) return EOF;
  return source->stream ? source->peek_stream(source->stream, false) : *source->next ? *source->next : EOF;
}

void __libc_advance(struct source *source) {
  source->taken++;
  if (source->stream) source->peek_stream(source->stream, true);
  else source->next++;
}

bool __libc_take(struct source *source, char c) {
  int next = __libc_peek(source);
  if ((islower(c) ? next | 32 : next) != c) return false;
  __libc_advance(source);
  return true;
}

bool __libc_take_sign(struct source *source) { return !__libc_take(source, '+') && __libc_take(source, '-'); }

void __libc_skip_spaces(struct source *source) {
  while (isspace(__libc_peek(source))) __libc_advance(source);
}
