// Waiting for a word of memory to change.
#pragma once

#include "lock.h"

enum : i64 { FOREVER = -1 };

// Returns, perhaps early, once the word is not expected or the nanoseconds have passed.
void __libc_wait(_Atomic int *word, int expected, i64 nanoseconds);

INLINE void wake(_Atomic int *word, u32 threads) { __builtin_wasm_memory_atomic_notify((int *)word, threads); }
INLINE void wake_all(_Atomic int *word) { wake(word, UINT32_MAX); }

INLINE bool swap_if(_Atomic int *word, int expected, int desired) {
  return __c11_atomic_compare_exchange_strong(word, &expected, desired, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

INLINE int swap(_Atomic int *word, int desired) { return __c11_atomic_exchange(word, desired, __ATOMIC_SEQ_CST); }

// What a thread that may not block calls instead, or null. Its address also tells threads apart.
extern _Thread_local int (*__libc_instead_of_waiting)(void);

INLINE bool owns(struct lock *lock) { return lock->owner == &__libc_instead_of_waiting; }

// Takes a lock that is free, or that this thread has. If may_wait, it waits once for any other, as long as given.
bool __libc_try_lock(struct lock *, bool may_wait, i64 nanoseconds);

// Runs the destructors of this thread's objects, and of its keys. Declare them OPTIONAL.
void __libc_run_thread_handlers(void);
void __libc_run_key_destructors(void);
