// Linked only when main takes arguments: otherwise main is itself __main_void.
#include "system.h"

int __main_argc_argv(int argc, char **argv);

int __main_void(void) {
  u32 count, bytes;
  if (__libc_args_sizes_get(&count, &bytes)) __builtin_trap();
  char **list = __libc_reserve((count + 1) * sizeof *list + bytes);
  list[count] = NULL;
  if (__libc_args_get(list, (char *)(list + count + 1))) __builtin_trap();
  return __main_argc_argv(count, widen_list(list, count));
}
