// What makes the library safe for threads. Without THREADS, all of it is nothing.
// A source that uses any of this, or errno, is compiled a second time for a shared memory.
#pragma once

#include "base.h"

#ifdef THREADS

#define PER_THREAD _Thread_local
#define ATOMIC _Atomic

// A lock that its owner may take again. All zeros is a free one.
struct lock {
  _Atomic int state;
  void *_Atomic owner;
  u32 depth;
};

struct lock *__libc_lock(struct lock *);
void __libc_unlock(struct lock *);

INLINE void leave_scope(struct lock **held) { __libc_unlock(*held); }

// Holds a lock until the end of the block. Their order is: a stream's, that of the output, any other, the heap's.
#define LOCKED(which) [[gnu::cleanup(leave_scope), maybe_unused]] struct lock *HOLDER(__LINE__) = __libc_lock(&(which))
#define HOLDER(line) HOLDER_AT(line)
#define HOLDER_AT(line) held_##line
#define DEFINE_LOCK(name) static struct lock name
#define SHARED_LOCK(name) struct lock name // which a header declares

#else

#define PER_THREAD
#define ATOMIC
#define LOCKED(which)
#define DEFINE_LOCK(name)
#define SHARED_LOCK(name)

#endif
