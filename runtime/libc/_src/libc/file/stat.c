#include "path.h"
#include <sys/stat.h>

OPTIONAL(__libc_flush)

static int convert(int error, const __wasi_filestat_t *from, struct stat *to) {
  static const mode_t kinds[] = {0, S_IFBLK, S_IFCHR, S_IFDIR, S_IFREG, S_IFSOCK, S_IFSOCK, S_IFLNK};
  if (posix_result(error)) return -1;
  *to = (struct stat){.st_dev = from->dev,
                      .st_ino = from->ino,
                      .st_nlink = from->nlink,
                      .st_mode = kinds[from->filetype < COUNT(kinds) ? from->filetype : 0],
                      .st_size = from->size,
                      .st_atim = to_timespec(from->atim),
                      .st_mtim = to_timespec(from->mtim),
                      .st_ctim = to_timespec(from->ctim)};
  return 0;
}

int stat(const char *restrict path, struct stat *restrict result) {
  __wasi_filestat_t status;
  return convert(__libc_inspect(path, true, &status), &status, result);
}

int lstat(const char *restrict path, struct stat *restrict result) {
  __wasi_filestat_t status;
  return convert(__libc_inspect(path, false, &status), &status, result);
}

int fstat(int fd, struct stat *result) {
  __libc_flush();
  __wasi_filestat_t status;
  return convert(__libc_fd_filestat_get(fd, &status), &status, result);
}
