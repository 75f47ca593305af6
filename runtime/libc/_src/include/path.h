// Paths. WASI has no root: each is relative to one of the directories that the host has opened.
#pragma once

#include "system.h"

enum { LONGEST_PATH = 4096 };

struct place {
  int directory;
  const char *name; // in text
  u32 size;
  char text[LONGEST_PATH];
};
#define AT(place) (place).directory, (place).name, (place).size

int WASI(fd_fdstat_set_flags)(int fd, u32 flags);
int WASI(fd_filestat_get)(int fd, __wasi_filestat_t *status);
int WASI(fd_prestat_get)(int fd, u32 kind_and_size[2]);
int WASI(fd_prestat_dir_name)(int fd, char *name, u32 size);
int WASI(fd_readdir)(int fd, void *entries, u32 size, u64 cookie, u32 *done);
int WASI(path_create_directory)(int directory, const char *name, u32 size);
int WASI(path_filestat_get)(int directory, u32 follow, const char *name, u32 size, __wasi_filestat_t *status);
int WASI(path_open)(int directory, u32 follow, const char *name, u32 size, u32 how, u64 rights, u64 inherited,
                    u32 flags, int *fd);
int WASI(path_remove_directory)(int directory, const char *name, u32 size);
int WASI(path_rename)(int from, const char *old_name, u32 old_size, int to, const char *name, u32 size);
int WASI(path_unlink_file)(int directory, const char *name, u32 size);

// The working directory, without its first slash. It ends in one unless it is empty.
extern char __libc_working_directory[LONGEST_PATH];
extern struct lock __libc_moving; // guards that

// Finds the directory that holds a path, after writing the buffered output. Returns zero or an error.
int __libc_locate(struct place *place, const char *path);

// Does the work of stat. Returns zero or an error.
int __libc_inspect(const char *path, bool follow, __wasi_filestat_t *status);

// Does the work of open, with the flags of WASI's fcntl.h.
int __libc_open(const char *path, int flags);
