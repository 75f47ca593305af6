// What ordinary programs call, and wasi-libc does not define.

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

// There is no shell.
WEAK int system(const char *command) {
  if (!command) return 0;
  errno = ENOSYS;
  return -1;
}

// This is pthread_create. Many programs do not look at its result, so it also tells the user.
WEAK int __irwasm_refuse_thread(void *thread, const void *attributes, void *(*run)(void *), void *argument) {
  static const char message[] = "pthread_create fails: irwasm cc has built this program for one thread\n";
  static int told;
  if (!told) told = write(STDERR_FILENO, message, sizeof message - 1);
  return EAGAIN;
}

// Names are in /tmp if the program may use that, and else in the working directory.
WEAK char *tmpnam(char *name) {
  static char own[L_tmpnam];
  unsigned char random[12];
  if (getentropy(random, sizeof random)) return NULL;
  if (!name) name = own;
  char *next = stpcpy(name, access("/tmp", F_OK) ? "t" : "/tmp/t");
  for (size_t i = 0; i < sizeof random; i++) *next++ = 'a' + random[i] % 26;
  *next = 0;
  return name;
}

WEAK FILE *tmpfile(void) {
  char name[L_tmpnam];
  FILE *file = tmpnam(name) ? fopen(name, "w+x") : NULL;
  if (file) unlink(name);
  return file;
}
