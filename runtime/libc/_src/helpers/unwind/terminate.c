// std::terminate, for programs without libc++abi.
#include "exception.h"
#include <stdlib.h>

terminate_handler __cxa_terminate_handler = abort;

terminate_handler _ZSt13get_terminatev(void) { return __cxa_terminate_handler; }

terminate_handler _ZSt13set_terminatePFvvE(terminate_handler handler) {
  terminate_handler old = __cxa_terminate_handler;
  __cxa_terminate_handler = handler ? handler : abort;
  return old;
}

void terminate(void) {
  __cxa_terminate_handler();
  abort();
}
