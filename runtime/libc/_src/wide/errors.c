// The numbers of errors on Linux. Up to 34, macOS and Windows have the same.
#include "base.h"
#include <errno.h>

static const u8 numbers[ENOTCAPABLE + 1] = {
    [EPERM] = 1,     [ENOENT] = 2,   [ESRCH] = 3,   [EINTR] = 4,     [EIO] = 5,        [ENXIO] = 6,
    [E2BIG] = 7,     [ENOEXEC] = 8,  [EBADF] = 9,   [ECHILD] = 10,   [EAGAIN] = 11,    [ENOMEM] = 12,
    [EACCES] = 13,   [EFAULT] = 14,  [EBUSY] = 16,  [EEXIST] = 17,   [EXDEV] = 18,     [ENODEV] = 19,
    [ENOTDIR] = 20,  [EISDIR] = 21,  [EINVAL] = 22, [ENFILE] = 23,   [EMFILE] = 24,    [ENOTTY] = 25,
    [ETXTBSY] = 26,  [EFBIG] = 27,   [ENOSPC] = 28, [ESPIPE] = 29,   [EROFS] = 30,     [EMLINK] = 31,
    [EPIPE] = 32,    [EDOM] = 33,    [ERANGE] = 34, [EDEADLK] = 35,  [ENAMETOOLONG] = 36,
    [ENOLCK] = 37,   [ENOSYS] = 38,  [ELOOP] = 40,  [ENOTEMPTY] = 39, [EOVERFLOW] = 75, [EILSEQ] = 84,
    [ENOTSUP] = 95,  [EDQUOT] = 122, [ETIMEDOUT] = 110,
};

int __libc_host_error(int error) {
  if (error == ENOTCAPABLE) error = EACCES;
  return numbers[(unsigned)error < COUNT(numbers) && (numbers[error] || !error) ? error : EIO];
}

int __libc_wasi_error(int error) {
  for (size_t i = 0; i < COUNT(numbers); i++)
    if (numbers[i] == error) return i;
  return -1;
}

// The names in IR for macOS and for Windows.
int *__error(void) { return &errno; }
ALIAS(_errno, __error);
