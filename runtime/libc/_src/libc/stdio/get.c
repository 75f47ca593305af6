// Unformatted input.
#include "stream.h"
#include "system.h"
#include <string.h>

static u8 *text_start(FILE *stream) {
  static u8 standard[PUSHBACK + BUFFER_SIZE];
  return (stream->allocated ? (u8 *)(stream + 1) : standard) + PUSHBACK;
}

OPTIONAL(__libc_flush)

// An unbuffered stream reads no more than is wanted, and leaves the rest to other readers.
static NOINLINE int refill(FILE *stream, size_t wanted) {
  if (stream->at_end) return EOF;
  __libc_flush(); // a prompt must show before we wait for its answer
  u8 *start = text_start(stream);
  u32 n = stream->unbuffered ? MIN(wanted, BUFFER_SIZE) : BUFFER_SIZE;
  struct part room = {(uintptr_t)start, n};
  if (posix_result(stream->unreadable ? EBADF : __libc_fd_read(stream->fd, &room, 1, &n))) {
    stream->failed = true;
    return EOF;
  }
  stream->next = start, stream->end = start + n;
  stream->at_end = !n;
  return n ? *start : EOF;
}

INLINE int peek(FILE *stream, size_t wanted) {
  return stream->next < stream->end ? *stream->next : refill(stream, wanted);
}

int __libc_peek_input(FILE *stream) { return peek(stream, 1); }

int fgetc(FILE *stream) {
  LOCKED(stream->reading);
  int c = __libc_peek_input(stream);
  if (c != EOF) stream->next++;
  return c;
}
ALIAS(getc, fgetc);
ALIAS(getc_unlocked, fgetc);
ALIAS(fgetc_unlocked, fgetc);

int getchar(void) { return fgetc(stdin); }
ALIAS(getchar_unlocked, getchar);

int ungetc(int c, FILE *stream) {
  LOCKED(stream->reading);
  if (c == EOF || stream->unreadable || stream->next == text_start(stream) - PUSHBACK) return EOF;
  if (!stream->next) stream->next = stream->end = text_start(stream);
  stream->at_end = false;
  return *--stream->next = c;
}

// Reads up to n bytes, and no further than the delimiter, which may be EOF for none.
static size_t read_until(FILE *stream, char *to, size_t n, int delimiter) {
  LOCKED(stream->reading);
  size_t done = 0;
  for (u8 *found = NULL; !found && done < n && peek(stream, delimiter == EOF ? n - done : 1) != EOF;) {
    u8 *from = stream->next;
    size_t part = MIN(n - done, (size_t)(stream->end - from));
    if (delimiter != EOF && (found = memchr(from, delimiter, part))) part = found + 1 - from;
    memcpy(to + done, from, part);
    stream->next += part, done += part;
  }
  return done;
}

size_t fread(void *restrict items, size_t size, size_t count, FILE *restrict stream) {
  return size ? read_until(stream, items, size * count, EOF) / size : 0;
}
ALIAS(fread_unlocked, fread);

char *fgets(char *restrict line, int size, FILE *restrict stream) {
  if (size < 1) return NULL;
  LOCKED(stream->reading);
  size_t n = read_until(stream, line, size - 1, '\n');
  bool complete = n + 1 == (size_t)size || (n && line[n - 1] == '\n');
  if (!complete && !(n && stream->at_end)) return NULL; // an error may have cut the line short
  line[n] = 0;
  return line;
}
ALIAS(fgets_unlocked, fgets);
