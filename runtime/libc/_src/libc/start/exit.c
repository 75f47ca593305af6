// The ways to end. All of them flush: how much is buffered is our own choice,
// and must not decide what the user sees.
#include "system.h"
#include <stdlib.h>

bool __libc_in_command;

OPTIONAL(__libc_run_exit_handlers)
OPTIONAL(__libc_flush)

void _Exit(int status) {
  __libc_flush();
  __libc_proc_exit(status);
}
ALIAS(_exit, _Exit);

void exit(int status) {
  __libc_run_exit_handlers();
  _Exit(status);
}

void abort(void) {
  __libc_flush();
  __builtin_trap();
}
