// The WASI calls that the library makes, and the state of the process.
#pragma once

#include "lock.h"
#include <errno.h>
#include <time.h>
#include <wasi/api.h>

#define WASI(name) __attribute__((import_module("wasi_snapshot_preview1"), import_name(#name))) __libc_##name

// WASI's addresses and sizes have 32 bits, in the wide build too.
struct part {
  u32 start, size;
};

// Spreads a list of such addresses over the room of as many pointers.
INLINE char **widen_list(char **list, u32 count) {
  while (WIDE && count--) list[count] = (char *)(uintptr_t)((u32 *)list)[count];
  return list;
}

// Each returns zero or the number of an error.
int WASI(args_sizes_get)(u32 *count, u32 *bytes);
int WASI(args_get)(char **list, char *text);
int WASI(environ_sizes_get)(u32 *count, u32 *bytes);
int WASI(environ_get)(char **list, char *text);
int WASI(clock_res_get)(u32 clock, u64 *nanoseconds);
int WASI(clock_time_get)(u32 clock, u64 precision, u64 *nanoseconds);
int WASI(fd_close)(int fd);
int WASI(fd_filestat_set_size)(int fd, u64 size);
int WASI(fd_seek)(int fd, i64 offset, int whence, i64 *position);
int WASI(fd_sync)(int fd);
int WASI(fd_fdstat_get)(int fd, __wasi_fdstat_t *status);
int WASI(fd_read)(int fd, const struct part *parts, u32 count, u32 *done);
int WASI(fd_write)(int fd, const struct part *parts, u32 count, u32 *done);
int WASI(poll_oneoff)(const __wasi_subscription_t *in, __wasi_event_t *out, u32 count, u32 *done);
int WASI(random_get)(void *buffer, u32 size);
[[noreturn]] void WASI(proc_exit)(int status);

// Turns the result of a WASI call into that of a POSIX one.
INLINE int posix_result(int error) {
  if (!error) return 0;
  errno = host_error(error);
  return -1;
}

enum { BILLION = 1000000000 };

INLINE struct timespec to_timespec(u64 nanoseconds) {
  return (struct timespec){nanoseconds / BILLION, nanoseconds % BILLION};
}

INLINE bool is_terminal(int fd) {
  static PER_THREAD __wasi_fdstat_t status;
  return !__libc_fd_fdstat_get(fd, &status) && status.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE &&
         !(status.fs_rights_base & __WASI_RIGHTS_FD_SEEK);
}

// Whether our _start is running, so that an exit is sure to flush the output.
extern bool __libc_in_command;

// Writes the buffered output. Outside stdio, declare it OPTIONAL.
void __libc_flush(void);

// The same without its lock, which a thread that the host has stopped may hold.
#ifdef THREADS
void __libc_flush_alone(void);
#else
#define __libc_flush_alone __libc_flush
#endif

// Runs the atexit handlers, newest first. Declare it OPTIONAL.
void __libc_run_exit_handlers(void);

// Returns memory that is never freed, without linking the allocator.
void *__libc_reserve(size_t size);

// Returns where the list of the environment is, which is environ in a program that has that.
char ***__libc_environment(void);
extern struct lock __libc_variables; // guards that

// Returns the first entry of the environment for the n bytes of name, or NULL. The caller holds the lock.
char **__libc_find_variable(const char *name, size_t n);
