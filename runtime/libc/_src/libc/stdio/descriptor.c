// The POSIX calls that work on the descriptors a module starts with.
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
