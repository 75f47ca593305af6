// The throwing half of setjmp. The compiler writes the catching half, and fills the jmp_buf.
#include "exception.h"

PER_THREAD struct jump __irwasm_jump;

[[noreturn]] void longjmp(const struct target *buffer, int value) {
  __irwasm_jump.target = *buffer;
  __irwasm_jump.value = value ? value : 1;
  __irwasm_raise(&__irwasm_jump);
}

[[noreturn]] ALIAS(_longjmp, longjmp);
[[noreturn]] ALIAS(siglongjmp, longjmp);
