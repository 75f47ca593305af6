// std::terminate, for programs without libc++abi.
#include "exception.h"
#include <stdlib.h>

ATOMIC terminate_handler __cxa_terminate_handler = abort;

terminate_handler _ZSt13get_terminatev(void) { return __cxa_terminate_handler; }

terminate_handler _ZSt13set_terminatePFvvE(terminate_handler handler) {
#ifdef THREADS
  return __c11_atomic_exchange(&__cxa_terminate_handler, handler ?: abort, __ATOMIC_SEQ_CST);
#else
  terminate_handler old = __cxa_terminate_handler;
  __cxa_terminate_handler = handler ?: abort;
  return old;
#endif
}

void terminate(void) {
  __cxa_terminate_handler();
  abort();
}
