// The environment as a list that can change. It stands apart because of its constructor.
#include "system.h"
#include <stdlib.h>
#include <string.h>

char **__libc_environ;
extern ALIAS(environ, __libc_environ);

__attribute__((constructor(10))) static void load(void) { __libc_environment(); }

// A list or an entry that is replaced is never freed, since the program may still point to it.
static int add(char *entry, size_t name_size) {
  static char **own;
  static size_t capacity;
  LOCKED(__libc_variables);
  char ***list = __libc_environment(), **old = __libc_find_variable(entry, name_size);
  if (old) return *old = entry, 0;
  size_t n = 0;
  while (*list && (*list)[n]) n++;
  if (*list != own || n + 2 > capacity) {
    char **larger = malloc(2 * (n + 2) * sizeof *own);
    if (!larger) return -1;
    for (size_t i = 0; i < n; i++) larger[i] = (*list)[i];
    *list = own = larger, capacity = 2 * (n + 2);
  }
  own[n] = entry, own[n + 1] = NULL;
  return 0;
}

static bool is_name(const char *name) { return !posix_result(name && *name && !strchr(name, '=') ? 0 : EINVAL); }

int setenv(const char *name, const char *value, int replace) {
  if (!is_name(name)) return -1;
  LOCKED(__libc_variables);
  if (!replace && __libc_find_variable(name, strlen(name))) return 0;
  char *entry = malloc(strlen(name) + strlen(value) + 2);
  if (!entry) return -1;
  strcpy(stpcpy(stpcpy(entry, name), "="), value);
  return add(entry, strlen(name));
}

int unsetenv(const char *name) {
  if (!is_name(name)) return -1;
  LOCKED(__libc_variables);
  for (char **entry; (entry = __libc_find_variable(name, strlen(name)));)
    while ((entry[0] = entry[1])) entry++;
  return 0;
}

int putenv(char *entry) { return strchr(entry, '=') ? add(entry, strcspn(entry, "=")) : unsetenv(entry); }
