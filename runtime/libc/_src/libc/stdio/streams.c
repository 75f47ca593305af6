// The streams and their flags.
#include "stream.h"

FILE *const stdin = &(FILE){.fd = 0};
FILE *const stdout = &(FILE){.fd = 1, .policy = FLUSH_ADAPTIVELY};
FILE *const stderr = &(FILE){.fd = 2, .policy = FLUSH_EACH_CALL};

int fileno(FILE *stream) { return stream->fd; }
int feof(FILE *stream) { return stream->at_end; }
int ferror(FILE *stream) { return stream->failed; }
void clearerr(FILE *stream) { stream->at_end = stream->failed = false; }

// The caller's buffer goes unused, as C allows.
int setvbuf(FILE *restrict stream, char *restrict, int mode, size_t) {
  switch (mode) {
  case _IONBF: stream->policy = FLUSH_EACH_CALL; return 0;
  case _IOLBF: stream->policy = FLUSH_EACH_LINE; return 0;
  case _IOFBF: stream->policy = FLUSH_WHEN_FULL; return 0;
  }
  return -1;
}

void setbuf(FILE *restrict stream, char *restrict buffer) { setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }
void setlinebuf(FILE *stream) { setvbuf(stream, NULL, _IOLBF, 0); }
