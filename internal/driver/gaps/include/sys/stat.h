/* Calls of these compile, though files have no modes in WASI.
   They link under other names, so that a probe for the symbol still finds none. */
#include_next <sys/stat.h>

#ifdef __cplusplus
extern "C" {
#endif

int(chmod)(const char *, mode_t) __asm__("__irwasm_chmod");
int(fchmod)(int, mode_t) __asm__("__irwasm_fchmod");

#ifdef __cplusplus
}
#endif
