#include "base.h"
#include <errno.h>
#include <string.h>

// By number, from 0 to ENOTCAPABLE, and then for all others. A table of pointers would be a fifth larger.
static const char messages[] =
    "Success\0" "Argument list too long\0" "Permission denied\0" "Address in use\0" "Address not available\0"
    "Address family not supported by protocol\0" "Resource temporarily unavailable\0" "Operation already in progress\0"
    "Bad file descriptor\0" "Bad message\0" "Resource busy\0" "Operation canceled\0" "No child process\0"
    "Connection aborted\0" "Connection refused\0" "Connection reset by peer\0" "Resource deadlock would occur\0"
    "Destination address required\0" "Domain error\0" "Quota exceeded\0" "File exists\0" "Bad address\0"
    "File too large\0" "Host is unreachable\0" "Identifier removed\0" "Illegal byte sequence\0"
    "Operation in progress\0" "Interrupted system call\0" "Invalid argument\0" "I/O error\0" "Socket is connected\0"
    "Is a directory\0" "Symbolic link loop\0" "No file descriptors available\0" "Too many links\0"
    "Message too large\0" "Multihop attempted\0" "Filename too long\0" "Network is down\0"
    "Connection reset by network\0" "Network unreachable\0" "Too many open files in system\0"
    "No buffer space available\0" "No such device\0" "No such file or directory\0" "Exec format error\0"
    "No locks available\0" "Link has been severed\0" "Out of memory\0" "No message of desired type\0"
    "Protocol not available\0" "No space left on device\0" "Function not implemented\0" "Socket not connected\0"
    "Not a directory\0" "Directory not empty\0" "State not recoverable\0" "Not a socket\0" "Not supported\0"
    "Not a tty\0" "No such device or address\0" "Value too large for data type\0" "Previous owner died\0"
    "Operation not permitted\0" "Broken pipe\0" "Protocol error\0" "Protocol not supported\0"
    "Protocol wrong type for socket\0" "Result not representable\0" "Read-only file system\0" "Invalid seek\0"
    "No such process\0" "Stale file handle\0" "Operation timed out\0" "Text file busy\0" "Cross-device link\0"
    "Capabilities insufficient\0" "Unknown error";

char *strerror(int error) {
  const char *message = messages;
  for (unsigned n = MIN((unsigned)wasi_error(error), ENOTCAPABLE + 1); n; message++) n -= !*message;
  return (char *)message;
}
