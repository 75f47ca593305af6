// The POSIX calls that work on the descriptors a module starts with.
#include "system.h"
#include <unistd.h>

OPTIONAL(__libc_flush)

ssize_t write(int fd, const void *bytes, size_t n) {
  __libc_flush();
  return posix_result(__libc_fd_write(fd, &(__wasi_ciovec_t){bytes, n}, 1, &n)) ? -1 : (ssize_t)n;
}

ssize_t read(int fd, void *bytes, size_t n) {
  __libc_flush();
  return posix_result(__libc_fd_read(fd, &(__wasi_iovec_t){bytes, n}, 1, &n)) ? -1 : (ssize_t)n;
}

int isatty(int fd) {
  if (is_terminal(fd)) return 1;
  errno = ENOTTY;
  return 0;
}
