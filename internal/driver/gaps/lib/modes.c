// WASI knows no modes or owners, and wasi-libc reports that nobody may read a file. Here each
// is user 0's alone. Asking for just that succeeds, as when a program copies a file with its mode.

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#define WEAK __attribute__((weak))

static int outcome(int error) { return error ? (errno = error, -1) : 0; }

static mode_t mode_of(__wasi_filetype_t type) {
  switch (type) {
  case __WASI_FILETYPE_DIRECTORY: return S_IFDIR | 0700;
  case __WASI_FILETYPE_REGULAR_FILE: return S_IFREG | 0600;
  case __WASI_FILETYPE_SYMBOLIC_LINK: return S_IFLNK | 0600;
  case __WASI_FILETYPE_BLOCK_DEVICE: return S_IFBLK | 0600;
  case __WASI_FILETYPE_CHARACTER_DEVICE: return S_IFCHR | 0600;
  case __WASI_FILETYPE_SOCKET_DGRAM:
  case __WASI_FILETYPE_SOCKET_STREAM: return S_IFSOCK | 0600;
  default: return 0600;
  }
}

static struct timespec time_of(__wasi_timestamp_t t) { return (struct timespec){t / 1000000000, t % 1000000000}; }

static int describe(int error, const __wasi_filestat_t *file, struct stat *status) {
  if (!error)
    *status = (struct stat){
        .st_dev = file->dev, .st_ino = file->ino, .st_nlink = file->nlink, .st_size = file->size,
        .st_mode = mode_of(file->filetype),
        .st_atim = time_of(file->atim), .st_mtim = time_of(file->mtim), .st_ctim = time_of(file->ctim)};
  return outcome(error);
}

WEAK int fstat(int fd, struct stat *status) {
  __wasi_filestat_t file;
  return describe(__wasi_fd_filestat_get(fd, &file), &file, status);
}

// wasi-libc's stat, lstat and fstatat come here.
WEAK int __wasilibc_nocwd_fstatat(int fd, const char *path, struct stat *status, int flags) {
  __wasi_filestat_t file;
  __wasi_lookupflags_t lookup = flags & AT_SYMLINK_NOFOLLOW ? 0 : __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW;
  return describe(__wasi_path_filestat_get(fd, lookup, path, &file), &file, status);
}

static int keep_mode(const struct stat *status, mode_t mode) {
  return outcome((status->st_mode ^ mode) & 07777 ? ENOSYS : 0);
}

static int keep_owner(uid_t user, gid_t group) {
  return outcome(user && user != (uid_t)-1 || group && group != (gid_t)-1 ? ENOSYS : 0);
}

WEAK int chmod(const char *path, mode_t mode) {
  struct stat status;
  return stat(path, &status) ? -1 : keep_mode(&status, mode);
}

WEAK int fchmod(int fd, mode_t mode) {
  struct stat status;
  return fstat(fd, &status) ? -1 : keep_mode(&status, mode);
}

WEAK int chown(const char *path, uid_t user, gid_t group) {
  struct stat status;
  return stat(path, &status) ? -1 : keep_owner(user, group);
}

WEAK int fchown(int fd, uid_t user, gid_t group) {
  struct stat status;
  return fstat(fd, &status) ? -1 : keep_owner(user, group);
}

// This object is no reason to link the printing of a long double.
__attribute__((weak)) const char __irwasm_plain_types = 0;
