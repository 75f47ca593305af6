// The only code of the library that needs an engine with exceptions.
// The tag has no parameters: what is thrown travels in memory.
#include "exception.h"

extern PER_THREAD void *__irwasm_exception;

__asm__(".tagtype __irwasm_tag\n.weak __irwasm_tag\n__irwasm_tag:");

void __irwasm_raise(void *exception) {
  __irwasm_exception = exception;
  __asm__ volatile("throw __irwasm_tag" ::: "memory");
  __builtin_unreachable();
}
