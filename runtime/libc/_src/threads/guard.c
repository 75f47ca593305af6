// Guards of static locals, and pthread_once. Compiled code tests the lowest bit of a guard itself.
#include "futex.h"
#include <pthread.h>

enum { FRESH, DONE, RUNNING = 1 << 8 };

int __cxa_guard_acquire(_Atomic int *guard) {
  while (*guard != DONE) {
    if (swap_if(guard, FRESH, RUNNING)) return 1;
    __libc_wait(guard, RUNNING, FOREVER);
  }
  return 0;
}

void __cxa_guard_release(_Atomic int *guard) { *guard = DONE, wake_all(guard); }
void __cxa_guard_abort(_Atomic int *guard) { *guard = FRESH, wake_all(guard); }

int pthread_once(pthread_once_t *once, void (*run)(void)) {
  if (__cxa_guard_acquire((_Atomic int *)once)) run(), __cxa_guard_release((_Atomic int *)once);
  return 0;
}
