#include "path.h"
#include <fcntl.h>
#include <string.h>

char __libc_working_directory[LONGEST_PATH];
SHARED_LOCK(__libc_moving);

OPTIONAL(__libc_flush)

// Skips slashes, and components that are one dot.
static const char *significant(const char *path) {
  while (*path == '/' || (*path == '.' && (!path[1] || path[1] == '/'))) path++;
  return path;
}

// Returns what follows the components of prefix in path, or NULL.
static const char *after(const char *prefix, const char *path) {
  for (size_t n; path = significant(path), *(prefix = significant(prefix)); prefix += n, path += n) {
    n = strcspn(prefix, "/");
    if (strncmp(prefix, path, n) || (path[n] && path[n] != '/')) return NULL;
  }
  return path;
}

int __libc_locate(struct place *place, const char *path) {
  __libc_flush();
  LOCKED(__libc_moving);
  const char *start = *path == '/' ? "" : __libc_working_directory;
  if (!*path) return ENOENT;
  if (strlen(start) + strlen(path) >= LONGEST_PATH) return ENAMETOOLONG;
  strcpy(stpcpy(place->text, start), path);
  // The longest prefix wins, and among equals the last.
  place->name = NULL;
  char prefix[LONGEST_PATH];
  for (u32 fd = 3, about[2]; !__libc_fd_prestat_get(fd, about); fd++) {
    if (about[1] >= LONGEST_PATH || __libc_fd_prestat_dir_name(fd, prefix, about[1])) continue;
    prefix[about[1]] = 0;
    const char *rest = after(prefix, place->text);
    if (rest && (!place->name || rest >= place->name)) place->directory = fd, place->name = rest;
  }
  if (!place->name) return ENOENT;
  if (!*place->name) place->name = ".";
  place->size = strlen(place->name);
  return 0;
}

int __libc_inspect(const char *path, bool follow, __wasi_filestat_t *status) {
  struct place at;
  return __libc_locate(&at, path) ?: __libc_path_filestat_get(at.directory, follow, at.name, at.size, status);
}

int __libc_open(const char *path, int flags) {
  enum : u64 {
    TO_READ = __WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_READDIR,
    TO_WRITE = __WASI_RIGHTS_FD_WRITE | __WASI_RIGHTS_FD_DATASYNC | __WASI_RIGHTS_FD_ALLOCATE |
               __WASI_RIGHTS_FD_FILESTAT_SET_SIZE,
  };
  struct place at;
  __wasi_fdstat_t parent;
  if (posix_result(__libc_locate(&at, path) ?: __libc_fd_fdstat_get(at.directory, &parent))) return -1;
  u64 rights = parent.fs_rights_inheriting & ~((flags & O_RDONLY ? 0 : TO_READ) | (flags & O_WRONLY ? 0 : TO_WRITE));
  // The flags of fcntl.h are WASI's own: those of the descriptor, and 12 bits up those of opening.
  int fd, error = __libc_path_open(at.directory, !(flags & O_NOFOLLOW), at.name, at.size, flags >> 12 & 0xfff, rights,
                                   parent.fs_rights_inheriting, flags & 0xfff, &fd);
  return posix_result(error) ?: fd;
}
