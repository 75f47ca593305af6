// Streams on files.
#include "path.h"
#include "stream.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

OPTIONAL(__libc_flush)

// Returns the flags of open, or 0.
static int parse_mode(const char *mode) {
  int flags = (strchr(mode, '+') ? O_RDWR : 0) | (strchr(mode, 'x') ? O_EXCL : 0);
  switch (*mode) {
  case 'r': return (flags & O_RDWR) | O_RDONLY;
  case 'w': return flags | O_WRONLY | O_CREAT | O_TRUNC;
  case 'a': return flags | O_WRONLY | O_CREAT | O_APPEND;
  }
  posix_result(EINVAL);
  return 0;
}

static int settle(FILE *stream, bool close) {
  i64 back = stream->next - stream->end;
  if (back && !__libc_fd_seek(stream->fd, back, SEEK_CUR, &back)) stream->next = stream->end = NULL;
  if (!close) return 0;
  int error = __libc_fd_close(stream->fd);
  if (stream->allocated) free(stream);
  return posix_result(error);
}

static FILE *attach(FILE *stream, int fd, int flags) {
  if ((flags & (O_APPEND | O_RDONLY)) == O_APPEND) __libc_fd_seek(fd, 0, SEEK_END, &(i64){});
  // Writing to a stream that is only for reading fails at once, since nothing is held back.
  FILE fresh = {.fd = fd,
                .holding = flags & O_WRONLY ? HOLD_IN_COMMAND : HOLD_NEVER,
                .unreadable = !(flags & O_RDONLY),
                .allocated = stream->allocated,
                .settle = settle};
  __builtin_memcpy(stream, &fresh, offsetof(FILE, settle) + sizeof fresh.settle); // all but the lock
  return stream;
}

// Opens path if that is not null.
static FILE *new_stream(const char *path, int fd, int flags) {
  FILE *stream = flags ? malloc(sizeof *stream + PUSHBACK + BUFFER_SIZE) : NULL;
  if (!stream || (path && (fd = __libc_open(path, flags)) < 0)) return free(stream), NULL;
  stream->allocated = true;
#ifdef THREADS
  stream->reading = (struct lock){};
#endif
  return attach(stream, fd, flags);
}

FILE *fopen(const char *restrict path, const char *restrict mode) { return new_stream(path, -1, parse_mode(mode)); }

FILE *fdopen(int fd, const char *mode) {
  __wasi_fdstat_t status;
  int flags = parse_mode(mode);
  if (posix_result(__libc_fd_fdstat_get(fd, &status))) return NULL;
  if (flags & O_APPEND && !(status.fs_flags & O_APPEND)) __libc_fd_fdstat_set_flags(fd, status.fs_flags | O_APPEND);
  return new_stream(NULL, fd, flags);
}

// The stream gets another descriptor, since not every host can renumber a standard one.
INLINE bool reopen(const char *path, const char *mode, FILE *stream) {
  LOCKED(stream->reading);
  LOCKED(__libc_writing);
  __libc_flush();
  if (!path) return true; // there is no text mode to leave
  int flags = parse_mode(mode), fd = flags ? __libc_open(path, flags) : -1;
  if (fd < 0) return false;
  if (stream->settle) __libc_fd_close(stream->fd);
  attach(stream, fd, flags);
  return true;
}

FILE *freopen(const char *restrict path, const char *restrict mode, FILE *restrict stream) {
  return reopen(path, mode, stream) ? stream : (fclose(stream), NULL);
}

// Without /tmp, the file goes in the working directory.
char *tmpnam(char *path) {
  static PER_THREAD char own[sizeof "/tmp/t12345678"];
  u8 random[8];
  if (posix_result(__libc_random_get(random, sizeof random))) return NULL;
  path = path ?: own;
  char *end = stpcpy(path, __libc_inspect("/tmp", true, &(__wasi_filestat_t){}) ? "t" : "/tmp/t");
  for (size_t i = 0; i < sizeof random; i++) *end++ = "0123456789abcdefghijklmnopqrstuv"[random[i] % 32];
  *end = 0;
  return path;
}

FILE *tmpfile(void) {
  char path[32];
  FILE *stream = tmpnam(path) ? fopen(path, "w+x") : NULL;
  if (stream) remove(path);
  return stream;
}

#ifdef __LP64__
// The names in IR that was compiled against glibc's headers with _FILE_OFFSET_BITS.
#undef fopen64
#undef freopen64
#undef tmpfile64
ALIAS(fopen64, fopen);
ALIAS(freopen64, freopen);
FILE *tmpfile64(void) __attribute__((alias("tmpfile")));
#endif
