// The POSIX calls on a descriptor.
#include "system.h"
#include <unistd.h>

OPTIONAL(__libc_flush)

ssize_t write(int fd, const void *bytes, size_t n) {
  __libc_flush();
  u32 done = MIN(n, UINT32_MAX);
  return posix_result(__libc_fd_write(fd, &(struct part){(uintptr_t)bytes, done}, 1, &done)) ? -1 : (ssize_t)done;
}

ssize_t read(int fd, void *bytes, size_t n) {
  __libc_flush();
  u32 done = MIN(n, UINT32_MAX);
  return posix_result(__libc_fd_read(fd, &(struct part){(uintptr_t)bytes, done}, 1, &done)) ? -1 : (ssize_t)done;
}

int isatty(int fd) {
  if (is_terminal(fd)) return 1;
  errno = host_error(ENOTTY);
  return 0;
}

int close(int fd) {
  __libc_flush();
  return posix_result(__libc_fd_close(fd));
}

off_t(lseek)(int fd, off_t offset, int whence) {
  __libc_flush();
  int error = (unsigned)whence > SEEK_END ? EINVAL : __libc_fd_seek(fd, offset, whence, &offset);
  return posix_result(error == ENOTCAPABLE ? ESPIPE : error) ?: offset;
}

int ftruncate(int fd, off_t size) {
  __libc_flush();
  return posix_result(size < 0 ? EINVAL : __libc_fd_filestat_set_size(fd, size));
}

int fsync(int fd) {
  __libc_flush();
  return posix_result(__libc_fd_sync(fd));
}
