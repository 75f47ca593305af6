#include "futex.h"

enum { FREE, HELD, AWAITED };

// The library holds its locks for less time than it takes to fall asleep.
enum { SPINS = 100 };

_Thread_local int (*__libc_instead_of_waiting)(void);

void __libc_wait(_Atomic int *word, int expected, i64 nanoseconds) {
  if (!__libc_instead_of_waiting) __builtin_wasm_memory_atomic_wait32((int *)word, expected, nanoseconds);
  else if (*word == expected) __libc_instead_of_waiting();
}

INLINE bool claim(struct lock *lock, bool may_wait, i64 nanoseconds) {
  for (int spins = may_wait ? SPINS : 1; spins--;)
    if (lock->state == FREE && swap_if(&lock->state, FREE, HELD)) return true;
  if (!may_wait) return false;
  if (swap(&lock->state, AWAITED) == FREE) return true;
  __libc_wait(&lock->state, AWAITED, nanoseconds);
  // Whether it gets the lock or not, a thread that was woken leaves the mark for the others that sleep.
  return swap(&lock->state, AWAITED) == FREE;
}

bool __libc_try_lock(struct lock *lock, bool may_wait, i64 nanoseconds) {
  if (!owns(lock)) {
    if (!claim(lock, may_wait, nanoseconds)) return false;
    lock->owner = &__libc_instead_of_waiting;
  }
  lock->depth++;
  return true;
}

struct lock *__libc_lock(struct lock *lock) {
  while (!__libc_try_lock(lock, true, FOREVER)) {}
  return lock;
}

void __libc_unlock(struct lock *lock) {
  if (--lock->depth) return;
  lock->owner = NULL;
  if (swap(&lock->state, FREE) == AWAITED) wake(&lock->state, 1);
}
