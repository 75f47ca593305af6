// The output buffer. All streams share it, which keeps their text in order.
//
// Nothing runs after a trap, or after a reactor's export returns, so by default
// each call writes its own text. Only a command that has done so many times
// starts to hold text back; start.c lets the host fetch that after a trap.
#include "stream.h"
#include "system.h"

static u8 buffer[BUFFER_SIZE];
static size_t used;
static FILE *owner; // the stream whose text is in the buffer
SHARED_LOCK(__libc_writing);

// Uses no shadow stack, which may have overflowed. All its progress is in memory, so
// that if the host stops the program here and then calls again, each byte appears once.
void __libc_flush_alone(void) {
  static struct part rest;
  static u32 sent, written;
  while (sent += written, written = 0, sent < used) {
    rest = (struct part){(uintptr_t)(buffer + sent), used - sent};
    int error = __libc_fd_write(owner->fd, &rest, 1, &written);
    if (error) errno = host_error(error), owner->lost = true, written = rest.size;
  }
  sent = used = 0;
}

#ifdef THREADS
void __libc_flush(void) {
  LOCKED(__libc_writing);
  __libc_flush_alone();
}
#endif

void __libc_output(FILE *stream, const char *text, size_t n) {
  if (stream != owner) __libc_flush();
  owner = stream;
  int flush_after = stream->flushes_lines ? '\n' : EOF;
  size_t at = used;
  for (; n; n--) {
    u8 c = buffer[at++] = *text++;
    if (at == BUFFER_SIZE || c == flush_after) used = at, at = 0, __libc_flush();
  }
  used = at;
}

int __libc_end_output(FILE *stream) {
  if (stream->eager_calls && !--stream->eager_calls) {
    stream->holding = HOLD_IN_COMMAND;
    stream->flushes_lines = is_terminal(stream->fd);
  }
  if (stream->holding + __libc_in_command < HOLD_ALWAYS) __libc_flush();
  return stream->lost ? EOF : 0;
}

int fflush(FILE *stream) {
  LOCKED(*(stream && stream->settle ? &stream->reading : &__libc_writing)); // settling takes the input away
  __libc_flush();
  if (stream && stream->settle) stream->settle(stream, false);
  if (!stream) stream = owner;
  return stream && stream->lost ? EOF : 0;
}

// The standard streams last as long as the module, so closing one only flushes it.
int fclose(FILE *stream) {
  LOCKED(__libc_writing);
  __libc_flush();
  owner = NULL;
  if (!stream->settle) return stream->lost ? EOF : 0;
  bool unreported = stream->lost && stream->holding;
  return stream->settle(stream, true) || unreported ? EOF : 0;
}
