// The streams and their flags.
#include "stream.h"

// More calls than a person reads the output of, yet only milliseconds of writes.
enum { EAGER_CALLS = 4096 };

FILE *const stdin = &(FILE){.fd = 0};
FILE *const stdout = &(FILE){.fd = 1, .unreadable = true, .eager_calls = EAGER_CALLS};
FILE *const stderr = &(FILE){.fd = 2, .unreadable = true};

int fileno(FILE *stream) { return stream->fd; }
int feof(FILE *stream) { return stream->at_end; }
int ferror(FILE *stream) { return stream->failed || stream->lost; }

void clearerr(FILE *stream) {
  LOCKED(stream->reading);
  stream->at_end = stream->failed = stream->lost = false;
}

// The caller's buffer goes unused, as C allows.
int setvbuf(FILE *restrict stream, char *restrict, int mode, size_t) {
  if (mode != _IONBF && mode != _IOLBF && mode != _IOFBF) return -1;
  LOCKED(stream->reading);
  LOCKED(__libc_writing);
  stream->holding = mode == _IONBF ? HOLD_NEVER : HOLD_ALWAYS;
  stream->unbuffered = mode == _IONBF;
  stream->flushes_lines = mode == _IOLBF;
  stream->eager_calls = 0;
  return 0;
}

void setbuf(FILE *restrict stream, char *restrict buffer) { setvbuf(stream, NULL, buffer ? _IOFBF : _IONBF, 0); }
void setlinebuf(FILE *stream) { setvbuf(stream, NULL, _IOLBF, 0); }

#ifdef __LP64__
// The names in IR for macOS.
extern ALIAS(__stdinp, stdin);
extern ALIAS(__stdoutp, stdout);
extern ALIAS(__stderrp, stderr);
#endif
