// WASI has no working directory, so a runnable program moves to that of its caller.

#include <stdlib.h>
#include <unistd.h>

// This runs after the constructors of wasi-libc, and before those of the program.
__attribute__((constructor(100))) static void enter_working_directory(void) {
  const char *path = getenv("PWD");
  if (path && chdir(path)) abort(); // or else relative paths would name other files
}

// This object is no reason to link the printing of a long double.
__attribute__((weak)) const char __irwasm_plain_types = 0;
