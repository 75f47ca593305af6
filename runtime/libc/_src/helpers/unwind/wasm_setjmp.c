// What clang makes of setjmp and longjmp with -mllvm -wasm-enable-sjlj. Its jmp_buf starts as ours does.
#include "exception.h"

void __wasm_setjmp(struct target *buffer, int site, void *frame) { *buffer = (struct target){frame, site}; }

int __wasm_setjmp_test(const struct target *buffer, void *frame) { return buffer->frame == frame ? buffer->site : 0; }

[[noreturn]] void __wasm_longjmp(const struct target *buffer, int value) { longjmp(buffer, value); }

// What the tag __c_longjmp carries the address of.
struct arguments {
  const struct target *buffer;
  int value;
};

// Catching and throwing that tag become calls of these two.
struct arguments *__irwasm_jump_target(void) {
  static PER_THREAD struct arguments arguments;
  arguments = (struct arguments){&__irwasm_jump.target, __irwasm_jump.value};
  return &arguments;
}

[[noreturn]] void __irwasm_jump_to(const struct arguments *arguments) { longjmp(arguments->buffer, arguments->value); }
