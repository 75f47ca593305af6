#include "base.h"

// A constant, so that a protected module needs neither an import nor a
// constructor. The zero byte stops a string copy from writing it back.
uintptr_t __stack_chk_guard = 0xff0a0d00;
