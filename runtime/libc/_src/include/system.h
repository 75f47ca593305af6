// The WASI calls that the library makes, and the state of the process.
#pragma once

#include "base.h"
#include <errno.h>
#include <wasi/api.h>

#define WASI(name) __attribute__((import_module("wasi_snapshot_preview1"), import_name(#name))) __libc_##name

// Each returns zero or an errno value: WASI's numbers are the C library's.
int WASI(args_sizes_get)(size_t *count, size_t *bytes);
int WASI(args_get)(char **list, char *text);
int WASI(environ_sizes_get)(size_t *count, size_t *bytes);
int WASI(environ_get)(char **list, char *text);
int WASI(clock_res_get)(u32 clock, u64 *nanoseconds);
int WASI(clock_time_get)(u32 clock, u64 precision, u64 *nanoseconds);
int WASI(fd_fdstat_get)(int fd, __wasi_fdstat_t *status);
int WASI(fd_read)(int fd, const __wasi_iovec_t *parts, size_t count, size_t *done);
int WASI(fd_write)(int fd, const __wasi_ciovec_t *parts, size_t count, size_t *done);
int WASI(poll_oneoff)(const __wasi_subscription_t *in, __wasi_event_t *out, size_t count, size_t *done);
int WASI(random_get)(void *buffer, size_t size);
[[noreturn]] void WASI(proc_exit)(int status);

// Turns the result of a WASI call into that of a POSIX one.
INLINE int posix_result(int error) {
  if (!error) return 0;
  errno = error;
  return -1;
}

INLINE bool is_terminal(int fd) {
  static __wasi_fdstat_t status;
  return !__libc_fd_fdstat_get(fd, &status) && status.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE &&
         !(status.fs_rights_base & __WASI_RIGHTS_FD_SEEK);
}

// Whether our _start is running, so that an exit is sure to flush the output.
extern bool __libc_in_command;

// Writes the buffered output. Outside stdio, declare it OPTIONAL.
void __libc_flush(void);

// Runs the atexit handlers, newest first. Declare it OPTIONAL.
void __libc_run_exit_handlers(void);

// Returns memory that is never freed, without linking the allocator.
void *__libc_reserve(size_t size);
