// The entry point of a command.
#include "system.h"

void __wasm_call_ctors(void);
int __main_void(void);

OPTIONAL(__libc_run_exit_handlers)
OPTIONAL(__libc_flush)
#ifdef THREADS
OPTIONAL(__libc_flush_alone)
#endif

__attribute__((export_name("__flush_stdio"))) void __libc_leave_command(void) {
  __libc_in_command = false; // the host may go on to call other exports
  __libc_flush_alone();
}

void _start(void) {
  __libc_in_command = true;
  __wasm_call_ctors();
  int status = __main_void();
  __libc_run_exit_handlers();
#ifdef THREADS
  __libc_in_command = false; // other threads may still be writing
  __libc_flush();
#else
  __libc_leave_command();
#endif
  if (status) __libc_proc_exit(status);
}
