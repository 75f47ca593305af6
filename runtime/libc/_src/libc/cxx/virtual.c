// What fills the vtable slots of functions that must never be called.
// The backtrace names the cause, and a message would link the output code.
#include <stdlib.h>

[[noreturn]] void __cxa_pure_virtual(void) { abort(); }
[[noreturn]] void __cxa_deleted_virtual(void) { abort(); }
