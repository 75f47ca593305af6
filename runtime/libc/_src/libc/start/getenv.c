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

// This is environ. Its address is null unless something else has linked it.
extern __attribute__((weak)) char **__libc_environ;
SHARED_LOCK(__libc_variables);

char ***__libc_environment(void) {
  static char **own;
  static bool loaded;
  LOCKED(__libc_variables);
  char ***list = &__libc_environ ?: &own;
  if (!loaded) loaded = true, *list = *list ?: load_environment();
  return list;
}

char **__libc_find_variable(const char *name, size_t n) {
  for (char **entry = *__libc_environment(); entry && *entry; entry++)
    if (!strncmp(*entry, name, n) && (*entry)[n] == '=') return entry;
  return NULL;
}

char *getenv(const char *name) {
  LOCKED(__libc_variables);
  size_t n = strlen(name);
  char **entry = n && !strchr(name, '=') ? __libc_find_variable(name, n) : NULL;
  return entry ? *entry + n + 1 : NULL;
}
