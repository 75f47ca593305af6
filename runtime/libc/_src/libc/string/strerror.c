#include <errno.h>
#include <string.h>

// Knows the errors that this library and the standard streams can produce, and
// those that programs most often set themselves.
char *strerror(int error) {
  switch (error) {
  case 0: return "Success";
  case EACCES: return "Permission denied";
  case EAGAIN: return "Resource temporarily unavailable";
  case EBADF: return "Bad file descriptor";
  case EDOM: return "Domain error";
  case EEXIST: return "File exists";
  case EFAULT: return "Bad address";
  case EILSEQ: return "Illegal byte sequence";
  case EINTR: return "Interrupted system call";
  case EINVAL: return "Invalid argument";
  case EIO: return "I/O error";
  case EISDIR: return "Is a directory";
  case ENOENT: return "No such file or directory";
  case ENOMEM: return "Out of memory";
  case ENOSPC: return "No space left on device";
  case ENOSYS: return "Function not implemented";
  case ENOTSUP: return "Not supported";
  case ENOTTY: return "Not a tty";
  case EOVERFLOW: return "Value too large for data type";
  case EPERM: return "Operation not permitted";
  case EPIPE: return "Broken pipe";
  case ERANGE: return "Result not representable";
  }
  return "Unknown error";
}
