// The output buffer. Both streams share it, which keeps their text in order.
//
// Nothing runs after a trap, or after a reactor's export returns, so by default
// each call writes its own text. Only a command that has done so many times
// starts to hold text back; start.c lets the host fetch that after a trap.
#include "stream.h"
#include "system.h"

enum {
  // Makes the cost of a write small beside that of formatting its text.
  BUFFER_SIZE = 8192,
  // More calls than a person reads the output of, yet only milliseconds of writes.
  EAGER_CALLS = 4096,
};

static char buffer[BUFFER_SIZE];
static size_t used;
static FILE *owner;     // the stream whose text is in the buffer
static bool ends_line;  // whether that text has a newline

// Uses no shadow stack, which may have overflowed.
void __libc_flush(void) {
  static __wasi_ciovec_t rest;
  static size_t written;
  rest = (__wasi_ciovec_t){(u8 *)buffer, used};
  used = 0, ends_line = false;
  while (rest.buf_len) {
    int error = __libc_fd_write(owner->fd, &rest, 1, &written);
    if (error || !written) {
      errno = error ? error : EIO;
      owner->failed = true;
      return;
    }
    rest.buf += written, rest.buf_len -= written;
  }
}

void __libc_output(FILE *stream, const char *text, size_t n) {
  while (n) {
    if (stream != owner || used == BUFFER_SIZE) __libc_flush();
    owner = stream;
    size_t part = MIN(n, BUFFER_SIZE - used);
    char *to = buffer + used;
    bool newline = ends_line;
    used += part, n -= part;
    while (part--) newline |= (*to++ = *text++) == '\n';
    ends_line = newline;
  }
}

int __libc_end_output(FILE *stream) {
  static unsigned calls;
  static u8 adapted = FLUSH_EACH_CALL;
  int policy = stream->policy;
  if (policy == FLUSH_ADAPTIVELY) {
    if (++calls == EAGER_CALLS) adapted = is_terminal(stream->fd) ? FLUSH_EACH_LINE : FLUSH_WHEN_FULL;
    policy = __libc_in_command ? adapted : FLUSH_EACH_CALL;
  }
  if (policy == FLUSH_EACH_CALL || (policy == FLUSH_EACH_LINE && ends_line)) __libc_flush();
  return stream->failed ? EOF : 0;
}

int fflush(FILE *stream) {
  __libc_flush();
  if (!stream) stream = owner;
  return stream && stream->failed ? EOF : 0;
}

// The streams last as long as the module, so closing one only flushes it.
ALIAS(fclose, fflush);
