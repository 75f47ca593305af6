#include "system.h"
#include <stdlib.h>
#include <string.h>

static char **load_environment(void) {
  u32 count, bytes;
  if (__libc_environ_sizes_get(&count, &bytes)) return NULL;
  char **list = __libc_reserve((count + 1) * sizeof *list + bytes);
  list[count] = NULL;
  return __libc_environ_get(list, (char *)(list + count + 1)) ? NULL : widen_list(list, count);
}

char *getenv(const char *name) {
  static char **environment;
  if (!environment) environment = load_environment();
  size_t n = strlen(name);
  if (!environment || !n || strchr(name, '=')) return NULL;
  for (char **entry = environment; *entry; entry++)
    if (!strncmp(*entry, name, n) && (*entry)[n] == '=') return *entry + n + 1;
  return NULL;
}
