/* As in sys/stat.h. */
#include_next <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

int(chown)(const char *, uid_t, gid_t) __asm__("__irwasm_chown");
int(fchown)(int, uid_t, gid_t) __asm__("__irwasm_fchown");

#ifdef __cplusplus
}
#endif
