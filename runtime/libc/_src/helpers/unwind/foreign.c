// What llvm.wasm.throw becomes.
#include "exception.h"

[[noreturn]] void __irwasm_throw([[maybe_unused]] int tag, void *payload) { __irwasm_raise(payload); }
