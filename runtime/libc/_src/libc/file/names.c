// Making, moving and removing names, and the working directory.
#include "path.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int mkdir(const char *path, mode_t) {
  struct place at;
  return posix_result(__libc_locate(&at, path) ?: __libc_path_create_directory(AT(at)));
}

int rmdir(const char *path) {
  struct place at;
  return posix_result(__libc_locate(&at, path) ?: __libc_path_remove_directory(AT(at)));
}

int unlink(const char *path) {
  struct place at;
  return posix_result(__libc_locate(&at, path) ?: __libc_path_unlink_file(AT(at)));
}

// A program in standard C may use the names of POSIX for something else, so this calls none of them.
int remove(const char *path) {
  struct place at;
  int error = __libc_locate(&at, path);
  if (!error && ((error = __libc_path_unlink_file(AT(at))) == EISDIR || error == EPERM)) {
    int as_directory = __libc_path_remove_directory(AT(at));
    error = as_directory == ENOTDIR ? error : as_directory;
  }
  return posix_result(error);
}

int rename(const char *old_path, const char *path) {
  struct place from, to;
  int error = __libc_locate(&from, old_path) ?: __libc_locate(&to, path);
  return posix_result(error ?: __libc_path_rename(AT(from), AT(to)));
}

// WASI has no permissions, so this tells only whether the file exists.
int access(const char *path, int) { return posix_result(__libc_inspect(path, true, &(__wasi_filestat_t){})); }

int chdir(const char *path) {
  __wasi_filestat_t status;
  if (posix_result(__libc_inspect(path, true, &status))) return -1;
  if (status.filetype != __WASI_FILETYPE_DIRECTORY) return posix_result(ENOTDIR);
  LOCKED(__libc_moving);
  char *start = __libc_working_directory;
  size_t at = *path == '/' ? 0 : strlen(start);
  if (at + strlen(path) + 1 >= LONGEST_PATH) return posix_result(ENAMETOOLONG);
  for (size_t n; *path; path += n + (path[n] == '/')) {
    n = strcspn(path, "/");
    if (n == 2 && path[0] == '.' && path[1] == '.') {
      for (at -= at > 0; at && start[at - 1] != '/';) at--;
    } else if (n > (*path == '.')) {
      memcpy(start + at, path, n);
      at += n, start[at++] = '/';
    }
  }
  start[at] = 0;
  return 0;
}

char *getcwd(char *path, size_t size) {
  LOCKED(__libc_moving);
  size_t n = MAX(strlen(__libc_working_directory), 1);
  if (posix_result(path && !size ? EINVAL : size && size <= n ? ERANGE : 0)) return NULL;
  if (!path && !(path = malloc(MAX(size, n + 1)))) return NULL;
  *path = '/', path[n] = 0;
  memcpy(path + 1, __libc_working_directory, n - 1);
  return path;
}
