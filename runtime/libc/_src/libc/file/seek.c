// The position of a stream.
#include "stream.h"
#include "system.h"

OPTIONAL(__libc_flush)

static i64 seek(FILE *stream, i64 offset, int whence) {
  LOCKED(stream->reading);
  LOCKED(__libc_writing);
  bool lost_before = stream->lost;
  __libc_flush();
  if (stream->lost > lost_before) return -1;
  if (whence == SEEK_CUR) offset -= stream->end - stream->next;
  int error = (unsigned)whence > SEEK_END ? EINVAL : __libc_fd_seek(stream->fd, offset, whence, &offset);
  if (posix_result(error == ENOTCAPABLE ? ESPIPE : error)) return -1;
  stream->next = stream->end = NULL, stream->at_end = false;
  return offset;
}

int fseeko(FILE *stream, off_t offset, int whence) { return seek(stream, offset, whence) < 0 ? -1 : 0; }
int fseek(FILE *stream, long offset, int whence) { return seek(stream, offset, whence) < 0 ? -1 : 0; }

void rewind(FILE *stream) {
  LOCKED(stream->reading);
  seek(stream, 0, SEEK_SET), stream->failed = stream->lost = false;
}

static i64 tell(FILE *stream, int bits) {
  LOCKED(stream->reading);
  __libc_flush();
  i64 position;
  int error = __libc_fd_seek(stream->fd, 0, SEEK_CUR, &position);
  if (posix_result(error == ENOTCAPABLE ? ESPIPE : error)) return -1;
  position -= stream->end - stream->next;
  return position >> (bits - 1) > 0 ? posix_result(EOVERFLOW) : position;
}

off_t ftello(FILE *stream) { return tell(stream, 64); }
long ftell(FILE *stream) { return tell(stream, LONG_BITS); }

// Every host's fpos_t has at least eight bytes.
int fgetpos(FILE *restrict stream, fpos_t *restrict at) { return (*(i64 *)at = tell(stream, 64)) < 0 ? -1 : 0; }
int fsetpos(FILE *stream, const fpos_t *at) { return seek(stream, *(const i64 *)at, SEEK_SET) < 0 ? -1 : 0; }

#ifdef __LP64__
#undef fseeko64
#undef ftello64
ALIAS(fseeko64, fseeko);
ALIAS(ftello64, ftello);
#endif
