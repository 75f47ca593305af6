/* Files have no modes in WASI. As with a recent wasi-libc, a call of chmod compiles, and fails.
   It links under another name, so that a probe for the symbol still finds none. */
#include_next <sys/stat.h>

#ifdef __cplusplus
extern "C"
#endif
    int(chmod)(const char *, mode_t) __asm__("__irwasm_chmod");
